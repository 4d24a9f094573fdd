//! The straight line.

use super::{Interpolate, is_moving};

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Interpolate for $float {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                if !is_moving(alpha) {
                    if alpha == 0.0 {
                        return *self;
                    }
                    if alpha == 1.0 || !alpha.is_finite() {
                        return *next;
                    }
                }
                // Subtracting keeps even the sign of a zero at rest.
                let back = self - next;
                self - (if back.is_finite() { back } else { 0.0 }) * Self::from(alpha)
            }

            #[inline]
            fn snapshot(&self) -> Self {
                *self
            }
        }
    )*};
}

floats!(f32 f64);
