//! The straight line.

use super::Interpolate;
use crate::blend::Step;
use crate::math::line;

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Interpolate for $float {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                line(*self, *next, alpha)
            }

            #[inline]
            fn interpolate_step(&self, next: &Self, step: Step) -> Self {
                line(*self, *next, step.alpha())
            }

            #[inline]
            fn interpolate_step_into(&self, next: &Self, step: Step, out: &mut Self) {
                *out = line(*self, *next, step.alpha());
            }

            #[inline]
            fn snapshot(&self) -> Self {
                *self
            }
        }
    )*};
}

floats!(f32 f64);
