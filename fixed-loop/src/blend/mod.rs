//! Rules: ways to blend and copy a value, apart from its type.
//!
//! Every field attribute of [`derive@crate::Interpolate`] is a rule, and a field with none follows
//! [`Own`]. Write a [`Blend`] of your own for what no attribute covers, such as another crate's
//! container, and name it in `#[interpolate(rule = …)]`. [`pairs`] matches up two sequences as a
//! `Vec`'s blend does.

pub(crate) mod offset;
#[allow(missing_docs, reason = "only generated code names any of it")]
pub(crate) mod pass;
#[allow(missing_docs, reason = "only generated code names any of it")]
pub(crate) mod rules;
mod step;

pub use crate::containers::pairing::pairs::{Pair, pairs};
use crate::interpolate::Interpolate;
#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::hash::Hasher;
use pass::Pass;
pub use step::Step;

/// A rule that says how to blend and copy a `T`. It should keep the [laws](crate::guide::state#the-laws).
///
/// Rules nest, so one for a container takes another for what it holds:
///
/// ```
/// use fixed_loop::Interpolate;
/// use fixed_loop::blend::{Blend, Own, Step};
/// use std::cmp::Reverse;
///
/// struct Inside<R>(R);
///
/// impl<T, R: Blend<T>> Blend<Reverse<T>> for Inside<R> {
///     fn blend(&self, previous: &Reverse<T>, next: &Reverse<T>, step: Step) -> Reverse<T> {
///         Reverse(self.0.blend(&previous.0, &next.0, step))
///     }
///
///     fn copy(&self, value: &Reverse<T>) -> Reverse<T> {
///         Reverse(self.0.copy(&value.0))
///     }
/// }
///
/// #[derive(Interpolate)]
/// struct Racer(#[interpolate(rule = Inside(Own))] Reverse<f32>);
///
/// assert_eq!(Racer(Reverse(2.0)).interpolate(&Racer(Reverse(4.0)), 0.5).0, Reverse(3.0));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` isn't a rule for `{T}`",
    label = "`rule` needs a value whose type implements `fixed_loop::blend::Blend<{T}>`",
    note = "for a `fn(&T, &T, f32) -> T`, write `with = function`; for each element of a container, `each(rule = …)`"
)]
pub trait Blend<T> {
    /// Whether sequences pair these values by [`same_key`](Self::same_key), not by index.
    const KEYED: bool = false;

    /// The value at `step`. What doesn't blend is the end that [`Step::pick`] gives.
    #[must_use]
    fn blend(&self, previous: &T, next: &T, step: Step) -> T;

    /// The copy that is kept as the previous tick, or drawn where there is nothing to blend with.
    #[must_use]
    fn copy(&self, value: &T) -> T;

    /// [`blend`](Self::blend), reusing the memory of `out`.
    #[inline(always)]
    fn blend_into(&self, previous: &T, next: &T, step: Step, out: &mut T) {
        *out = self.blend(previous, next, step);
    }

    /// [`copy`](Self::copy), reusing the memory of `out`.
    #[inline]
    fn copy_into(&self, value: &T, out: &mut T) {
        *out = self.copy(value);
    }

    /// Whether the two are the same entity. Asked only if [`KEYED`](Self::KEYED).
    #[inline]
    fn same_key(&self, previous: &T, next: &T) -> bool {
        let _ = (previous, next);
        true
    }

    /// Hashes what [`same_key`](Self::same_key) compares, and nothing else.
    #[inline]
    fn hash_key<H: Hasher>(&self, value: &T, hasher: &mut H) {
        let _ = (value, hasher);
    }

    /// Whether a key, a cut or a teleport parts the two, so that the blend is a copy of one.
    #[inline(always)]
    fn is_cut(&self, previous: &T, next: &T, step: Step) -> bool {
        let _ = (previous, next, step);
        false
    }

    /// `blend_into`, as one of the passes over several neighbours.
    #[doc(hidden)]
    #[inline(always)]
    fn __blend_in<P: Pass>(&self, previous: &T, next: &T, step: Step, out: &mut T, _: &mut P) {
        if P::WRITES {
            self.blend_into(previous, next, step, out);
        }
    }

    /// Whether the blend is sure to be a copy of the end that stands, so `via` needn't convert.
    #[doc(hidden)]
    #[inline]
    fn __only_copies(&self, step: Step) -> bool {
        step.is_alone()
    }

    /// The blend, or with no `previous` the copy, for values too big to pass through the stack.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    #[inline]
    fn __boxed(&self, previous: Option<&T>, next: &T, step: Step) -> Box<T> {
        Box::new(match previous {
            Some(previous) => self.blend(previous, next, step),
            None => self.copy(next),
        })
    }
}

/// The rule of a field with no attribute: its type's own [`Interpolate`].
///
/// ```
/// use fixed_loop::blend::{Blend, Own, Step};
///
/// assert_eq!(Own.blend(&2.0, &4.0, Step::new(0.5)), 3.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Own;

impl<T: Interpolate> Blend<T> for Own {
    const KEYED: bool = T::KEYED;

    #[inline(always)]
    fn blend(&self, previous: &T, next: &T, step: Step) -> T {
        previous.interpolate_step(next, step)
    }

    #[inline]
    fn copy(&self, value: &T) -> T {
        value.snapshot()
    }

    #[inline(always)]
    fn blend_into(&self, previous: &T, next: &T, step: Step, out: &mut T) {
        previous.interpolate_step_into(next, step, out);
    }

    #[inline]
    fn copy_into(&self, value: &T, out: &mut T) {
        value.snapshot_into(out);
    }

    #[inline]
    fn same_key(&self, previous: &T, next: &T) -> bool {
        !T::KEYED || previous.same_key(next)
    }

    #[inline]
    fn hash_key<H: Hasher>(&self, value: &T, hasher: &mut H) {
        if T::KEYED {
            value.hash_key(hasher);
        }
    }

    #[inline(always)]
    fn is_cut(&self, previous: &T, next: &T, step: Step) -> bool {
        previous.__is_cut(next, step)
    }

    #[inline(always)]
    fn __blend_in<P: Pass>(&self, previous: &T, next: &T, step: Step, out: &mut T, pass: &mut P) {
        previous.__blend_in(next, step, out, pass);
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn __boxed(&self, previous: Option<&T>, next: &T, step: Step) -> Box<T> {
        T::__boxed(previous, next, step)
    }
}
