//! Slerp: a series for the small turn of one tick, and trigonometry for the rest.

use crate::field::Slerp;
use crate::interpolate::{distance::dot, fixed_by_law};

/// The series holds to 2e-7 while `1 - cos θ` is below this: a turn of 36° in one tick.
pub(super) const SERIES_LIMIT: f32 = 0.05;

/// The weights `(p, q)` for which the slerp from `a` to `b` is `a p - (a - b) q`.
///
/// `u` is `1 - cos θ`. Taken as `|a - b|² / 2` it is exactly zero at rest, where `p` is exactly 1.
/// Only the last two lines depend on it, so a loop over a slice computes the rest once.
#[inline]
pub(super) fn series_weights(u: f32, alpha: f32) -> (f32, f32) {
    // sin tθ / sin θ = t + c₁u + c₂u² + c₃u³ + …, where cₖ = cₖ₋₁ (k² - t²) / (k (2k + 1)).
    let terms = |t: f32| {
        let first = t * (1.0 - t * t) * (1.0 / 3.0);
        let second = first * (4.0 - t * t) * (1.0 / 10.0);
        [first, second, second * (9.0 - t * t) * (1.0 / 21.0)]
    };
    let (to, from) = (terms(alpha), terms(1.0 - alpha));
    let p = 1.0 + u * ((to[0] + from[0]) + u * ((to[1] + from[1]) + u * (to[2] + from[2])));
    (p, alpha + u * (to[0] + u * (to[1] + u * to[2])))
}

/// Slerp by any angle. `q` and `-q` are one rotation, so it heads for whichever is nearer.
pub(super) fn short_arc(from: [f64; 4], to: [f64; 4], alpha: f32) -> [f64; 4] {
    fixed_by_law(from, to, alpha).unwrap_or_else(|| {
        let nearer = if dot(from, to) < 0.0 { to.map(|x| -x) } else { to };
        from.interpolate_direction(&nearer, alpha)
    })
}

macro_rules! quaternions {
    () => {
        #[inline]
        fn small_turn(from: Vec4, to: Vec4, alpha: f32) -> Option<Quat> {
            let back = from - to;
            let u = back.length_squared() * 0.5;
            let (p, q) = quaternion::series_weights(u, alpha);
            let in_reach = u < quaternion::SERIES_LIMIT && (-1.0..=2.0).contains(&alpha);
            in_reach.then(|| Quat::from_vec4(from * p - back * q))
        }

        #[cold]
        fn any_turn(from: &Quat, to: &Quat, alpha: f32) -> Quat {
            small_turn((*from).into(), -Vec4::from(*to), alpha).unwrap_or_else(|| {
                let [from, to] = [from, to].map(|end| end.to_array().map(f64::from));
                Quat::from_array(quaternion::short_arc(from, to, alpha).map(|x| x as f32))
            })
        }

        impl Interpolate for Quat {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                if alpha == 0.0 {
                    *self
                } else if alpha == 1.0 {
                    *next
                } else {
                    small_turn((*self).into(), (*next).into(), alpha).unwrap_or_else(|| any_turn(self, next, alpha))
                }
            }

            #[inline]
            fn snapshot(&self) -> Self {
                *self
            }
        }

        impl Interpolate for DQuat {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                Self::from_array(quaternion::short_arc(self.to_array(), next.to_array(), alpha))
            }

            #[inline]
            fn snapshot(&self) -> Self {
                *self
            }
        }

        quaternion::quaternions!(slerp is the default: Quat DQuat);
    };
    (slerp is the default: $($quaternion:ident)*) => {$(
        impl Slerp for $quaternion {
            #[inline]
            fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
                self.interpolate(next, alpha)
            }
        }
    )*};
}

pub(super) use quaternions;
