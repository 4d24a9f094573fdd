//! Rules that pick an end and blend nothing.
//!
//! The traits stand in for standard ones, so that a missing impl's error can name the attribute
//! that asked for it and say what to type.

use crate::blend::{Blend, Step};
use crate::math::is_between;
use core::hash::{Hash, Hasher};

#[diagnostic::on_unimplemented(
    message = "this field's attribute needs `{Self}: Clone`",
    label = "if the type is yours, add `#[derive(Clone)]` to it",
    note = "to leave a field out of every copy, write `#[interpolate(omit)]` or `#[tick_input(skip)]`"
)]
pub trait Copied: Sized {
    fn copy(&self) -> Self;
    fn copy_into(&self, out: &mut Self);
}

#[diagnostic::do_not_recommend]
impl<T: Clone> Copied for T {
    #[inline]
    fn copy(&self) -> Self {
        self.clone()
    }

    #[inline]
    fn copy_into(&self, out: &mut Self) {
        out.clone_from(self);
    }
}

#[diagnostic::on_unimplemented(
    message = "this field's attribute needs `{Self}: Default`",
    label = "wrap it in an `Option`, or if the type is yours, add `#[derive(Default)]` to it"
)]
pub trait Blank {
    fn blank() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Blank for T {
    #[inline]
    fn blank() -> Self {
        Self::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "`cut` needs `{Self}: Clone + PartialEq`",
    label = "use a counter, or if the type is yours, add `#[derive(Clone, PartialEq)]` to it"
)]
pub trait Cut: Copied + PartialEq {}

#[diagnostic::do_not_recommend]
impl<T: Clone + PartialEq> Cut for T {}

#[diagnostic::on_unimplemented(
    message = "`key` needs `{Self}: Clone + Eq + Hash`",
    label = "use an integer, or if the type is yours, add `#[derive(Clone, PartialEq, Eq, Hash)]` to it"
)]
pub trait Key: Copied + Eq + Hash {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Eq + Hash> Key for T {}

/// The methods of a rule whose blend is a clone of the end that `$end` gives.
macro_rules! clones {
    (|$rule:pat_param, $previous:ident, $next:ident, $step:ident| $end:expr) => {
        #[inline(always)]
        fn blend(&self, $previous: &T, $next: &T, $step: Step) -> T {
            let $rule = self;
            Copied::copy($end)
        }

        #[inline(always)]
        fn blend_into(&self, $previous: &T, $next: &T, $step: Step, out: &mut T) {
            let $rule = self;
            Copied::copy_into($end, out);
        }

        #[inline]
        fn copy(&self, value: &T) -> T {
            value.copy()
        }

        #[inline]
        fn copy_into(&self, value: &T, out: &mut T) {
            value.copy_into(out);
        }
    };
    () => {
        clones!(|_, previous, next, step| step.pick(previous, next));

        #[inline]
        fn __only_copies(&self, _: Step) -> bool {
            true
        }
    };
}

#[derive(Debug)]
pub struct Skip;

impl<T: Copied> Blend<T> for Skip {
    clones!();
}

#[derive(Debug)]
pub struct Snap(pub f32);

impl<T: Copied> Blend<T> for Snap {
    clones!(
        |Snap(at), previous, next, step| if !step.is_in_offset() && is_below(step.alpha(), *at) {
            previous
        } else {
            next
        }
    );
}

/// `alpha < at`. The compiler repeats it for each element, which is cheaper on the bits.
#[inline(always)]
fn is_below(alpha: f32, at: f32) -> bool {
    if is_between(alpha) && at > 0.0 { alpha.to_bits() < at.to_bits() } else { alpha < at }
}

#[derive(Debug)]
pub struct AsCut;

impl<T: Cut> Blend<T> for AsCut {
    clones!();

    #[inline]
    fn is_cut(&self, previous: &T, next: &T, _: Step) -> bool {
        previous != next
    }
}

#[derive(Debug)]
pub struct AsKey;

impl<T: Key> Blend<T> for AsKey {
    const KEYED: bool = true;

    clones!();

    #[inline]
    fn is_cut(&self, previous: &T, next: &T, _: Step) -> bool {
        previous != next
    }

    #[inline]
    fn same_key(&self, previous: &T, next: &T) -> bool {
        previous == next
    }

    #[inline]
    fn hash_key<H: Hasher>(&self, value: &T, hasher: &mut H) {
        value.hash(hasher);
    }
}

#[derive(Debug)]
pub struct Omit;

impl<T: Blank> Blend<T> for Omit {
    #[inline]
    fn blend(&self, _: &T, _: &T, _: Step) -> T {
        T::blank()
    }

    #[inline]
    fn copy(&self, _: &T) -> T {
        T::blank()
    }

    #[inline]
    fn blend_into(&self, _: &T, _: &T, _: Step, _: &mut T) {}

    #[inline]
    fn copy_into(&self, _: &T, _: &mut T) {}
}
