//! What only generated code names. None of it is public API.

pub use crate::blend::pass::{Pass, Single};
pub use crate::blend::rules::*;
pub use crate::blend::{Blend, Own};
pub use crate::containers::{Holds, Ordered};
pub use crate::field::wrap::Whole;
pub use crate::input::ticks_for;
use crate::{blend::Step, interpolate::Interpolate};
use core::mem::discriminant;

/// The blend of two values that a cut or a change of variant parts: a copy of one.
#[inline]
pub fn stand<T: Interpolate, P: Pass>(previous: &T, next: &T, step: Step, out: &mut T) {
    if P::WRITES {
        step.pick(previous, next).snapshot_into(out);
    }
}

/// The blend of an enum where the two values and `out` aren't all one variant.
#[inline]
pub fn mismatch<T: Interpolate, P: Pass>(previous: &T, next: &T, step: Step, out: &mut T) {
    if discriminant(previous) != discriminant(next) {
        stand::<T, P>(previous, next, step, out);
    } else if P::WRITES {
        *out = previous.interpolate_step(next, step);
    }
}

/// Stands where a reported compile error leaves nothing true to write, so it never runs.
pub fn placeholder<T>() -> T {
    unreachable!("the derive reported an error")
}

/// A field of a `remote` type, beside its mirror's. A mismatch is one error, not one each way.
#[diagnostic::on_unimplemented(
    message = "this field is a `{Remote}` in the `remote` type, not a `{Self}`",
    label = "write `{Remote}`: to blend it as another type, add `#[interpolate(via = …)]`"
)]
pub trait Mirrors<Remote> {
    fn from_remote(remote: Remote) -> Self;
    fn into_remote(self) -> Remote;
}

#[diagnostic::do_not_recommend]
impl<T: From<Remote> + Into<Remote>, Remote> Mirrors<Remote> for T {
    #[inline(always)]
    fn from_remote(remote: Remote) -> Self {
        T::from(remote)
    }

    #[inline(always)]
    fn into_remote(self) -> Remote {
        self.into()
    }
}
