//! Writes to a `Transform`, by what is known of vectors and of turns.

use crate::blending::writes::{Undoing, carried_over};
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;

/// By the bits, so a NaN is the same as itself.
#[inline(always)]
pub(crate) fn differs(a: &Transform, b: &Transform) -> bool {
    fn bits<const N: usize>(a: [f32; N], b: [f32; N]) -> u32 {
        a.iter().zip(b).fold(0, |all, (a, b)| all | a.to_bits() ^ b.to_bits())
    }
    let vectors = |t: &Transform| {
        let (place, size) = (t.translation, t.scale);
        [place.x, place.y, place.z, size.x, size.y, size.z]
    };
    bits(a.rotation.to_array(), b.rotation.to_array()) | bits(vectors(a), vectors(b)) != 0
}

#[inline]
pub(crate) fn carry_over(
    previous: &mut Transform,
    current: &Transform,
    written: &Transform,
    mut undoing: impl FnMut() -> Undoing,
) {
    let (motion, push) =
        (current.translation - previous.translation, written.translation - current.translation);
    previous.translation = if (push * motion).cmpge(Vec3::ZERO).all() {
        Vec3::select(push.cmpeq(Vec3::ZERO), previous.translation, written.translation - motion)
    } else {
        pushed_back(previous.translation, current.translation, written.translation, &undoing())
    };
    if previous.rotation == current.rotation {
        previous.rotation = written.rotation;
    } else if written.rotation != current.rotation {
        previous.rotation =
            turned(previous.rotation, current.rotation, written.rotation, &undoing());
    }
    if previous.scale == current.scale {
        previous.scale = written.scale;
    } else if written.scale != current.scale {
        previous.scale = carried_over(&previous.scale, &current.scale, &written.scale, &undoing());
    }
}

fn pushed_back(previous: Vec3, current: Vec3, written: Vec3, undoing: &Undoing) -> Vec3 {
    let (motion, push) = (current - previous, written - current);
    // A slanted wall takes back just the part of the motion that goes into it.
    let into_wall = -push.dot(motion) * undoing.ticks;
    if (push.length_squared() - into_wall).abs() < 0.1 * into_wall
        && undoing.shares.end().is_finite()
    {
        written - motion - push / undoing.ticks
    } else {
        carried_over(&previous, &current, &written, undoing)
    }
}

/// Yaw must come after pitch, whichever of them the tick made, or there would be roll.
fn turned(previous: Quat, current: Quat, written: Quat, undoing: &Undoing) -> Quat {
    let is_yaw = |turn: Quat| turn.xyz().normalize_or_zero().y.abs() > 0.99;
    let turn = written * current.inverse();
    if is_yaw(turn) && !is_yaw(current * previous.inverse()) {
        turn * previous
    } else {
        carried_over(&previous, &current, &written, undoing)
    }
}
