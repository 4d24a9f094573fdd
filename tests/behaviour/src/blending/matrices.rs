//! The matrices that scene graphs make, and `teleport` on them.

use super::laws::*;
use fastrand::Rng;
use fixed_loop::{Interpolate, blend::Step};
use glam::*;

fn signed(random: &mut Rng) -> f32 {
    random.f32() * 2.0 - 1.0
}

fn vector(random: &mut Rng) -> Vec3 {
    vec3(signed(random), signed(random), signed(random))
}

/// A leaf's transform, under up to three parents that turn, stretch, shear and mirror.
fn scene_graph(flat_axes: usize, random: &mut Rng) -> Mat3 {
    let (depth, first_flat) = (random.usize(1..5), random.usize(..3));
    let flat_node = random.usize(..depth);
    (0..depth).fold(Mat3::IDENTITY, |parent, node| {
        let mut scale = (vector(random) * 0.7).exp();
        if random.u8(..4) == 0 {
            scale[random.usize(..3)] *= -1.0;
        }
        if node == flat_node {
            (0..flat_axes).for_each(|axis| scale[(first_flat + axis) % 3] = 0.0);
        }
        let mut local = Mat3::from_diagonal(scale);
        if random.u8(..4) == 0 {
            local.y_axis += local.x_axis * signed(random);
        }
        parent * Mat3::from_quat(Quat::from_scaled_axis(vector(random) * 3.0)) * local
    })
}

/// How it scales lengths, areas and volumes. These three fix its singular values.
fn sizes(matrix: Mat3, unit: f32) -> [f32; 3] {
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis / unit);
    let norm = |all: [Vec3; 3]| all.map(Vec3::length_squared).iter().sum::<f32>().sqrt();
    [norm([x, y, z]), norm([x.cross(y), y.cross(z), z.cross(x)]), x.dot(y.cross(z)).abs()]
}

/// Turns scene graphs rigidly, and gives `judge` each blend and the matrix that truly lies there.
fn turn_rigidly(flat_axes: usize, judge: impl Fn(Mat3, Mat3, f32) -> bool) {
    let random = &mut Rng::with_seed(1);
    for _ in 0..crate::seeded().cases {
        let (from, turn) = (scene_graph(flat_axes, random), vector(random) * 1.7);
        let at = |alpha: f32| Mat3::from_quat(Quat::from_scaled_axis(turn * alpha)) * from;
        let (to, alpha) = (at(1.0), random.f32() * 1.5);
        let blends = [
            from.interpolate(&to, alpha),
            from.as_dmat3().interpolate(&to.as_dmat3(), alpha).as_mat3(),
            Mat3::from_mat4(Mat4::from_mat3(from).interpolate(&Mat4::from_mat3(to), alpha)),
            Affine3A::from_mat3(from).interpolate(&Affine3A::from_mat3(to), alpha).matrix3.into(),
        ];
        for found in blends {
            let is_right = judge(found, at(alpha), sizes(from, 1.0)[0]);
            assert!(is_right, "{from} to {to} at {alpha} is {found}, not {}", at(alpha));
        }
    }
}

#[test]
fn a_rigid_turn_keeps_the_singular_values() {
    for flat_axes in 0..=2 {
        turn_rigidly(flat_axes, |found, expected, unit| {
            Vec3::from(sizes(found, unit)).abs_diff_eq(sizes(expected, unit).into(), 1e-4)
        });
    }
}

#[test]
fn a_rigid_turn_of_a_solid_or_a_flat_thing_is_followed() {
    for flat_axes in 0..=1 {
        turn_rigidly(flat_axes, |found, expected, unit| found.abs_diff_eq(expected, unit * 1e-3));
    }
}

