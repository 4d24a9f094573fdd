//! The straight line.

use super::Interpolate;

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Interpolate for $float {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                if alpha == 0.0 {
                    return *self;
                }
                if alpha == 1.0 {
                    return *next;
                }
                // Subtracting keeps even the sign of a zero at rest.
                let blend = self - (self - next) * Self::from(alpha);
                if blend.is_nan() { *next } else { blend }
            }

            #[inline]
            fn snapshot(&self) -> Self {
                *self
            }
        }
    )*};
}

floats!(f32 f64);
