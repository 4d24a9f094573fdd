//! `Offset`: each rule shifts a value in its own space. The laws of a shift are in `laws`.

use super::laws::*;
use super::via::Point;
use crate::ms;
use fixed_loop::field::{Angle, Round, Slerp, Wrap};
use fixed_loop::{Interpolate, plugin::Offset};
use glam::{Affine2, IVec2, Mat4, Quat, Vec2, Vec3, ivec2, vec2, vec3};
use std::collections::{BTreeMap, HashMap};
use std::f64::consts::TAU;
use std::{ops::Range, time::Duration};

const WEIGHTS: [f32; 4] = [0.25, 0.5, 1.0, -0.5];

fn shifted<T: Interpolate>(mut value: T, from: T, to: T, weight: f32) -> T {
    Offset::new().add(&mut value, &from, &to, weight);
    value
}

/// Shifts what `make` builds from each of the value, `from` and `to`.
fn shifted_as<N, T: Interpolate>(make: impl Fn(N) -> T, inputs: [N; 3], weight: f32) -> T {
    let [value, from, to] = inputs.map(make);
    shifted(value, from, to, weight)
}

attributed! {
    Aim(Vec2): [slerp] => |x| curve(x);
    Radians(f64): [radians] => |x| curve(x);
    Degrees(f64): [degrees] => |x| curve(x);
    Lap(f64): [wrap = 0.0..100.0] => |x| curve(x);
    Torus(Vec2): [wrap = Vec2::ZERO..vec2(100.0, 50.0)] => |x| curve(x);
    Compass(u16): [wrap = 0..360] => |x| curve(x);
    Byte(u8): [wrap] => |x| curve(x);
    Health(u8): [round] => |x| curve(x);
    Score(i64): [round] => |x| curve(x);
    Tile(IVec2): [round] => |x| curve(x);
    Foreign(Point): [via = [f64; 2]] => |point| point;
    ForeignLap(Point): [via = [f64; 2], wrap = 0.0..100.0] => |point| curve(point);
    Laps(Vec<f64>): [each(wrap = 0.0..100.0)] => |all| sequence(all.iter().map(curve));
    Leashed(Vec<f64>): [each(teleport = 10.0)]
        => |all| sequence(all.iter().map(|x| x.tree().teleports(x, 10.0, None)));
    ById(Vec<(u8, f64)>): [each(key = |pair| pair.0)] => |all| entries(all.iter().copied());
}

#[test]
fn a_quaternion_turns_in_world_space() {
    let (value, from) = (Quat::from_rotation_y(2.0), Quat::from_rotation_z(0.7));
    for weight in WEIGHTS {
        // A quaternion and its negative are the same rotation.
        for sign in [1.0, -1.0] {
            let found = shifted(value, from, Quat::from_rotation_x(0.8) * from * sign, weight);
            let expected = Quat::from_rotation_x(0.8 * weight) * value;
            assert_near(found * found.dot(expected).signum(), expected, 1e-5);
        }
    }
}

#[test]
fn a_direction_turns_and_keeps_its_length() {
    let aim = |angle| Aim(3.0 * Vec2::from_angle(angle));
    for weight in WEIGHTS {
        assert_near(shifted_as(aim, [2.5, 0.2, 1.0], weight), aim(2.5 + 0.8 * weight), 1e-5);
    }
}

#[test]
fn a_matrix_turns_in_world_space_and_keeps_its_size() {
    let matrix =
        |turn| Mat4::from_scale_rotation_translation(vec3(1.0, 2.0, 3.0), turn, Vec3::ZERO);
    let (value, from) = (Quat::from_rotation_y(2.0), Quat::from_rotation_z(0.7));
    for weight in WEIGHTS {
        let found = shifted_as(matrix, [value, from, Quat::from_rotation_x(0.8) * from], weight);
        assert_near(found, matrix(Quat::from_rotation_x(0.8 * weight) * value), 1e-4);
    }
}

#[test]
fn a_flat_affine_turns_and_keeps_its_size() {
    let affine = |angle| Affine2::from_scale_angle_translation(vec2(2.0, 3.0), angle, Vec2::ZERO);
    for weight in WEIGHTS {
        assert_near(shifted_as(affine, [2.5, 0.2, 1.0], weight), affine(2.5 + 0.8 * weight), 1e-4);
    }
}

