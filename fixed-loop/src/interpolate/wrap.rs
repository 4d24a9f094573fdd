//! Values on a circle: angles, and positions in a world that wraps.

use super::distance::length;
use super::{Interpolate, fixed_by_law};
use core::array::from_fn;
use core::ops::Range;

/// A type that can take `#[interpolate(radians)]` and `#[interpolate(degrees)]`.
///
/// ```
/// use fixed_loop::field::Angle;
///
/// assert_eq!(358.0_f32.interpolate_angle(&2.0, 0.25, 360.0), 359.0);
/// assert_eq!(358.0_f32.interpolate_angle(&2.0, 0.75, 360.0), 1.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`radians` and `degrees` are for floats and float vectors, not `{Self}`",
    label = "remove the attribute, or implement `fixed_loop::field::Angle` for this type"
)]
pub trait Angle: Sized {
    /// The blend the short way round, counted from the nearer end and not reduced to one turn.
    #[must_use]
    fn interpolate_angle(&self, next: &Self, alpha: f32, full_turn: f64) -> Self;
}

/// A type that can take `#[interpolate(wrap = a..b)]`, where `a` and `b` are of type `Bound`.
///
/// A vector takes one range of floats for all its axes, or a range of vectors.
///
/// ```
/// use fixed_loop::field::Wrap;
///
/// assert_eq!(98.0_f32.interpolate_wrapped(&2.0, 0.75, 0.0..100.0), 1.0);
/// assert_eq!(98.0_f32.wrapped_distance(&2.0, 0.0..100.0), 4.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`wrap` can't put `{Self}` in this range",
    label = "needs a float or a float vector",
    note = "give the range in the field's own floats or vectors: `wrap = 0.0..100.0`, `wrap = Vec2::ZERO..SIZE`",
    note = "or implement `fixed_loop::field::Wrap` for this type"
)]
pub trait Wrap<Bound>: Sized {
    /// The blend the short way round, which is inside `range` if both ends are. A range that is
    /// empty or endless doesn't wrap.
    #[must_use]
    fn interpolate_wrapped(&self, next: &Self, alpha: f32, range: Range<Bound>) -> Self;

    /// The length of the short way round, for `teleport`.
    fn wrapped_distance(&self, next: &Self, range: Range<Bound>) -> f64;
}

fn is_circle(circumference: f64) -> bool {
    circumference > 0.0 && circumference.is_finite()
}

/// The shortest signed step from `from` to `to`.
fn short_step(from: f64, to: f64, circumference: f64) -> f64 {
    let step = to - from;
    let wraps = is_circle(circumference) && step.abs() > circumference / 2.0;
    if wraps { libm::remainder(step, circumference) } else { step }
}

/// Counts from the nearer end, so that the result meets both ends without a jump in its number.
fn short_way(from: f64, to: f64, alpha: f32, circumference: f64) -> f64 {
    let (step, alpha) = (short_step(from, to, circumference), f64::from(alpha));
    let blend = if alpha < 0.5 { from + step * alpha } else { to + step * (alpha - 1.0) };
    if blend.is_finite() { blend } else { to }
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Angle for $float {
            #[inline]
            fn interpolate_angle(&self, next: &Self, alpha: f32, full_turn: f64) -> Self {
                fixed_by_law(*self, *next, alpha)
                    .unwrap_or_else(|| short_way((*self).into(), (*next).into(), alpha, full_turn) as Self)
            }
        }

        impl Wrap<$float> for $float {
            #[inline]
            fn interpolate_wrapped(&self, next: &Self, alpha: f32, range: Range<Self>) -> Self {
                let [from, to, start, end] = [*self, *next, range.start, range.end].map(f64::from);
                if !is_circle(end - start) || fixed_by_law(from, to, alpha).is_some() {
                    return self.interpolate(next, alpha);
                }
                let blend = short_way(from, to, alpha, end - start);
                // `end` itself counts as inside, since `rem_euclid` can round up to it.
                let ends_inside = (start..=end).contains(&from) && (start..=end).contains(&to);
                if !ends_inside || range.contains(&(blend as Self)) {
                    return blend as Self;
                }
                let offset = libm::fmod(blend - start, end - start);
                let folded = (offset + if offset < 0.0 { end } else { start }) as Self;
                if range.contains(&folded) { folded } else { range.start }
            }

            #[inline]
            fn wrapped_distance(&self, next: &Self, range: Range<Self>) -> f64 {
                let [from, to, start, end] = [*self, *next, range.start, range.end].map(f64::from);
                short_step(from, to, end - start).abs()
            }
        }

        impl<const N: usize> Wrap<[$float; N]> for [$float; N] {
            #[inline]
            fn interpolate_wrapped(&self, next: &Self, alpha: f32, range: Range<Self>) -> Self {
                from_fn(|i| self[i].interpolate_wrapped(&next[i], alpha, range.start[i]..range.end[i]))
            }

            #[inline]
            fn wrapped_distance(&self, next: &Self, range: Range<Self>) -> f64 {
                length::<N>(from_fn(|i| self[i].wrapped_distance(&next[i], range.start[i]..range.end[i])))
            }
        }

        impl<const N: usize> Wrap<$float> for [$float; N] {
            #[inline]
            fn interpolate_wrapped(&self, next: &Self, alpha: f32, range: Range<$float>) -> Self {
                self.interpolate_wrapped(next, alpha, [range.start; N]..[range.end; N])
            }

            #[inline]
            fn wrapped_distance(&self, next: &Self, range: Range<$float>) -> f64 {
                self.wrapped_distance(next, [range.start; N]..[range.end; N])
            }
        }
    )*};
}

floats!(f32 f64);

impl<T: Angle, const N: usize> Angle for [T; N] {
    #[inline]
    fn interpolate_angle(&self, next: &Self, alpha: f32, full_turn: f64) -> Self {
        from_fn(|i| self[i].interpolate_angle(&next[i], alpha, full_turn))
    }
}
