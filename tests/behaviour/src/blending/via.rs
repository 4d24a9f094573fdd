//! `via = U`: blending another crate's type as one of ours.

use super::laws::*;
use fixed_loop::{Interpolate, TickInput, blend::Step};

/// Another crate's vector, which like cgmath's has `Into` and no `From`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

#[allow(clippy::from_over_into, reason = "`via` must manage without `From`")]
const _: () = {
    impl Into<[f64; 2]> for Point {
        fn into(self) -> [f64; 2] {
            [self.0, self.1]
        }
    }

    impl Into<Point> for [f64; 2] {
        fn into(self) -> Point {
            Point(self[0], self[1])
        }
    }
};

describe!(Point => |point| [point.0, point.1]);

/// Converting it loses its name, which shows whether it was converted.
#[derive(Clone, Debug, PartialEq)]
struct Foreign {
    id: usize,
    x: f64,
    name: &'static str,
}

#[derive(Interpolate)]
struct Mirror(#[interpolate(key)] usize, #[interpolate(teleport = 10.0)] f64);

impl From<Foreign> for Mirror {
    fn from(foreign: Foreign) -> Self {
        Self(foreign.id, foreign.x)
    }
}

impl From<Mirror> for Foreign {
    fn from(Mirror(id, x): Mirror) -> Self {
        converted(id, x)
    }
}

describe!(Foreign => |it| fields![it.x].keyed(it.id).teleports(it.x, 10.0, None));

fn original(id: usize, x: f64) -> Foreign {
    Foreign { id, x, name: "original" }
}

fn converted(id: usize, x: f64) -> Foreign {
    Foreign { id, x, name: "" }
}

attributed! {
    Plain(Point): [via = [f64; 2]] => |point| point;
    Aim(Point): [via = [f64; 2], slerp] => |point| curve(point);
    Lap(Point): [wrap = 0.0..100.0, via = [f64; 2]] => |point| curve(point);
    Commas([f64; 2]): [via = (f64, f64)] => |pair| pair;
    Path(Vec<Option<Point>>): [each(each(via = [f64; 2]))] => |all| all;
    One(Foreign): [via = Mirror] => |one| one;
    Many(Vec<Foreign>): [each(via = Mirror)] => |all| all;
}

#[derive(Interpolate, Debug, PartialEq)]
struct Muzzle(#[interpolate(via = [f64; 2], teleport = 5.0)] Point, f64);

describe!(Muzzle => |muzzle| fields![muzzle.0, muzzle.1].teleports(muzzle.0, 5.0, None));

#[test]
fn an_exact_round_trip_keeps_the_laws() {
    hold_nested(|[x, y]| Plain(Point(x, y)));
    hold(|[x, y]| (Aim(Point(x, y)), Lap(Point(x, y)), Commas([x, y])));
    hold_nested(|[x, y, z]| Muzzle(Point(x, y), z));
    hold(|v: [f64; 4]| Path(some(v).map(|x| (x > 0.0).then_some(Point(x, -x))).collect()));
    hold(|[id, x]| One(converted(pick(id, 2), x)));
    hold(|v: [f64; 6]| Many(some(v).map(|x| converted(pick(x, 3), x)).collect()));
    extrapolates(|x| (Plain(Point(x, -x)), Lap(Point(x, x))));
}

#[test]
fn the_other_attributes_act_on_the_converted_value() {
    assert_eq!(Lap(Point(98.0, 2.0)).interpolate(&Lap(Point(2.0, 98.0)), 0.75).0, Point(1.0, 99.0));
    let halfway = |x| Muzzle(Point(0.0, 0.0), 0.0).interpolate(&Muzzle(Point(x, 4.0), 2.0), 0.5);
    assert_eq!(halfway(3.0), Muzzle(Point(1.5, 2.0), 1.0));
    assert_eq!(halfway(4.0), Muzzle(Point(4.0, 4.0), 2.0));
}

#[test]
fn a_copy_is_never_converted() {
    let value = (One(original(1, 0.0)), Many(vec![original(1, 0.0), original(2, 0.0)]));
    let mut out = (One(converted(2, 5.0)), Many(vec![converted(2, 5.0)]));
    value.snapshot_into(&mut out);
    assert_eq!([&value.snapshot(), &out], [&value; 2]);
}

#[test]
fn a_cut_is_never_converted() {
    let previous = One(original(1, 0.0));
    for next in [One(original(2, 4.0)), One(original(1, 500.0))] {
        for (step, expected) in [(Step::new(0.5), &next), (Step::new(0.5).holding(), &previous)] {
            let mut out = One(converted(9, 9.0));
            previous.interpolate_step_into(&next, step, &mut out);
            assert_eq!([&previous.interpolate_step(&next, step), &out], [expected; 2]);
        }
    }
}

#[test]
fn elements_pair_by_the_converted_key_and_those_left_over_are_never_converted() {
    let previous = Many(vec![original(1, 0.0), original(2, 100.0)]);
    let next = Many(vec![original(2, 104.0), original(3, 500.0)]);
    assert_eq!(previous.interpolate(&next, 0.5).0, [converted(2, 102.0), original(3, 500.0)]);
    let held = previous.interpolate_step(&next, Step::new(0.5).holding());
    assert_eq!(held.0, [original(1, 0.0), converted(2, 102.0)]);
}

#[test]
fn input_is_added_and_shared_as_the_converted_value() {
    #[derive(TickInput)]
    struct Look(#[tick_input(delta, via = [f64; 2])] Point);

    let mut look = Look(Point(1.0, 2.0));
    look.accumulate(&Look(Point(3.0, 6.0)));
    assert_eq!((look.split(4).0, look.0), (Point(1.0, 2.0), Point(3.0, 6.0)));
    look.clear();
    assert_eq!(look.0, Point(0.0, 0.0));
}
