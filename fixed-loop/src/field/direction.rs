//! Vectors that turn as directions.

use crate::math::direction::turn;

/// A type that can take `#[interpolate(slerp)]`: a float vector, or a quaternion.
///
/// ```
/// use fixed_loop::field::Slerp;
///
/// let [x, y] = [2.0_f32, 0.0].interpolate_direction(&[0.0, 2.0], 0.5);
/// assert!((x.hypot(y) - 2.0).abs() < 1e-6);
/// ```
#[diagnostic::on_unimplemented(
    message = "`slerp` is for float vectors and quaternions, not `{Self}`",
    label = "for an angle, write `radians` or `degrees`",
    note = "inside an `Option` or a collection, write `each(slerp)`; for another crate's type, turn on fixed-loop's feature for that crate, or add `via = [f32; 3]`",
    note = "for a type of your own, see `fixed_loop::field::Slerp`"
)]
pub trait Slerp: Sized {
    /// Turns at a steady rate, while the length blends on its own. Opposite vectors turn through
    /// some perpendicular, and a zero vector, which has no direction, blends in a straight line.
    #[must_use]
    fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self;
}

impl<const N: usize> Slerp for [f32; N] {
    #[inline(always)]
    fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
        turn(*self, *next, alpha)
    }
}

impl<const N: usize> Slerp for [f64; N] {
    #[inline(always)]
    fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
        turn(*self, *next, alpha)
    }
}
