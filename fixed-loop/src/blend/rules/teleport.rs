//! `teleport`: a rule that stops blending when the value has jumped.

use super::{Curve, Custom, Each, Rounded, Slerped, With, Wrapped, forward};
use crate::blend::pass::Pass;
use crate::blend::{Blend, Own, Step};
use crate::field::{Distance, Wrap, distance::within};
use crate::interpolate::Interpolate;
use core::ops::Range;

#[derive(Debug)]
pub struct Teleport<R> {
    rule: R,
    limit: f64,
    /// Whether the value's own cuts count too, as under `flatten`.
    flattens: bool,
    /// A field's holder has asked `is_cut` already, and blends it only if it isn't.
    is_field: bool,
}

impl<R> Teleport<R> {
    #[inline(always)]
    pub fn new(rule: R, limit: impl Into<f64>, flattens: bool, is_field: bool) -> Self {
        Self { rule, limit: limit.into(), flattens, is_field }
    }
}

impl<T, R: Measured<T>> Blend<T> for Teleport<R> {
    forward!(T: copy keys);

    #[inline(always)]
    fn blend(&self, previous: &T, next: &T, step: Step) -> T {
        if !self.is_field && self.is_cut(previous, next, step) {
            self.copy(step.pick(previous, next))
        } else {
            self.rule.blend(previous, next, step)
        }
    }

    #[inline(always)]
    fn blend_into(&self, previous: &T, next: &T, step: Step, out: &mut T) {
        self.__blend_in(previous, next, step, out, &mut crate::blend::pass::Single);
    }

    #[inline(always)]
    fn is_cut(&self, previous: &T, next: &T, step: Step) -> bool {
        (!step.is_in_offset()
            && !self.rule.is_within(previous, next, self.limit * f64::from(step.ticks())))
            || (self.flattens && self.rule.is_cut(previous, next, step))
    }

    #[inline(always)]
    fn __blend_in<P: Pass>(&self, previous: &T, next: &T, step: Step, out: &mut T, pass: &mut P) {
        if self.is_field || !pass.is_cut(|| self.is_cut(previous, next, step)) {
            self.rule.__blend_in(previous, next, step, out, pass);
        } else if P::WRITES {
            self.copy_into(step.pick(previous, next), out);
        }
    }

    #[inline]
    fn __only_copies(&self, step: Step) -> bool {
        self.rule.__only_copies(step)
    }
}

/// A rule that can tell how far a value moved along its path.
#[diagnostic::on_unimplemented(
    message = "`teleport` can't measure how far a `{T}` moved",
    label = "needs a number, a vector, a pose or a matrix",
    note = "inside an `Option` or a collection, write `each(teleport = …)`",
    note = "for another crate's type, turn on fixed-loop's feature for that crate, or add `via`: `via = [f32; 3], teleport = …`",
    note = "for a struct of your own, move `teleport` to its position, and write `flatten` here"
)]
pub trait Measured<T>: Blend<T> {
    fn is_within(&self, previous: &T, next: &T, limit: f64) -> bool;
}

macro_rules! straight {
    ($($(#[$attribute:meta])* [$($generics:tt)*] $rule:ty where $($type:ty: $bound:path),*;)*) => {$(
        $(#[$attribute])*
        impl<T: Distance, $($generics)*> Measured<T> for $rule where $($type: $bound),* {
            #[inline(always)]
            fn is_within(&self, previous: &T, next: &T, limit: f64) -> bool {
                previous.__is_within(next, limit)
            }
        }
    )*};
}

straight! {
    // Another crate's vector lacks both traits, and should get one error.
    #[diagnostic::do_not_recommend]
    [] Own where T: Interpolate;
    [] Rounded where Self: Blend<T>;
    [] Slerped where Self: Blend<T>;
    [] With<T> where Self: Blend<T>;
    [R] Custom<'_, R> where Self: Blend<T>;
    [R, const BY_KEY: bool] Each<R, BY_KEY> where Self: Blend<T>;
}

impl<T: Wrap<B>, B, F: Fn() -> Range<B>> Measured<T> for Wrapped<F> {
    #[inline(always)]
    fn is_within(&self, previous: &T, next: &T, limit: f64) -> bool {
        within(previous.wrapped_distance(next, self.0()), limit)
    }
}

impl<T, R: Measured<T>, V, W> Measured<T> for Curve<'_, R, V, W>
where
    Self: Blend<T>,
{
    #[inline(always)]
    fn is_within(&self, previous: &T, next: &T, limit: f64) -> bool {
        self.rule.is_within(previous, next, limit)
    }
}
