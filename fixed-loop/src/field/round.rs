//! Blending whole numbers, and `Duration`, which is a whole number of nanoseconds.

use crate::interpolate::Interpolate;
use crate::math::fixed_by_law;
use core::time::Duration;

/// A type that can take `#[interpolate(round)]`: an integer, or a vector of them.
///
/// ```
/// use fixed_loop::field::Round;
///
/// assert_eq!(0_u8.interpolate_rounded(&255, 0.25), 64);
/// assert_eq!(200_u8.interpolate_rounded(&250, 3.0), 255);
/// ```
#[diagnostic::on_unimplemented(
    message = "`round` is for integers and integer vectors, not `{Self}`",
    label = "floats blend with no attribute",
    note = "inside an `Option` or a collection, write `each(round)`; for another crate's type, turn on fixed-loop's feature for that crate, or add `via = [i32; 2]`",
    note = "for a type of your own, see `fixed_loop::field::Round`"
)]
pub trait Round: Sized {
    /// The whole number nearest to the blend. A tie goes towards `next`, and extrapolation saturates.
    #[must_use]
    fn interpolate_rounded(&self, next: &Self, alpha: f32) -> Self;
}

macro_rules! integers {
    ($($unsigned:ty, $signed:ty;)*) => {$(
        impl Round for $unsigned {
            #[inline]
            fn interpolate_rounded(&self, next: &Self, alpha: f32) -> Self {
                fixed_by_law(*self, *next, alpha).unwrap_or_else(|| {
                    // Only the distance passes through a float, so large values keep their low bits.
                    let distance = self.abs_diff(*next) as f64 * f64::from(alpha.abs());
                    let steps = libm::round(distance) as Self;
                    if (next > self) == (alpha > 0.0) {
                        self.saturating_add(steps)
                    } else {
                        self.saturating_sub(steps)
                    }
                })
            }
        }

        impl Round for $signed {
            #[inline]
            fn interpolate_rounded(&self, next: &Self, alpha: f32) -> Self {
                // Flipping the sign bit maps the signed range onto the unsigned one, in order.
                let [from, to] = [self, next].map(|value| (value ^ Self::MIN) as $unsigned);
                from.interpolate_rounded(&to, alpha) as Self ^ Self::MIN
            }
        }
    )*};
}

integers!(u8, i8; u16, i16; u32, i32; u64, i64; u128, i128; usize, isize;);

impl<T: Round, const N: usize> Round for [T; N] {
    #[inline]
    fn interpolate_rounded(&self, next: &Self, alpha: f32) -> Self {
        core::array::from_fn(|i| self[i].interpolate_rounded(&next[i], alpha))
    }
}

impl Interpolate for Duration {
    #[inline]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        crate::nanos::to_duration(self.as_nanos().interpolate_rounded(&next.as_nanos(), alpha))
    }

    #[inline]
    fn snapshot(&self) -> Self {
        *self
    }
}
