//! Quaternions and matrices.

use super::laws::Describe;
use fixed_loop::Interpolate;
use glam::{Affine2, DQuat, DVec3, DVec4, Mat4, Quat, Vec3, vec3};
use proptest::{array::uniform3, prelude::*};
use std::{collections::VecDeque, f32::consts::PI};

/// Slerp by its definition, in double precision.
fn exact_slerp(from: Quat, to: Quat, alpha: f64) -> DVec4 {
    let (from, to) = (DVec4::from(from.as_dquat()), DVec4::from(to.as_dquat()));
    let to = if from.dot(to) < 0.0 { -to } else { to };
    let angle = (2.0 * (from - to).length().atan2((from + to).length())).max(1e-12);
    (from * ((1.0 - alpha) * angle).sin() + to * (alpha * angle).sin()) / angle.sin()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, ..crate::seeded() })]

    #[test]
    fn slerp_is_within_a_millionth_of_double_precision(
        start in uniform3(-3.0..3.0),
        axis in uniform3(-1.0..1.0),
        angle in prop_oneof![0.0..1e-3, 0.0..0.8, 0.0..6.2],
        negated: bool,
        alpha in 0.001_f32..2.0,
    ) {
        let from = DQuat::from_scaled_axis(start.into());
        let to = from * DQuat::from_axis_angle(DVec3::from(axis).normalize(), angle);
        let (from, to) = (from.as_quat(), if negated { -to } else { to }.as_quat());
        let drawn = DVec4::from(from.interpolate(&to, alpha).as_dquat());
        let error = (drawn - exact_slerp(from, to, alpha.into())).abs().max_element();
        prop_assert!(error < 1e-6, "{error}");
    }
}

#[test]
fn a_slice_blends_to_the_same_bits_as_its_elements() {
    #[derive(Interpolate, Clone, Debug, PartialEq)]
    struct Body(Vec3, Quat);

    let mut random = fastrand::Rng::with_seed(1);
    let mut vector = || vec3(random.f32(), random.f32(), random.f32()) - 0.5;
    let pairs = (0..999).map(|index| {
        let (from, turn) =
            (Quat::from_scaled_axis(vector() * 6.0), vector() * index as f32 / 500.0);
        let to = from * Quat::from_scaled_axis(turn);
        (Body(vector(), from), Body(vector(), if index % 17 == 0 { -to } else { to }))
    });
    let (previous, next): (Vec<_>, Vec<_>) = pairs.unzip();
    for alpha in [-0.5, 0.0, 0.3, 1.0, 1.7, 3.0] {
        let each = previous.iter().zip(&next).map(|(from, to)| from.interpolate(to, alpha));
        assert!(each.eq(previous.interpolate(&next, alpha)), "at {alpha}");
    }
}

#[test]
fn odd_quaternions_blend_to_the_same_bits_beside_any_neighbour() {
    #[derive(Interpolate, Clone)]
    struct Body(f32, Quat);

    let (turn, nudge) = (Quat::from_scaled_axis(vec3(0.3, -1.0, 2.0)), Quat::from_rotation_x(0.01));
    let lengths = [0.0, 1e-20, 0.1, 1.0, 3.0, 1e20, f32::INFINITY, f32::NAN];
    let odd = lengths.map(|length| turn * length);
    let pairs = odd.map(|q| [q, -q, q * nudge, -(q * nudge), turn].map(|next| (q, next)));
    let neighbours = [turn, turn * nudge, turn * Quat::from_rotation_x(2.0), -turn];
    for (index, &(from, to)) in pairs.as_flattened().iter().enumerate() {
        for (neighbour, alpha) in neighbours.iter().flat_map(|&q| [(q, 0.3), (q, 1.7)]) {
            let place = index % 9;
            let (mut previous, mut next) = ([turn; 9], [neighbour; 9]);
            (previous[place], next[place]) = (from, to);
            let bodies = |all: [Quat; 9]| all.map(|q| Body(0.0, q)).to_vec();
            let paths = [
                previous.interpolate(&next, alpha)[place],
                previous.to_vec().interpolate(&next.to_vec(), alpha)[place],
                VecDeque::from(previous).interpolate(&next.into(), alpha)[place],
                bodies(previous).interpolate(&bodies(next), alpha)[place].1,
            ];
            let alone = from.interpolate(&to, alpha);
            assert_eq!(paths.tree(), [alone; 4].tree(), "{from} to {to} at {alpha}");
        }
    }
}

#[test]
fn a_quaternion_and_its_negative_are_one_rotation() {
    let turn = Quat::from_scaled_axis(vec3(0.3, -1.0, 2.0));
    for alpha in [0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 9.0] {
        let drawn = turn.interpolate(&-turn, alpha);
        assert!((drawn * Vec3::ONE).abs_diff_eq(turn * Vec3::ONE, 1e-6), "{drawn} at {alpha}");
    }
}

#[test]
fn a_matrix_that_turns_half_way_round_keeps_its_size() {
    let drawn = Mat4::IDENTITY.interpolate(&Mat4::from_rotation_z(PI), 0.5);
    assert!((drawn.determinant() - 1.0).abs() < 1e-6 && drawn.x_axis.x.abs() < 1e-6, "{drawn}");
    let drawn = Affine2::IDENTITY.interpolate(&Affine2::from_angle(PI), 0.5).matrix2;
    assert!((drawn.determinant() - 1.0).abs() < 1e-6 && drawn.x_axis.x.abs() < 1e-6, "{drawn}");
}

#[test]
fn a_mirrored_matrix_stays_mirrored_as_it_turns() {
    let at = |angle| Mat4::from_rotation_y(angle) * Mat4::from_scale(vec3(1.0, -2.0, 3.0));
    assert!(at(0.0).interpolate(&at(2.0), 0.5).abs_diff_eq(at(1.0), 1e-6));
}

#[test]
fn a_matrix_with_no_rotation_to_find_blends_element_by_element() {
    let mut projection = Mat4::from_rotation_z(1.0);
    projection.z_axis.w = -1.0;
    let turned = Mat4::from_rotation_z(2.0);
    assert!(projection.interpolate(&turned, 0.5).abs_diff_eq((projection + turned) * 0.5, 1e-6));
}
