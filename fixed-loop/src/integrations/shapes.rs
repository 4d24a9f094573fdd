//! The few shapes that every maths crate's types come in, besides plain arrays.

use crate::blend::Step;
use crate::blend::pass::{Pass, Single};
use crate::field::{Distance, Slerp, Velocity};
use crate::interpolate::Interpolate;
use crate::math::{self, Float, matrix, quaternion};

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

impl<F: Float> Slerp for Quaternion<F> {
    #[inline]
    fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
        self.interpolate(next, alpha)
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
        Self(matrix::blend(&self.0, &next.0, step.alpha(), step.pick(true, false)))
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
