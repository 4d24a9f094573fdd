//! The few shapes that every maths crate's types come in, besides plain arrays.

use super::adapt::adapt;
use crate::blend::Step;
use crate::blend::pass::{Pass, Single};
use crate::field::{Distance, Velocity};
use crate::interpolate::Interpolate;
use crate::math::{self, Float, circle, direction, matrix, quaternion};

/// `[x, y, z, w]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quaternion<F>(pub [F; 4]);

impl<F: Float> Interpolate for Quaternion<F> {
    #[inline(always)]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        let mut out = *next;
        self.__blend_in(next, Step::new(alpha), &mut out, &mut Single);
        out
    }

    #[inline(always)]
    fn snapshot(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn __blend_in<P: Pass>(&self, next: &Self, step: Step, out: &mut Self, pass: &mut P) {
        match pass.weights(self.0, next.0, step.alpha()) {
            Some(weights) => out.0 = math::mix(self.0, next.0, weights),
            None if P::WRITES => out.0 = quaternion::slerp(self.0, next.0, step.alpha()),
            None => {}
        }
    }
}

impl<F: Float> Velocity<[F; 3]> for Quaternion<F> {
    #[inline]
    fn moved(&self, axis: &[F; 3], seconds: f32) -> Self {
        Self(quaternion::turned(self.0, math::scaled(math::widen(*axis), seconds.into())))
    }
}

/// `C` columns of `R` rows: a square matrix, or an affine, whose last column is its translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix<F, const R: usize, const C: usize>(pub matrix::Columns<F, R, C>);

impl<F: Float, const R: usize, const C: usize> Interpolate for Matrix<F, R, C> {
    #[inline]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        self.interpolate_step(next, Step::new(alpha))
    }

    #[inline(always)]
    fn interpolate_step(&self, next: &Self, step: Step) -> Self {
        let mut out = *next;
        self.__blend_in(next, step, &mut out, &mut Single);
        out
    }

    #[inline(always)]
    fn __blend_in<P: Pass>(&self, next: &Self, step: Step, out: &mut Self, pass: &mut P) {
        match matrix::quickly(&self.0, &next.0, step.alpha(), pass) {
            _ if !P::WRITES => {}
            Some(blend) => out.0 = blend,
            None => out.0 = matrix::carefully(self.0, next.0, step.alpha(), step.pick(true, false)),
        }
    }

    #[inline(always)]
    fn interpolate_step_into(&self, next: &Self, step: Step, out: &mut Self) {
        *out = self.interpolate_step(next, step);
    }

    #[inline(always)]
    fn snapshot(&self) -> Self {
        *self
    }
}

impl<F: Float + Distance, const R: usize, const C: usize> Distance for Matrix<F, R, C> {
    #[inline]
    fn distance_to(&self, next: &Self) -> f64 {
        matrix::translation(&self.0).distance_to(&matrix::translation(&next.0))
    }
}

impl<F: Float> Velocity<F> for Matrix<F, 2, 2> {
    #[inline]
    fn moved(&self, radians: &F, seconds: f32) -> Self {
        Self(self.0.map(|axis| Direction(axis).moved(radians, seconds).0))
    }
}

impl<F: Float> Velocity<[F; 3]> for Matrix<F, 3, 3> {
    #[inline]
    fn moved(&self, axis: &[F; 3], seconds: f32) -> Self {
        Self(matrix::turned(self.0, math::scaled(math::widen(*axis), seconds.into())))
    }
}

/// A unit vector. In two dimensions it is also a rotation, as `[cos, sin]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Direction<F, const N: usize>(pub [F; N]);

adapt!({Distance} [F: Copy, const N: usize] Direction<F, N> as [F; N], |d| d.0, |a| Self(a));

impl<F: Float, const N: usize> Interpolate for Direction<F, N> {
    #[inline(always)]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        Self(direction::turn(self.0, next.0, alpha))
    }

    #[inline(always)]
    fn snapshot(&self) -> Self {
        *self
    }
}

impl<F: Float> Velocity<F> for Direction<F, 2> {
    #[inline]
    fn moved(&self, radians: &F, seconds: f32) -> Self {
        let (sin, cos) = libm::sincos((*radians).into() * f64::from(seconds));
        let [x, y] = math::widen(self.0);
        Self(math::narrow(math::mix([x, y], [-y, x], [cos, sin])))
    }
}

/// An angle, in degrees or in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading<F, const IN_DEGREES: bool>(pub F);

adapt!({Distance Delta Wrap Angle} [F: Copy, const D: bool] Heading<F, D> as F, |h| h.0, |x| Self(x));

impl<F: Float, const IN_DEGREES: bool> Interpolate for Heading<F, IN_DEGREES> {
    #[inline(always)]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        let full_turn = if IN_DEGREES { 360.0 } else { core::f64::consts::TAU };
        Self(circle::angle(self.0, next.0, alpha, full_turn))
    }

    #[inline(always)]
    fn snapshot(&self) -> Self {
        *self
    }
}

impl<F: Float, const D: bool> Velocity<F> for Heading<F, D> {
    #[inline(always)]
    fn moved(&self, velocity: &F, seconds: f32) -> Self {
        Self(self.0 + *velocity * F::from(seconds))
    }
}

/// Only in its own unit: `Deg` a second doesn't turn a `Rad`.
impl<F: Float, const D: bool> Velocity<Self> for Heading<F, D> {
    #[inline(always)]
    fn moved(&self, velocity: &Self, seconds: f32) -> Self {
        self.moved(&velocity.0, seconds)
    }
}

/// A position, which `teleport` measures, and whatever else a pose or a box has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<P, Rest>(pub P, pub Rest);

adapt!(plain [P: Copy, R: Copy] Pose<P, R> as (P, R), |pose| (pose.0, pose.1), |(p, r)| Self(p, r));

impl<P: Distance, Rest> Distance for Pose<P, Rest> {
    #[inline]
    fn distance_to(&self, next: &Self) -> f64 {
        self.0.distance_to(&next.0)
    }

    #[inline(always)]
    fn __is_within(&self, next: &Self, limit: f64) -> bool {
        self.0.__is_within(&next.0, limit)
    }
}
