//! Bit sets in which some bits are held and the others happen once.

use core::ops::{BitAnd, BitOr, BitXor};

/// A type that can take `#[tick_input(flags(keep = MASK))]`, where `MASK` is of type `Mask`.
///
/// Any `Copy` type with `&`, `|` and `^` has it, as integers and `bitflags` types do, and so has an
/// array of one.
///
/// ```
/// use fixed_loop::field::Flags;
///
/// const DOWN: u8 = 1;
/// const CHANGED: u8 = 2;
///
/// let mut key = DOWN | CHANGED;
/// assert_eq!(key.take_flags(DOWN), DOWN | CHANGED);
/// assert_eq!(key, DOWN);
/// ```
#[diagnostic::on_unimplemented(
    message = "`flags` can't apply this mask to `{Self}`",
    label = "needs an integer, a `Copy` type with `&`, `|` and `^`, or an array of one",
    note = "the mask in `keep = MASK` must be of that same type"
)]
pub trait Flags<Mask>: Sized {
    /// Takes the `keep` bits from `newer`, and ors in its others.
    fn merge_flags(&mut self, newer: &Self, keep: Mask);

    /// Returns every bit, and leaves only the `keep` bits.
    #[must_use]
    fn take_flags(&mut self, keep: Mask) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>> Flags<T> for T {
    #[inline]
    fn merge_flags(&mut self, newer: &Self, keep: T) {
        // Not `& !keep`: the `!` of a bitflags type drops the bits that have no name.
        *self = (*self ^ (*self & keep)) | *newer;
    }

    #[inline]
    fn take_flags(&mut self, keep: T) -> Self {
        core::mem::replace(self, *self & keep)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Copy + Flags<T>, const N: usize> Flags<T> for [T; N] {
    #[inline]
    fn merge_flags(&mut self, newer: &Self, keep: T) {
        self.iter_mut().zip(newer).for_each(|(flags, newer)| flags.merge_flags(newer, keep));
    }

    #[inline]
    fn take_flags(&mut self, keep: T) -> Self {
        core::array::from_fn(|i| self[i].take_flags(keep))
    }
}