#[test]
fn a_rigid_turn_in_the_plane_is_followed() {
    let random = &mut Rng::with_seed(1);
    for case in 0..crate::seeded().cases {
        let mut node = |x| {
            Affine2::from_scale_angle_translation(
                vec2(x, 0.5 + random.f32()),
                signed(random) * 3.0,
                Vec2::ONE,
            )
        };
        let from = node(1.0) * node([2.0, -1.0, 0.0][case as usize % 3]) * node(0.7);
        let (turn, alpha) = (signed(random) * 3.0, random.f32() * 1.5);
        let at = |alpha: f32| Affine2::from_mat2(Mat2::from_angle(turn * alpha) * from.matrix2);
        assert_near(at(0.0).interpolate(&at(1.0), alpha), at(alpha), 1e-4);
        assert_near(at(0.0).matrix2.interpolate(&at(1.0).matrix2, alpha), at(alpha).matrix2, 1e-4);
        assert_near(
            Mat3::from(at(0.0)).interpolate(&at(1.0).into(), alpha),
            Mat3::from(at(alpha)),
            1e-4,
        );
    }
}

#[test]
fn a_flattened_matrix_keeps_its_size_through_a_quarter_turn() {
    for scale in [vec3(0.0, 1.0, 1.0), vec3(1.0, 0.0, 1.0), vec3(1.0, 1.0, 0.0)] {
        let at =
            |degrees: f32| Mat4::from_rotation_z(degrees.to_radians()) * Mat4::from_scale(scale);
        assert_near(at(0.0).interpolate(&at(90.0), 0.5), at(45.0), 1e-5);
    }
}

#[test]
fn a_child_that_turns_under_a_stretched_parent_keeps_its_size() {
    let parent = Mat4::from_scale(vec3(1.01, 1.0, 1.0)) * Mat4::from_rotation_y(0.5);
    let at = |degrees: f32| parent * Mat4::from_rotation_z((20.0 + degrees).to_radians());
    assert_near(at(0.0).interpolate(&at(90.0), 0.5), at(45.0), 0.01);
}

#[test]
fn a_sprite_that_turns_round_keeps_its_width_and_goes_on_moving() {
    let all = |facing: f32, x: f32| {
        let flat = Affine2::from_scale_angle_translation(vec2(facing, 2.0), 0.3, vec2(x, 0.0));
        let solid = Affine3A::from_scale_rotation_translation(
            vec3(facing, 2.0, 1.0),
            Quat::from_rotation_z(0.3),
            Vec3::X * x,
        );
        (flat, Mat3::from(flat), solid, Mat4::from(solid))
    };
    for alpha in [0.25, 0.5, 0.75] {
        let at = |step| all(1.0, 0.0).interpolate_step(&all(-1.0, 8.0), step);
        assert_near(at(Step::new(alpha)), all(-1.0, 8.0 * alpha), 1e-6);
        assert_near(at(Step::new(alpha).holding()), all(1.0, 8.0 * alpha), 1e-6);
    }
}

macro_rules! teleporting {
    ($($test:ident: $matrix:ty = $make:expr;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Interpolate, Debug, PartialEq)]
            struct Node(#[interpolate(teleport = 5.0)] $matrix, [f32; 2]);
            describe!(Node => |node| fields![node.0, node.1].teleports(node.1, 5.0, None));

            let make: fn(Affine2) -> $matrix = $make;
            let node = |size: f32, x: f32, y: f32| {
                let scale = Mat2::from_diagonal(Vec2::splat(size));
                Node(make(Affine2::from_mat2_translation(scale, vec2(x, y))), [x, y])
            };
            let halfway = |next| node(1.0, 0.0, 0.0).interpolate(&next, 0.5);
            assert_near(halfway(node(99.0, 3.0, 4.0)), node(50.0, 1.5, 2.0), 1e-4);
            assert_eq!(halfway(node(1.0, 4.0, 4.0)), node(1.0, 4.0, 4.0));
            hold(|[size, x, y]| node(size as f32, x as f32, y as f32));
        }
    )*};
}

fn solid(flat: Affine2) -> Affine3A {
    Affine3A::from_mat3_translation(
        Mat3::from_mat2(flat.matrix2),
        vec3(0.0, flat.translation.x, flat.translation.y),
    )
}

teleporting! {
    teleport_measures_an_affine2_by_its_translation: Affine2 = |flat| flat;
    teleport_measures_a_mat3_by_its_translation: Mat3 = Mat3::from;
    teleport_measures_an_affine3a_by_its_translation: Affine3A = solid;
    teleport_measures_a_mat4_by_its_translation: Mat4 = |flat| solid(flat).into();
    teleport_measures_a_dmat4_by_its_translation: DMat4 = |flat| Mat4::from(solid(flat)).as_dmat4();
}
