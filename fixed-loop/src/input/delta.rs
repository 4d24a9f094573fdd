//! Movements, which add up and are shared out.

use core::array::from_fn;
use core::mem::take;

/// A type that can take `#[tick_input(delta)]`: a number, or a vector, array or tuple of them.
///
/// What is taken and what is left must add up to what was there.
///
/// ```
/// use fixed_loop::field::Delta;
///
/// let mut scroll = 7;
/// let shares = [3, 2, 1].map(|ticks_left| scroll.take_share(ticks_left));
/// assert_eq!((shares, scroll), ([2, 2, 3], 0));
/// ```
#[diagnostic::on_unimplemented(
    message = "`delta` is for numbers and vectors, not `{Self}`",
    label = "choose `held`, `pulse` or `events`",
    note = "for another crate's type, turn on fixed-loop's feature for that crate's version, such as `glam-034`, or add `via = [f32; 2]`",
    note = "for a type of your own, see `fixed_loop::field::Delta`"
)]
pub trait Delta: Sized {
    /// Adds a later movement. Integers saturate.
    fn add_delta(&mut self, newer: &Self);

    /// Takes one of `ticks_left` even shares. 0 and 1 take everything.
    #[must_use]
    fn take_share(&mut self, ticks_left: u32) -> Self;

    /// Takes `fraction` of the movement: nothing for 0 or less, and everything for 1 or more.
    #[must_use]
    fn take_fraction(&mut self, fraction: f32) -> Self;
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Delta for $float {
            #[inline]
            fn add_delta(&mut self, newer: &Self) {
                *self += newer;
            }

            #[inline]
            fn take_share(&mut self, ticks_left: u32) -> Self {
                // An infinity or a NaN goes whole, or it would spoil every later tick.
                if ticks_left <= 1 || !self.is_finite() {
                    return take(self);
                }
                let share = *self / ticks_left as Self;
                *self -= share;
                share
            }

            #[inline]
            fn take_fraction(&mut self, fraction: f32) -> Self {
                if fraction >= 1.0 || !self.is_finite() {
                    return take(self);
                }
                let share = *self * Self::from(fraction.max(0.0));
                *self -= share;
                share
            }
        }
    )*};
}

floats!(f32 f64);

/// Each integer type follows one that also holds any `u32`.
macro_rules! integers {
    ($($wide:ty: $($integer:ty)*;)*) => {$($(
        impl Delta for $integer {
            #[inline]
            fn add_delta(&mut self, newer: &Self) {
                *self = self.saturating_add(*newer);
            }

            #[inline]
            fn take_share(&mut self, ticks_left: u32) -> Self {
                let share = (*self as $wide / <$wide>::from(ticks_left.max(1))) as Self;
                *self -= share;
                share
            }

            #[inline]
            fn take_fraction(&mut self, fraction: f32) -> Self {
                if fraction >= 1.0 {
                    return take(self);
                }
                let share = libm::round(*self as f64 * f64::from(fraction.max(0.0))) as Self;
                *self -= share;
                share
            }
        }
    )*)*};
}

integers!(i64: i8 i16 i32 i64 isize; u64: u8 u16 u32 u64 usize; i128: i128; u128: u128;);

impl<T: Delta, const N: usize> Delta for [T; N] {
    #[inline]
    fn add_delta(&mut self, newer: &Self) {
        self.iter_mut().zip(newer).for_each(|(sum, newer)| sum.add_delta(newer));
    }

    #[inline]
    fn take_share(&mut self, ticks_left: u32) -> Self {
        from_fn(|i| self[i].take_share(ticks_left))
    }

    #[inline]
    fn take_fraction(&mut self, fraction: f32) -> Self {
        from_fn(|i| self[i].take_fraction(fraction))
    }
}

macro_rules! tuple {
    ($($index:tt $type:ident)*) => {
        impl<$($type: Delta),*> Delta for ($($type,)*) {
            #[inline]
            fn add_delta(&mut self, newer: &Self) {
                $(self.$index.add_delta(&newer.$index);)*
            }

            #[inline]
            fn take_share(&mut self, ticks_left: u32) -> Self {
                ($(self.$index.take_share(ticks_left),)*)
            }

            #[inline]
            fn take_fraction(&mut self, fraction: f32) -> Self {
                ($(self.$index.take_fraction(fraction),)*)
            }
        }
    };
}

crate::tuples::for_each_tuple!(tuple);
