//! Slerp: a series for the small turn of one tick, and trigonometry for the rest.

use crate::field::Slerp;
use crate::interpolate::{distance::dot, fixed_by_law};

/// The series holds to 2e-7 while `|a - b|²` is below this: a turn of 36° in one tick.
pub(super) const SERIES_LIMIT: f32 = 0.1;

/// The terms of `sin tθ / sin θ = t + c₁d + c₂d² + c₃d³ + …`, where `d = |a - b|² = 2 - 2 cos θ`.
///
/// `d` is exactly zero at rest. The terms depend only on alpha, so a loop computes them once.
#[inline]
pub(super) fn series(t: f32) -> [f32; 3] {
    // cₖ = cₖ₋₁ (k² - t²) / (2k (2k + 1))
    let first = t * (1.0 - t * t) * (1.0 / 6.0);
    let second = first * (4.0 - t * t) * (1.0 / 20.0);
    [first, second, second * (9.0 - t * t) * (1.0 / 42.0)]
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
        /// For each lane's `d`, the `(p, q)` that make the slerp from `a` to `b` be `a p - (a - b) q`.
        #[inline(always)]
        fn weights(d: Vec4, alpha: f32) -> Option<(Vec4, Vec4)> {
            let (from, to) = (quaternion::series(1.0 - alpha), quaternion::series(alpha));
            let sum = |start: f32, c: [f32; 3]| (start + d * c[0]) + (d * d) * (c[1] + d * c[2]);
            let both = [from[0] + to[0], from[1] + to[1], from[2] + to[2]];
            let in_reach = d.cmplt(Vec4::splat(quaternion::SERIES_LIMIT)).all() && is_moving(alpha);
            in_reach.then_some((sum(1.0, both), sum(alpha, to)))
        }

        #[inline(always)]
        fn small_turn(from: Vec4, to: Vec4, alpha: f32) -> Option<Quat> {
            let back = from - to;
            let pairs = back * back + (back * back).zwxy();
            let (p, q) = weights(pairs + pairs.yxwz(), alpha)?;
            Some(Quat::from_vec4(from * p - back * q))
        }

        #[cold]
        #[inline(never)]
        fn any_turn(from: &Quat, to: &Quat, alpha: f32) -> Quat {
            let nearer = if from.dot(*to) < 0.0 { -*to } else { *to };
            let small = || small_turn((*from).into(), nearer.into(), alpha);
            fixed_by_law(*from, *to, alpha).or_else(small).unwrap_or_else(|| {
                let [from, to] = [from, to].map(|end| end.to_array().map(f64::from));
                Quat::from_array(quaternion::short_arc(from, to, alpha).map(|x| x as f32))
            })
        }

        impl Interpolate for Quat {
            #[inline(always)]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                small_turn((*self).into(), (*next).into(), alpha).unwrap_or_else(|| any_turn(self, next, alpha))
            }

            /// `small_turn` with a lane for each. It adds in the same order, to give the same bits.
            #[inline(always)]
            fn __interpolate_four(previous: [&Self; 4], next: [&Self; 4], alpha: f32, out: [&mut Self; 4]) {
                let back = |i: usize| Vec4::from(*previous[i]) - Vec4::from(*next[i]);
                let [a, b, c, d] = [back(0), back(1), back(2), back(3)];
                let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = Mat4::from_cols(a * a, b * b, c * c, d * d).transpose();
                match weights((x + z) + (y + w), alpha) {
                    Some((p, q)) => for i in 0..4 {
                        *out[i] = Quat::from_vec4(Vec4::from(*previous[i]) * p[i] - [a, b, c, d][i] * q[i]);
                    },
                    None => (0..4).for_each(|i| *out[i] = any_turn(previous[i], next[i], alpha)),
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
