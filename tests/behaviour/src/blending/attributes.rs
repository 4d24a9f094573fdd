//! The `#[interpolate(…)]` attributes that have no file of their own.

use super::laws::*;
use fixed_loop::{DoubleBuffer, Interpolate};
use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};
use proptest::prelude::*;

macro_rules! one_field {
    ($($name:ident($type:ty): $attribute:meta;)*) => {$(
        #[derive(Interpolate, Debug, PartialEq)]
        struct $name(#[interpolate($attribute)] $type);
    )*};
}

const WORLD: Vec2 = vec2(100.0, 50.0);

fn eased(previous: &f64, next: &f64, alpha: f32) -> f64 {
    previous.interpolate(next, alpha * alpha)
}

one_field! {
    Skip(f64): skip;
    Snap(f64): snap;
    SnapEarly(f64): snap = 0.25;
    RoundByte(u8): round;
    RoundLong(i64): round;
    RoundVector(IVec2): round;
    Radians(f64): radians;
    Degrees(f32): degrees;
    Wrapped(f32): wrap = 0.0..100.0;
    WrappedVector(Vec2): wrap = Vec2::ZERO..WORLD;
    Direction(Vec3): slerp;
    Eased(f64): with = eased;
}

#[derive(Interpolate, Debug, PartialEq)]
struct Player {
    #[interpolate(cut)]
    life: u32,
    #[interpolate(wrap = 0.0..100.0, teleport = 10.0)]
    x: f32,
    size: f32,
}

describe!(Skip => |field| discrete(field.0));
describe!(Snap, SnapEarly, Eased => |field| unshiftable(curve(field.0)));
describe!(RoundByte, RoundLong, RoundVector => |field| curve(field.0));
describe!(Radians, Degrees, Wrapped, WrappedVector, Direction => |field| curve(field.0));
describe!(Player => |player| {
    fields![curve(player.x), player.size].cut_by(player.life).teleports(player.x, 10.0, Some(100.0))
});

#[test]
fn every_attribute_keeps_the_laws() {
    hold(|[x]| Skip(x));
    hold(|[x]| (Snap(x), SnapEarly(x), Eased(x)));
    hold(|[x, y]| {
        (RoundByte(x as u8), RoundLong(x as i64), RoundVector(ivec2(x as i32, y as i32)))
    });
    hold(|[x]| (Radians(x), Degrees(x as f32), Wrapped(x as f32)));
    hold(|[x, y]| WrappedVector(vec2(x as f32, y as f32)));
    hold(|v| Direction(Vec3::from_array(v.map(|x| x as f32))));
    hold(|[life, x, size]| Player { life: (life > 0.0).into(), x: x as f32, size: size as f32 });
    extrapolates(|x| (RoundByte(x as u8), Radians(x), Degrees(x as f32), Wrapped(x as f32)));
    extrapolates(|x| Direction(Vec2::from_angle(x as f32 / 4.0).extend(0.0)));
}

#[test]
fn an_expression_sees_the_previous_value_as_self() {
    #[derive(Interpolate, Clone, Debug, PartialEq)]
    struct Track {
        #[interpolate(wrap = 0.0..self.length, teleport = self.length / 10.0)]
        leader: f32,
        #[interpolate(each(wrap = 0.0..self.length))]
        others: Vec<f32>,
        #[interpolate(snap = self.length / 400.0)]
        length: f32,
    }
    let track = |x, length| Track { leader: x, others: vec![x], length };
    let previous = [track(98.0, 100.0), track(198.0, 200.0), track(98.0, 200.0)];
    let expected = [track(1.0, 7.0), track(1.0, 7.0), track(2.0, 7.0)];
    // Neighbours in a `Vec` must each see their own.
    let many = |tracks: &[Track]| Vec::from_iter(tracks.iter().cycle().take(21).cloned());
    assert_eq!(many(&previous).interpolate(&many(&[track(2.0, 7.0)]), 0.75), many(&expected));
    let length_at = |alpha| previous[0].interpolate(&track(2.0, 7.0), alpha).length;
    assert_eq!([0.24, 0.25].map(length_at), [100.0, 7.0]);
}

#[test]
fn snap_switches_at_its_threshold() {
    let at = |alpha| {
        (
            Snap(1.0).interpolate(&Snap(2.0), alpha).0,
            SnapEarly(1.0).interpolate(&SnapEarly(2.0), alpha).0,
        )
    };
    assert_eq!([0.24, 0.25, 0.49, 0.5].map(at), [(1.0, 1.0), (1.0, 2.0), (1.0, 2.0), (2.0, 2.0)]);
}

#[test]
fn omit_is_never_copied_or_touched() {
    #[derive(Default, Debug, PartialEq)]
    struct Physics(u32);
    #[derive(Interpolate)]
    struct World(f32, #[interpolate(omit)] Physics);

    let mut buffer = DoubleBuffer::new(World(0.0, Physics(7)));
    buffer.tick(|world, _| world.0 = 2.0);
    let mut out = World(9.0, Physics(3));
    buffer.interpolate_into(0.5, &mut out);
    assert_eq!((out.0, out.1), (1.0, Physics(3)));
    assert_eq!(
        [&buffer.current().1, &buffer.previous().1, &buffer.interpolated(0.5).1],
        [&Physics(7), &Physics(0), &Physics(0)]
    );
}

#[test]
fn round_never_overflows() {
    assert_eq!(RoundByte(250).interpolate(&RoundByte(10), 0.5), RoundByte(130));
    assert_eq!(RoundByte(0).interpolate(&RoundByte(200), 2.0), RoundByte(255));
    assert_eq!(
        RoundLong(i64::MAX - 10).interpolate(&RoundLong(i64::MAX), 0.5),
        RoundLong(i64::MAX - 5)
    );
    assert!(RoundLong(i64::MIN).interpolate(&RoundLong(i64::MAX), 0.5).0.abs() <= 1);
}

#[test]
fn wrapped_values_and_angles_go_the_short_way() {
    assert_eq!(Wrapped(98.0).interpolate(&Wrapped(2.0), 0.75), Wrapped(1.0));
    assert_eq!(Wrapped(2.0).interpolate(&Wrapped(98.0), 0.75), Wrapped(99.0));
    assert_eq!(Degrees(358.0).interpolate(&Degrees(2.0), 0.25), Degrees(359.0));
    assert!((Radians(3.0).interpolate(&Radians(-3.0), 0.5).0.cos() + 1.0).abs() < 1e-12);
    let drawn = WrappedVector(vec2(98.0, 1.0)).interpolate(&WrappedVector(vec2(2.0, 47.0)), 0.75);
    assert_eq!(drawn.0, vec2(1.0, 48.0));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn wrap_stays_inside_and_on_the_short_path(from in 0.0_f32..100.0, to in 0.0_f32..100.0, alpha in 0.0_f32..2.0) {
        let apart = |a: f32, b: f32| (a - b).abs().min(100.0 - (a - b).abs());
        let drawn = Wrapped(from).interpolate(&Wrapped(to), alpha).0;
        prop_assert!((0.0..100.0).contains(&drawn));
        prop_assert!((apart(drawn, to) - apart(from, to) * (1.0 - alpha).abs()).abs() < 1e-4);
    }
}

#[test]
fn a_direction_keeps_its_length_even_when_it_reverses() {
    for to in [vec3(0.0, 2.0, 0.0), vec3(-2.0, 0.0, 0.0)] {
        let drawn = Direction(vec3(2.0, 0.0, 0.0)).interpolate(&Direction(to), 0.5).0;
        assert!((drawn.length() - 2.0).abs() < 1e-6, "{drawn}");
    }
}

#[test]
fn a_cut_or_a_teleport_takes_the_whole_value() {
    let player = |life, x, size| Player { life, x, size };
    let halfway = |next| player(1, 98.0, 0.0).interpolate(&next, 0.5);
    assert_eq!(halfway(player(1, 4.0, 2.0)), player(1, 1.0, 1.0), "a step across the edge");
    assert_eq!(halfway(player(1, 8.0, 2.0)), player(1, 3.0, 1.0), "exactly the limit");
    assert_eq!(halfway(player(1, 50.0, 2.0)), player(1, 50.0, 2.0));
    assert_eq!(halfway(player(2, 4.0, 2.0)), player(2, 4.0, 2.0));
}