#[test]
fn a_matrix_that_only_moved_moves_the_value_along_the_same_line() {
    let matrix =
        |(angle, x)| Mat4::from_rotation_translation(Quat::from_rotation_z(angle), Vec3::X * x);
    let found = shifted_as(matrix, [(2.0, 100.0), (0.5, 10.0), (0.5, 14.0)], 0.5);
    assert_near(found, matrix((2.0, 102.0)), 1e-4);
}

#[test]
fn an_angle_goes_the_short_way() {
    let degrees = shifted_as(Degrees, [180.0, 350.0, 10.0], 0.5).0;
    assert_near(degrees.rem_euclid(360.0), 190.0, 1e-9);
    let radians = shifted_as(Radians, [1.0, -3.0, 3.0], 0.5).0;
    assert_near(radians.rem_euclid(TAU), 1.0 - (TAU - 6.0) / 2.0, 1e-9);
}

#[test]
fn a_wrap_goes_the_short_way_and_stays_in_its_range() {
    assert_near(shifted_as(Lap, [50.0, 98.0, 2.0], 0.5), Lap(52.0), 1e-9);
    assert_near(shifted_as(Lap, [99.0, 10.0, 14.0], 1.0), Lap(3.0), 1e-9);
    assert_near(shifted_as(Lap, [1.0, 2.0, 98.0], 1.0), Lap(97.0), 1e-9);
    let found = shifted_as(Torus, [vec2(99.0, 1.0), vec2(98.0, 1.0), vec2(2.0, 47.0)], 0.5);
    assert_near(found, Torus(vec2(1.0, 49.0)), 1e-4);
}

#[test]
fn an_integer_wrap_does_too() {
    assert_eq!(shifted_as(Compass, [180, 350, 10], 0.5), Compass(190));
    assert_eq!(shifted_as(Compass, [355, 100, 120], 0.5), Compass(5));
    assert_eq!(shifted_as(Compass, [5, 10, 350], 1.0), Compass(345));
    assert_eq!(shifted_as(Byte, [254, 250, 2], 0.5), Byte(2));
    assert_eq!(shifted_as(Byte, [1, 2, 250], 1.0), Byte(249));
}

#[test]
fn round_adds_the_rounded_difference() {
    let health = |weight| shifted_as(Health, [1, 50, 60], weight).0;
    assert_eq!([0.04, 0.06, 0.26, 1.0].map(health), [1, 2, 4, 11]);
    assert_eq!(shifted_as(Health, [100, 60, 50], 0.26), Health(97));
    assert_eq!(shifted_as(Health, [1, 0, 0], 0.5), Health(1));
    assert_eq!(shifted_as(Score, [i64::MAX - 10, 0, 6], 0.5), Score(i64::MAX - 7));
    let found = shifted_as(Tile, [ivec2(1, 1), ivec2(0, 10), ivec2(10, 0)], 0.26);
    assert_eq!(found, Tile(ivec2(4, -2)));
}

#[test]
fn round_saturates() {
    assert_eq!(shifted_as(Health, [250, 0, 200], 1.0), Health(255));
    assert_eq!(shifted_as(Health, [5, 200, 0], 1.0), Health(0));
    assert_eq!(shifted_as(Score, [0, i64::MIN, i64::MAX], 1.0), Score(i64::MAX));
}

#[test]
fn a_duration_shifts_either_way_and_stops_at_its_limits() {
    assert_eq!(shifted_as(ms, [1000, 100, 300], 0.5), ms(1100));
    assert_eq!(shifted_as(ms, [1000, 300, 100], 0.5), ms(900));
    assert_eq!(shifted_as(ms, [50, 300, 100], 1.0), Duration::ZERO);
    assert_eq!(shifted(Duration::MAX, ms(100), ms(300), 1.0), Duration::MAX);
}

#[test]
fn via_shifts_the_converted_value() {
    let points = [Point(99.0, 50.0), Point(98.0, 10.0), Point(2.0, 14.0)];
    assert_near(shifted_as(Foreign, points, 0.5), Foreign(Point(51.0, 52.0)), 1e-9);
    assert_near(shifted_as(ForeignLap, points, 0.5), ForeignLap(Point(1.0, 52.0)), 1e-9);
}

