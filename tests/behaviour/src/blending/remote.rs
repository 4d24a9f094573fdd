//! `remote = Path`: a mirror of another crate's type, for `via`.

use super::laws::*;
use fixed_loop::Interpolate;

mod engine {
    #[derive(Clone, Debug, PartialEq)]
    pub struct Pose {
        pub x: f64,
        pub heading: f64,
    }

    #[derive(Clone, Debug, PartialEq)]
    pub struct Unit(pub usize, pub Pose);

    #[derive(Clone, Debug, PartialEq)]
    pub enum Shape {
        Empty,
        Circle(f64),
        Arc { sweep: f64, segments: u8 },
    }

    #[derive(Clone, Debug, PartialEq)]
    pub struct Both<A, B>(pub A, pub B);
}

#[derive(Interpolate)]
#[interpolate(remote = engine::Pose)]
struct Pose {
    x: f64,
    #[interpolate(degrees)]
    heading: f64,
}

#[derive(Interpolate)]
#[interpolate(remote = engine::Unit)]
struct Unit(#[interpolate(key)] usize, #[interpolate(via = Pose)] engine::Pose);

#[derive(Interpolate)]
#[interpolate(remote = engine::Shape)]
enum Shape {
    Empty,
    Circle(f64),
    Arc {
        #[interpolate(degrees)]
        sweep: f64,
        segments: u8,
    },
}

#[derive(Interpolate)]
#[interpolate(remote = engine::Both<A, B>)]
struct Both<A, B>(A, B);

describe!(engine::Pose => |pose| fields![pose.x, curve(pose.heading)]);
describe!(engine::Unit => |unit| fields![&unit.1].keyed(unit.0));
describe!(engine::Shape => |shape| match shape {
    engine::Shape::Empty => fields![].cut_by("empty"),
    engine::Shape::Circle(radius) => fields![radius].cut_by("circle"),
    engine::Shape::Arc { sweep, segments } => fields![curve(sweep), segments].cut_by("arc"),
});

attributed! {
    Tank(engine::Pose): [via = Pose] => |pose| pose;
    Army(Vec<engine::Unit>): [each(via = Unit)] => |all| all;
    Hull(engine::Shape): [via = Shape] => |shape| shape;
    Gauge(engine::Both<f64, u8>): [via = Both<f64, u8>] => |both| (both.0, both.1);
}

fn pose(x: f64, heading: f64) -> engine::Pose {
    engine::Pose { x, heading }
}

#[test]
fn every_kind_of_mirror_keeps_the_laws() {
    hold_nested(|[x, heading]| Tank(pose(x, heading)));
    hold(|v: [f64; 5]| Army(some(v).map(|x| engine::Unit(pick(x, 4), pose(x, -x))).collect()));
    hold_nested(|[variant, x]| match pick(variant, 3) {
        0 => Hull(engine::Shape::Empty),
        1 => Hull(engine::Shape::Circle(x)),
        _ => Hull(engine::Shape::Arc { sweep: x, segments: x as u8 }),
    });
    hold(|[x, y]| Gauge(engine::Both(x, y as u8)));
}

#[test]
fn the_mirrors_attributes_apply() {
    let all = |x, angle| {
        let arc = engine::Shape::Arc { sweep: angle, segments: 3 };
        (Tank(pose(x, angle)), Army(vec![engine::Unit(1, pose(x, angle))]), Hull(arc))
    };
    assert_eq!(all(0.0, 358.0).interpolate(&all(8.0, 2.0), 0.25), all(2.0, 359.0));
}

#[test]
fn a_mirror_converts_both_ways() {
    let mirror = Pose::from(pose(1.0, 2.0));
    assert_eq!((mirror.x, mirror.heading), (1.0, 2.0));
    assert_eq!(engine::Pose::from(mirror), pose(1.0, 2.0));
}
