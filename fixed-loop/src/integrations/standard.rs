//! The standard library's numbers under other names, and its instants.

use super::adapt::adapt;
use core::num::{Saturating, Wrapping};

adapt!({Interpolate Distance Round Wrap} [T: Copy] Wrapping<T> as T, |n| n.0, |n| Self(n));
adapt!({Interpolate Distance Round Delta} [T: Copy] Saturating<T> as T, |n| n.0, |n| Self(n));

#[cfg(feature = "std")]
macro_rules! instant {
    ($instant:ty) => {
        impl crate::interpolate::Interpolate for $instant {
            /// Beyond what the platform's clock can hold, it is `next`.
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                let apart = *self.max(next) - *self.min(next);
                let part = core::time::Duration::ZERO.interpolate(&apart, alpha.abs());
                let is_later = (next > self) == (alpha > 0.0 || alpha.is_nan());
                (if is_later { self.checked_add(part) } else { self.checked_sub(part) })
                    .unwrap_or(*next)
            }

            fn snapshot(&self) -> Self {
                *self
            }
        }
    };
}

#[cfg(feature = "std")]
instant!(std::time::Instant);
#[cfg(all(feature = "web", target_family = "wasm", target_os = "unknown"))]
instant!(web_time::Instant);
