//! How far a value moved.

use crate::math::length;

/// A type that can take `#[interpolate(teleport = d)]`: a number, a vector, or a matrix or pose,
/// which is measured on its translation.
///
/// ```
/// use fixed_loop::field::Distance;
///
/// assert_eq!([0.0, 0.0].distance_to(&[3.0, 4.0]), 5.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`teleport` can't measure how far a `{Self}` moved",
    label = "needs a number, a vector, a pose or a matrix",
    note = "inside an `Option` or a collection, write `each(teleport = …)`; for another crate's type, turn on fixed-loop's feature for that crate, or add `via = [f32; 3]`",
    note = "for a type of your own, see `fixed_loop::field::Distance`"
)]
pub trait Distance {
    /// The length of the straight line to `next`.
    fn distance_to(&self, next: &Self) -> f64;

    /// Whether the distance is within `limit`, which is often quicker to tell than the distance.
    #[doc(hidden)]
    #[inline(always)]
    fn __is_within(&self, next: &Self, limit: f64) -> bool {
        within(self.distance_to(next), limit)
    }
}

/// Whether a move is short enough to blend. An infinity at rest has a NaN distance, and is.
#[inline(always)]
pub(crate) fn within(distance: f64, limit: f64) -> bool {
    // In single precision, where a step of `0.1_f32` is no further than the literal `0.1`.
    distance.is_nan() || distance as f32 <= limit as f32
}

macro_rules! distances {
    ($($number:ty)* => |$from:ident, $to:ident| $distance:expr) => {$(
        impl Distance for $number {
            #[inline]
            fn distance_to(&self, next: &Self) -> f64 {
                let ($from, $to) = (*self, *next);
                $distance
            }
        }
    )*};
}

distances!(f32 => |from, to| (f64::from(to) - f64::from(from)).abs());
distances!(f64 => |from, to| (to - from).abs());
distances!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize => |from, to| from.abs_diff(to) as f64);

impl<T: Distance, const N: usize> Distance for [T; N] {
    #[inline]
    fn distance_to(&self, next: &Self) -> f64 {
        length::<_, N>(core::array::from_fn(|i| self[i].distance_to(&next[i])))
    }
}
