//! In a slice whose every element suits the vector path, each gets the bits that it would alone.

use fixed_loop::{Interpolate, blend::Step};
use glam::{Affine2, DMat4, DQuat, Mat3, Mat4, Quat, Vec2, Vec3};
use proptest::prelude::*;

#[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
struct Everything {
    #[interpolate(key)]
    id: u32,
    #[interpolate(teleport = 50.0)]
    position: Vec3,
    turns: (Quat, DQuat),
    matrices: (Mat4, Mat3, Affine2, DMat4),
    #[interpolate(slerp)]
    facing: Vec3,
    #[interpolate(radians)]
    heading: f32,
    #[interpolate(each(teleport = 50.0))]
    shadow: Option<Vec3>,
}

/// Having turned by `angle` and moved by `jump`.
fn everything(id: u32, angle: f32, jump: f32) -> Everything {
    let seed = id as f32;
    let axis = Vec3::new(seed.sin(), seed.cos(), 0.5).normalize();
    let (turn, scale) =
        (Quat::from_axis_angle(axis, seed + angle), Vec3::new(1.0, 2.0 + angle, 0.5));
    let position = axis * (seed + jump);
    let matrix = Mat4::from_scale_rotation_translation(scale, turn, position);
    let affine = Affine2::from_scale_angle_translation(scale.truncate(), seed + angle, Vec2::X);
    Everything {
        id,
        position,
        turns: (turn, turn.as_dquat().normalize()),
        matrices: (matrix, affine.into(), affine, matrix.as_dmat4()),
        facing: turn * Vec3::X,
        heading: (seed + angle) % 6.0,
        shadow: (id % 3 > 0).then_some(position * 1.5),
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_slice_blends_as_its_elements_do(
        angle in prop_oneof![0.0..0.5_f32, 0.0..3.1_f32],
        alpha in 0.0..1.0_f32,
        (jumper, jump) in (0..100_u32, 30.0..70.0_f32),
        holds: bool,
    ) {
        let previous: Vec<_> = (0..70).map(|id| everything(id, 0.0, 0.0)).collect();
        let moved = |id| everything(id, angle * (id % 4) as f32 / 3.0, if id == jumper { jump } else { 1.0 });
        let next: Vec<_> = (0..70).map(moved).collect();
        let step = if holds { Step::new(alpha).holding() } else { Step::new(alpha) };

        let mut together = next.clone();
        previous.interpolate_step_into(&next, step, &mut together);
        for ((previous, next), together) in previous.iter().zip(&next).zip(together) {
            prop_assert_eq!(previous.interpolate_step(next, step), together);
        }
    }

    #[test]
    fn the_quick_way_for_matrices_is_the_true_turn(id in 0..100_u32, angle in 0.0..3.1_f32, alpha in 0.0..1.0_f32) {
        let [from, to, truth] = [0.0, angle, angle * alpha].map(|angle| everything(id, angle, 0.0).matrices);
        let found = from.interpolate(&to, alpha);
        prop_assert!(found.0.abs_diff_eq(truth.0, 1e-4) && found.2.abs_diff_eq(truth.2, 1e-4));
    }
}
