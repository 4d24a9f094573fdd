//! Turning one vector into another, in any number of dimensions.

use super::distance::{dot, length};
use super::{Interpolate, fixed_by_law};
use core::array::from_fn;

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
    label = "remove `slerp`, or implement `fixed_loop::field::Slerp` for this type",
    note = "for an angle, write `#[interpolate(radians)]` or `#[interpolate(degrees)]`"
)]
pub trait Slerp: Sized {
    /// Turns at a steady rate, while the length blends on its own. Opposite vectors turn through
    /// some perpendicular, and a zero vector, which has no direction, blends in a straight line.
    #[must_use]
    fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self;
}

impl<const N: usize> Slerp for [f64; N] {
    fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
        fixed_by_law(*self, *next, alpha)
            .or_else(|| turn(*self, *next, alpha))
            .unwrap_or_else(|| self.interpolate(next, alpha))
    }
}

impl<const N: usize> Slerp for [f32; N] {
    fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
        self.map(f64::from).interpolate_direction(&next.map(f64::from), alpha).map(|x| x as f32)
    }
}

/// `None` if there is no arc to follow.
fn turn<const N: usize>(from: [f64; N], to: [f64; N], alpha: f32) -> Option<[f64; N]> {
    /// A sine below this is rounding noise, and says nothing about which way to turn.
    const PARALLEL: f64 = 1e-9;

    let (from_length, to_length) = (length(from), length(to));
    let (from, to) = (from.map(|x| x / from_length), to.map(|x| x / to_length));
    let cosine = dot(from, to);
    let mut sideways = without(to, from);
    let sine = length(sideways);
    if sine < PARALLEL {
        if cosine > 0.0 {
            return None;
        }
        let least = (0..N).min_by(|&a, &b| from[a].abs().total_cmp(&from[b].abs()))?;
        sideways = without(from_fn(|i| f64::from(i == least)), from);
    }
    let (sin, cos) = libm::sincos(libm::atan2(sine, cosine) * f64::from(alpha));
    let (radius, sin) = (from_length.interpolate(&to_length, alpha), sin / length(sideways));
    let turned = from_fn(|i| (from[i] * cos + sideways[i] * sin) * radius);
    turned.iter().all(|x| x.is_finite()).then_some(turned)
}

/// The part of `vector` that is perpendicular to `unit`.
fn without<const N: usize>(vector: [f64; N], unit: [f64; N]) -> [f64; N] {
    let along = dot(vector, unit);
    from_fn(|i| vector[i] - unit[i] * along)
}
