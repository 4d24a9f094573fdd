//! `velocity = FIELD`: a cubic curve that leaves and arrives at the right speed.

use super::laws::*;
use super::via::Point;
use crate::ms;
use fixed_loop::{FixedLoop, Game, Interpolate, Scheduler, Tick, TickRate, View, blend::Step};
use glam::{DQuat, DVec3, Quat, Vec2, Vec3, Vec3A, vec3};

const RATE: TickRate = TickRate::from_hz(20);

fn tick(alpha: f32) -> Step {
    Step::new(alpha).over(RATE, 1)
}

/// A value, and then its velocity.
macro_rules! moving {
    ($($name:ident($value:ty, $velocity:ty $(, $($attribute:tt)*)?);)*) => {$(
        #[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
        struct $name(#[interpolate(velocity = 1 $(, $($attribute)*)?)] $value, $velocity);

        describe!($name => |it| fields![driven(it.0), it.1]);
    )*};
}

moving! {
    Single(f32, f32);
    Double(f64, f64);
    Array([f64; 2], [f64; 2]);
    Flat(Vec2, Vec2);
    Ball(Vec3, Vec3);
    Aligned(Vec3A, Vec3A);
    Planet(DVec3, DVec3);
    OldBall(glam_027::Vec3, glam_027::Vec3);
    Radians(f64, f64, radians);
    Degrees(f32, f32, degrees);
    Lap(f64, f64, wrap = 0.0..100.0);
    Torus(Vec2, Vec2, wrap = 0.0..100.0);
    Top(Quat, Vec3);
    Globe(DQuat, DVec3);
    OldTop(glam_027::Quat, glam_027::Vec3);
}

#[derive(Interpolate, Debug, PartialEq)]
struct Foreign {
    #[interpolate(via = [f64; 2], velocity = speed)]
    at: Point,
    #[interpolate(via = [f64; 2])]
    speed: Point,
}

#[derive(Interpolate, Clone, Debug, PartialEq)]
enum Shot {
    Spent,
    Shell {
        #[interpolate(key)]
        id: usize,
        #[interpolate(velocity = speed, teleport = 10.0)]
        x: f64,
        #[interpolate(skip)]
        speed: f64,
    },
    Beam(f64, #[interpolate(velocity = 0)] f64, #[interpolate(cut)] bool),
}

describe!(Foreign => |it| fields![driven(it.at), it.speed]);
describe!(Shot => |shot| match shot {
    Shot::Spent => fields![].keyed("spent").cut_by("spent"),
    Shot::Shell { id, x, speed } => {
        fields![driven(x), discrete(speed)].keyed(id).cut_by("shell").teleports(x, 10.0, None)
    }
    Shot::Beam(speed, x, cut) => fields![speed, driven(x)].keyed("beam").cut_by(("beam", cut)),
});

fn shell(id: usize, x: f64, speed: f64) -> Shot {
    Shot::Shell { id, x, speed }
}

#[test]
fn numbers_and_vectors_keep_the_laws() {
    hold_nested(|[x, v]| Double(x, v));
    hold(|[x, y, v]| (Single(x as _, v as _), Array([x, y], [v, -v])));
    hold(|[x, y, v]| {
        let (at, speed) = (DVec3::new(x, y, 1.0), DVec3::new(v, -v, y));
        (
            Planet(at, speed),
            Ball(at.as_vec3(), speed.as_vec3()),
            Aligned(at.as_vec3a(), speed.as_vec3a()),
        )
    });
    hold(|[x, v]| OldBall(glam_027::Vec3::splat(x as _), glam_027::Vec3::splat(v as _)));
    hold(|[x, y, v]| Foreign { at: Point(x, y), speed: Point(v, -v) });
}

#[test]
fn angles_and_wraps_keep_the_laws() {
    hold_nested(|[x, v]| (Radians(x, v), Degrees(x as _, v as _), Lap(x, v)));
    hold(|[x, y, v]| Torus(Vec2::new(x as _, y as _), Vec2::splat(v as _)));
}

#[test]
fn quaternions_keep_the_laws() {
    hold_nested(|[x, y, v]| {
        let turn = DQuat::from_rotation_x(x % 7.0) * DQuat::from_rotation_y(y % 7.0);
        Top(turn.as_quat(), DVec3::new(v, x, 0.0).as_vec3())
    });
    hold(|[x, y, z, w, v]| Globe(DQuat::from_xyzw(x, y, z, w), DVec3::new(v, 0.0, -v)));
    hold(|[x, v]| OldTop(glam_027::Quat::from_rotation_z(x as _), glam_027::Vec3::splat(v as _)));
}

#[test]
fn variants_keep_the_laws() {
    hold_nested(|[variant, x, speed]| match pick(variant, 5) {
        0 => Shot::Spent,
        1 | 2 => Shot::Beam(speed, x, variant < 0.0),
        id => shell(id, x, speed),
    });
}

/// How many times nearer to `path` the curve stays than a straight line does.
fn gain(path: impl Fn(f32) -> Ball) -> f32 {
    let worst = |step: fn(f32) -> Step| {
        let errors = (0..400).map(|frame| {
            let (ticks, alpha) = ((frame / 10) as f32, (frame % 10) as f32 / 10.0);
            let drawn =
                path(ticks / 20.0).interpolate_step(&path((ticks + 1.0) / 20.0), step(alpha));
            drawn.0.distance(path((ticks + alpha) / 20.0).0)
        });
        errors.fold(0.0, f32::max)
    };
    worst(Step::new) / worst(tick)
}

#[test]
fn it_is_twenty_times_nearer_the_true_path_than_a_line() {
    let (throw, gravity) = (vec3(8.0, 10.0, 1.0), vec3(0.0, -9.81, 0.0));
    let ball = gain(|t| Ball(throw * t + gravity * t * t / 2.0, throw + gravity * t));
    let circle = gain(|t| {
        let (radius, spin) = (Vec2::from_angle(t * 6.0) * 5.0, 6.0);
        Ball(radius.extend(0.0), radius.perp().extend(0.0) * spin)
    });
    println!("nearer than a line: a ball {ball:.0} times, a circle {circle:.0} times");
    assert!(ball >= 20.0 && circle >= 20.0, "{ball} and {circle}");
}

#[test]
fn every_type_follows_a_cubic_exactly() {
    let at = |t: f64| {
        let (x, v) = (t * t * t - t * t + 1.0, 3.0 * t * t - 2.0 * t);
        let (single, single_v) = (x as f32, v as f32);
        let turn = DQuat::from_rotation_y(x) * DQuat::from_rotation_x(1.0);
        // The velocities blend in a line, so only the values are on the curve.
        let values = (
            (
                Single(single, single_v),
                Array([x; 2], [v; 2]),
                Flat(Vec2::splat(single), Vec2::splat(single_v)),
            ),
            (Radians(x, v), Degrees(single, single_v), Lap(x, v), Globe(turn, DVec3::Y * v)),
            (
                Foreign { at: Point(x, x), speed: Point(v, v) },
                shell(1, x, v),
                Shot::Beam(v, x, false),
            ),
        );
        vec![values]
    };
    for alpha in [0.1, 0.5, 0.8] {
        let drawn = at(0.5).interpolate_step(&at(1.0), Step::new(alpha).over(RATE, 10));
        let expected = at(0.5 + f64::from(alpha) / 2.0);
        assert_near(driven_parts(drawn.tree()), driven_parts(expected.tree()), 1e-5);
    }
}

fn driven_parts(tree: Tree) -> Tree {
    match tree.body {
        Body::Leaf(Motion::Driven, _) => tree,
        Body::Leaf(..) => fields![],
        Body::Fields(parts) | Body::Elements(parts) => {
            sequence(parts.into_iter().map(driven_parts))
        }
    }
}

#[test]
fn whole_turns_count() {
    for per_tick in [270.0_f32, -270.0, 630.0, 30.0] {
        let (end, speed, half) = (per_tick.rem_euclid(360.0), per_tick * 20.0, per_tick / 2.0);
        let direction = |degrees: f32| Vec2::from_angle(degrees.to_radians());
        let wheel = Degrees(0.0, speed).interpolate_step(&Degrees(end, speed), tick(0.5));
        assert_near(direction(wheel.0), direction(half), 1e-4);

        let radians = |angle: f32| Radians(angle.to_radians().into(), speed.to_radians().into());
        let wheel = radians(0.0).interpolate_step(&radians(end), tick(0.5));
        assert_near(Vec2::from_angle(wheel.0 as f32), direction(half), 1e-4);

        // Tilted first, so that an axis in its own space would be a different one.
        let top = |angle: f32| {
            Top(
                Quat::from_rotation_z(angle.to_radians()) * Quat::from_rotation_x(1.0),
                Vec3::Z * speed.to_radians(),
            )
        };
        let drawn = top(0.0).interpolate_step(&top(end), tick(0.5));
        assert_near(drawn.0 * vec3(1.0, 2.0, 3.0), top(half).0 * vec3(1.0, 2.0, 3.0), 1e-4);
    }
}

#[test]
fn whole_laps_count_and_the_result_stays_in_range() {
    let lap = |from, to, speed, step| Lap(from, speed).interpolate_step(&Lap(to, speed), step).0;
    assert_near(lap(90.0, 60.0, 1400.0, tick(0.5)), 25.0, 1e-4);
    assert_near(lap(10.0, 40.0, -3400.0, tick(0.5)), 25.0, 1e-4);
    assert_near(lap(80.0, 95.0, 300.0, tick(2.0)), 10.0, 1e-4);
}

#[test]
fn with_no_seconds_it_is_ignored() {
    let (previous, next) = (Double(0.0, 900.0), Double(4.0, -900.0));
    assert_eq!([0.5, 2.0].map(|alpha| previous.interpolate(&next, alpha).0), [2.0, 8.0]);
    assert_eq!(Degrees(0.0, 5400.0).interpolate(&Degrees(270.0, 5400.0), 0.25).0, -22.5);
}

#[test]
fn rest_is_judged_on_the_whole_field() {
    let at_the_top = |x| {
        Array([0.0, 0.0], [0.0, 80.0]).interpolate_step(&Array([x, 0.0], [0.0, -80.0]), tick(0.5))
    };
    assert_eq!(at_the_top(0.0).0, [0.0, 0.0]);
    assert_near(at_the_top(2.0).0, [1.0, 1.0], 1e-6);
}

#[test]
fn past_the_tick_it_goes_straight_on() {
    assert_near(Double(0.0, 0.0).interpolate_step(&Double(1.0, 40.0), tick(3.0)).0, 5.0, 1e-6);
    let spinning = Globe(DQuat::from_rotation_x(1.0), DVec3::Z * 10.0);
    let drawn = Globe(DQuat::IDENTITY, DVec3::ZERO).interpolate_step(&spinning, tick(3.0));
    assert_near(drawn.0 * DVec3::ONE, DQuat::from_rotation_z(1.0) * spinning.0 * DVec3::ONE, 1e-6);
}

#[test]
fn an_element_with_no_partner_goes_straight_on_from_the_end_that_it_has() {
    let (previous, next) = (vec![shell(1, 0.0, 40.0)], vec![shell(2, 100.0, -80.0)]);
    let at = |step| previous.interpolate_step(&next, step);
    assert_near(at(tick(0.5).holding()), [shell(1, 1.0, 40.0)], 1e-6);
    assert_near(at(tick(1.5)), [shell(2, 98.0, -80.0)], 1e-6);
    assert_near(at(tick(1.5).holding()), [shell(2, 98.0, -80.0)], 1e-6);
    assert_near(at(tick(0.5)), [shell(2, 102.0, -80.0)], 1e-6);
    assert_eq!([at(tick(1.0)), at(Step::new(0.5))], [next.clone(), next.clone()]);
    assert_eq!(at(Step::new(0.5).holding()), previous);
}

#[test]
fn a_newborn_leaves_the_muzzle_in_even_steps() {
    let mut game = FixedLoop::<Vec<Double>>::new(RATE, Vec::new());
    let frame = |time| {
        game.advance(ms(time), |shots, tick| {
            shots.extend((tick.index() == 0).then_some(Double(0.0, 800.0)));
            shots[0].0 += 40.0;
        });
        game.interpolated()[0].0
    };
    let drawn = [50, 10, 10, 10, 10, 10, 10].map(frame);
    assert_near(drawn, [0.0, 8.0, 16.0, 24.0, 32.0, 40.0, 48.0], 1e-4);
}

#[test]
fn going_straight_on_reaches_through_containers_and_via() {
    let nest = |x: f64| {
        let foreign = Foreign { at: Point(x, x), speed: Point(40.0, 40.0) };
        let map = std::collections::BTreeMap::from([(1, vec![Double(x, 40.0)])]);
        Some(Box::new((foreign, [map])))
    };
    assert_near(nest(0.0).interpolate_step(&None, tick(0.5).holding()), nest(1.0), 1e-6);
    assert_near(None.interpolate_step(&nest(0.0), tick(1.5)), nest(1.0), 1e-6);
}

#[test]
fn a_changed_variant_or_key_or_a_teleport_is_a_plain_copy() {
    let previous = shell(1, 0.0, 40.0);
    for next in [Shot::Beam(40.0, 2.0, false), shell(2, 2.0, 40.0), shell(1, 500.0, 40.0)] {
        assert_eq!(previous.interpolate_step(&next, tick(0.5).holding()), previous);
        assert_eq!(previous.interpolate_step(&next, tick(0.5)), next);
    }
}

/// From rest, under an acceleration of 800: it is at `400 t²`.
fn fall(ball: &mut Double) {
    *ball = Double(ball.0 + ball.1 / 20.0 + 1.0, ball.1 + 40.0);
}

#[test]
fn the_loop_passes_its_rate() {
    let mut game = FixedLoop::<_>::new(RATE, Double(0.0, 0.0));
    game.advance(ms(75), |ball, _| fall(ball));
    let mut drawn = Double(9.0, 9.0);
    game.interpolate_into(&mut drawn);
    assert_near([game.interpolated().0, drawn.0, game.extrapolated().0], [0.25, 0.25, 2.0], 1e-5);
}

#[test]
fn the_scheduler_passes_its_rate() {
    /// The worst distance from the true path, and how many frames were judged.
    struct Falling<'a>(&'a mut (f64, u32));

    impl Game for Falling<'_> {
        type State = Double;
        type Input = ();

        fn tick(&mut self, ball: &mut Double, _: &Tick<Double, ()>) {
            fall(ball);
        }

        fn draw(&mut self, ball: &Double, _: &View<Double, ()>) {
            let error = (ball.0 - ball.1 * ball.1 / 1600.0).abs();
            *self.0 = (self.0.0.max(error), self.0.1 + u32::from(ball.1 % 40.0 != 0.0));
        }
    }
    let mut seen = (0.0, 0);
    let mut scheduler = Scheduler::new(FixedLoop::new(RATE, Double(0.0, 0.0)), Falling(&mut seen));
    for frame in 0..60 {
        scheduler.on_ticker(ms(frame * 7));
        scheduler.on_frame(ms(frame * 7 + 1));
    }
    assert!(seen.0 < 1e-4 && seen.1 > 10, "{seen:?}");
}
