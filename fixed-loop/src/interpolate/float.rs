//! The straight line.

use super::Interpolate;
use crate::math::line;

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Interpolate for $float {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                line(*self, *next, alpha)
            }

            #[inline]
            fn snapshot(&self) -> Self {
                *self
            }
        }
    )*};
}

floats!(f32 f64);