#[test]
fn a_field_with_a_velocity_shifts_as_it_would_with_none() {
    #[derive(Interpolate)]
    struct Ball(#[interpolate(velocity = 1)] f64, f64);
    #[derive(Interpolate)]
    struct Car(#[interpolate(velocity = 1, wrap = 0.0..100.0)] f64, f64);

    let ball = shifted(Ball(100.0, 7.0), Ball(10.0, 500.0), Ball(14.0, 300.0), 0.25);
    assert_near([ball.0, ball.1], [101.0, -43.0], 1e-9);
    let car = shifted(Car(99.0, 7.0), Car(98.0, 500.0), Car(2.0, 500.0), 0.5);
    assert_near([car.0, car.1], [1.0, 7.0], 1e-9);
}

#[test]
fn each_shifts_the_elements_by_its_attribute() {
    let found = shifted_as(Laps, [vec![99.0, 50.0, 7.0], vec![98.0, 2.0], vec![2.0, 98.0]], 0.5);
    assert_near(found, Laps(vec![1.0, 48.0, 7.0]), 1e-9);
}

#[test]
fn only_a_teleport_between_from_and_to_stops_a_shift() {
    let found = shifted_as(Leashed, [vec![500.0, 1.0], vec![0.0, 0.0], vec![4.0, 500.0]], 0.5);
    assert_eq!(found.0, [502.0, 1.0]);
}

#[test]
fn a_map_shifts_the_entries_that_all_three_have() {
    let maps = [
        [(1, 100.0), (2, 200.0), (3, 300.0)],
        [(1, 10.0), (2, 20.0), (4, 40.0)],
        [(1, 14.0), (3, 34.0), (4, 44.0)],
    ];
    let expected = [(1, 102.0), (2, 200.0), (3, 300.0)];
    assert_eq!(shifted_as(BTreeMap::from, maps, 0.5), BTreeMap::from(expected));
    assert_eq!(shifted_as(HashMap::from, maps, 0.5), HashMap::from(expected));
}

#[test]
fn keyed_lists_pair_in_any_order_and_the_value_keeps_its_own() {
    #[derive(Interpolate, Debug, PartialEq)]
    struct Unit(#[interpolate(key)] u8, f64);

    let lists = [
        [(3, 300.0), (9, 900.0), (1, 100.0), (2, 200.0), (4, 400.0)],
        [(1, 10.0), (2, 20.0), (3, 30.0), (4, 40.0), (5, 50.0)],
        [(2, 24.0), (9, 99.0), (5, 55.0), (3, 36.0), (1, 12.0)],
    ];
    let expected = [(3, 303.0), (9, 900.0), (1, 101.0), (2, 202.0), (4, 400.0)];
    let units = |list: [(u8, f64); 5]| Vec::from(list.map(|(id, x)| Unit(id, x)));
    assert_eq!(shifted_as(units, lists, 0.5), units(expected));
    assert_eq!(shifted_as(|list| ById(list.into()), lists, 0.5).0, expected);
}

/// A number with an impl by hand of each trait that an attribute calls.
#[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
struct ByHand(f64);

impl Angle for ByHand {
    fn interpolate_angle(&self, next: &Self, alpha: f32, full_turn: f64) -> Self {
        Self(self.0.interpolate_angle(&next.0, alpha, full_turn))
    }
}

impl Round for ByHand {
    fn interpolate_rounded(&self, next: &Self, alpha: f32) -> Self {
        self.interpolate(next, alpha)
    }
}

impl Slerp for ByHand {
    fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
        self.interpolate(next, alpha)
    }
}

impl Wrap<f64> for ByHand {
    fn interpolate_wrapped(&self, next: &Self, alpha: f32, range: Range<f64>) -> Self {
        Self(self.0.interpolate_wrapped(&next.0, alpha, range))
    }

    fn wrapped_distance(&self, next: &Self, range: Range<f64>) -> f64 {
        self.0.wrapped_distance(&next.0, range)
    }
}

#[test]
fn a_field_trait_that_is_implemented_by_hand_is_not_shifted() {
    attributed! {
        Turned(ByHand): [degrees] => |x| unshiftable(curve(x.0));
        Rounded(ByHand): [round] => |x| unshiftable(curve(x.0));
        Aimed(ByHand): [slerp] => |x| unshiftable(curve(x.0));
        Wrapped(ByHand): [wrap = 0.0..100.0] => |x| unshiftable(curve(x.0));
    }
    hold(|[x]| (Turned(ByHand(x)), Rounded(ByHand(x)), Aimed(ByHand(x)), Wrapped(ByHand(x))));
}
