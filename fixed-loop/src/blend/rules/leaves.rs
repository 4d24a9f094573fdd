//! Rules that hand a value to a trait of [`crate::field`], or to the user's own code.

use super::{Copied, forward};
use crate::blend::{Blend, Step};
use crate::field::{Angle, Round, Slerp, Wrap};
use core::ops::Range;

/// The traits don't ask for `Clone`, so a copy is the blend at alpha 1.
macro_rules! leaf {
    (|$rule:pat_param, $previous:ident, $next:ident, $alpha:ident| $blend:expr) => {
        #[inline(always)]
        fn blend(&self, $previous: &T, $next: &T, step: Step) -> T {
            let ($rule, $alpha) = (self, step.alpha());
            $blend
        }

        #[inline]
        fn copy(&self, value: &T) -> T {
            self.blend(value, value, Step::new(1.0))
        }
    };
}

#[derive(Debug)]
pub struct Rounded;

impl<T: Round> Blend<T> for Rounded {
    leaf!(|_, previous, next, alpha| previous.interpolate_rounded(next, alpha));
}

/// An angle, of which so much is a full turn.
#[derive(Debug)]
pub struct Turn(pub f64);

impl<T: Angle> Blend<T> for Turn {
    leaf!(|Turn(full), previous, next, alpha| previous.interpolate_angle(next, alpha, *full));
}

#[derive(Debug)]
pub struct Slerped;

impl<T: Slerp> Blend<T> for Slerped {
    leaf!(|_, previous, next, alpha| previous.interpolate_direction(next, alpha));
}

/// Makes its range afresh for each use, as a bound needn't be `Clone`.
#[derive(Debug)]
pub struct Wrapped<F>(pub F);

impl<T: Wrap<B>, B, F: Fn() -> Range<B>> Blend<T> for Wrapped<F> {
    leaf!(|Wrapped(range), previous, next, alpha| previous.interpolate_wrapped(
        next,
        alpha,
        range()
    ));
}

#[derive(Debug)]
pub struct With<T>(pub fn(&T, &T, f32) -> T);

impl<T: Copied> Blend<T> for With<T> {
    #[inline(always)]
    fn blend(&self, previous: &T, next: &T, step: Step) -> T {
        if step.is_alone() { next.copy() } else { self.0(previous, next, step.alpha()) }
    }

    #[inline]
    fn copy(&self, value: &T) -> T {
        value.copy()
    }

    #[inline]
    fn copy_into(&self, value: &T, out: &mut T) {
        value.copy_into(out);
    }
}

/// A user's rule. It is borrowed, so that it may be a field of `self`.
#[derive(Debug)]
pub struct Custom<'a, R> {
    pub rule: &'a R,
}

impl<T, R: Blend<T>> Blend<T> for Custom<'_, R> {
    forward!(T: copy keys);

    #[inline(always)]
    fn blend(&self, previous: &T, next: &T, step: Step) -> T {
        if step.is_alone() { self.copy(next) } else { self.rule.blend(previous, next, step) }
    }

    #[inline(always)]
    fn blend_into(&self, previous: &T, next: &T, step: Step, out: &mut T) {
        if step.is_alone() {
            self.copy_into(next, out)
        } else {
            self.rule.blend_into(previous, next, step, out)
        }
    }

    #[inline(always)]
    fn is_cut(&self, previous: &T, next: &T, step: Step) -> bool {
        self.rule.is_cut(previous, next, step)
    }
}
