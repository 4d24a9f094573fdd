//! Shapes that go through the rest of the mechanism, and through other maths crates.

use crate::common::{Entity, Transform, short_way};
use crate::race::{Races, Size, Ticks};
use crate::random::{Random, ticks};
use fixed_loop::{Interpolate, TickRate, blend::Step};
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::PI;

#[derive(Interpolate, Clone, Copy)]
struct Tank {
    hull: Transform,
    turret: Transform,
    fuel: f32,
}

#[derive(Interpolate, Clone, Copy)]
enum Thing {
    Ship(#[interpolate(key)] u32, Transform),
    Shot(#[interpolate(key)] u32, Vec3),
}

#[derive(Interpolate, Clone, Copy)]
struct Gunner(Vec2, #[interpolate(each(radians))] Option<f32>);

#[derive(Clone, Copy)]
struct Foreign([f32; 3], [f32; 4]);

#[derive(Interpolate)]
struct Mirror(Vec3, Quat);

impl From<Foreign> for Mirror {
    fn from(Foreign(position, rotation): Foreign) -> Self {
        Self(position.into(), Quat::from_array(rotation))
    }
}

impl From<Mirror> for Foreign {
    fn from(Mirror(position, rotation): Mirror) -> Self {
        Self(position.into(), rotation.into())
    }
}

#[derive(Interpolate, Clone, Copy)]
struct Converted(#[interpolate(via = Mirror)] Foreign);

#[derive(Interpolate, Clone, Copy)]
struct Ball(#[interpolate(velocity = 1)] Vec3, Vec3);

#[derive(Interpolate, Clone, Copy)]
struct Player(Transform, u32);

fn slow(random: &mut Random) -> [Transform; 2] {
    Transform::turning(random, 4.0)
}

pub fn shapes(races: &mut Races, size: Size) {
    races.shape(
        "keyed entities, of which 3% teleport",
        size,
        Entity::some_teleporting,
        Entity::by_hand,
    );
    holders(races, size);
    attributes(races, size);
    steps(races, size);
    other_crates(races, size);
}

fn holders(races: &mut Races, size: Size) {
    races.shape(
        "a nested struct",
        size,
        |random, _| {
            let (hulls, turrets) = (slow(random), slow(random));
            [0, 1].map(|i| Tank { hull: hulls[i], turret: turrets[i], fuel: i as f32 })
        },
        |a, b, t| Tank {
            hull: a.hull.by_hand(&b.hull, t),
            turret: a.turret.by_hand(&b.turret, t),
            fuel: a.fuel + (b.fuel - a.fuel) * t,
        },
    );
    races.shape(
        "`[Quat; 4]`",
        size,
        |random, _| {
            let joints = [(); 4].map(|()| random.rotations(4.0));
            [0, 1].map(|i| joints.map(|joint| joint[i]))
        },
        |a, b, t| std::array::from_fn(|i| a[i].slerp(b[i], t)),
    );
    races.shape(
        "a keyed enum",
        size,
        |random, index| match random.0.bool() {
            true => slow(random).map(|transform| Thing::Ship(index as u32, transform)),
            false => random.positions().map(|position| Thing::Shot(index as u32, position)),
        },
        |a, b, t| match (a, b) {
            (Thing::Ship(i, a), Thing::Ship(j, b)) if i == j => Thing::Ship(*j, a.by_hand(b, t)),
            (Thing::Shot(i, a), Thing::Shot(j, b)) if i == j => Thing::Shot(*j, a.lerp(*b, t)),
            _ => *b,
        },
    );
}

fn attributes(races: &mut Races, size: Size) {
    races.shape(
        "`each(radians)` on an `Option`",
        size,
        |random, index| {
            let (positions, angles) = (random.flat_positions(), random.angles());
            [0, 1].map(|i| Gunner(positions[i], (index % 4 > 0).then_some(angles[i])))
        },
        |a, b, t| {
            let aim = a.1.zip(b.1).map(|(a, b)| a + short_way(a, b, PI) * t);
            Gunner(a.0.lerp(b.0, t), aim.or(b.1))
        },
    );
    races.shape(
        "`via`",
        size,
        |random, _| slow(random).map(|t| Converted(Mirror(t.position, t.rotation).into())),
        |a, b, t| {
            let (a, b) = (Mirror::from(a.0), Mirror::from(b.0));
            Converted(Mirror(a.0.lerp(b.0, t), a.1.slerp(b.1, t)).into())
        },
    );
}

fn steps(races: &mut Races, size: Size) {
    fn by_step<T: Interpolate>(ticks: &mut Ticks<T>, holds: bool) {
        let step = Step::new(ticks.alpha).over(std::hint::black_box(TickRate::from_hz(20)), 1);
        let step = if holds { step.holding() } else { step };
        ticks.previous.interpolate_step_into(&ticks.next, step, &mut ticks.out);
    }

    let hermite = |ticks: &mut Ticks<Ball>| {
        let seconds = std::hint::black_box(0.05);
        ticks.by_hand(|a, b, t| {
            let (rest, arrived) = (1.0 - t, t * t * (3.0 - 2.0 * t));
            let bend = a.1 * (t * rest * rest * seconds) - b.1 * (t * t * rest * seconds);
            Ball(a.0.lerp(b.0, arrived) + bend, a.1.lerp(b.1, t))
        });
    };
    races.run_on(
        "`velocity`",
        size,
        |count| ticks(count, |random, _| random.positions().map(|at| Ball(at, random.vector()))),
        &[("derived", |ticks| by_step(ticks, false)), ("by hand", hermite)],
    );
    races.run_on(
        "`holding`",
        size,
        |count| ticks(count, |random, _| slow(random).map(|t| Player(t, random.0.u32(..)))),
        &[
            ("derived", |ticks| by_step(ticks, true)),
            ("by hand", |ticks| {
                ticks.by_hand(|a: &Player, b, t| Player(a.0.by_hand(&b.0, t), a.1))
            }),
        ],
    );
}

fn other_crates(races: &mut Races, size: Size) {
    races.shape(
        "nalgebra's `Isometry3`",
        size,
        |random, _| {
            slow(random).map(|t| {
                let rotation = nalgebra::Unit::new_unchecked(t.rotation.to_array().into());
                nalgebra::Isometry3::<f32>::from_parts(t.position.to_array().into(), rotation)
            })
        },
        nalgebra::Isometry3::<f32>::lerp_slerp,
    );
    races.shape(
        "vek's `Transform`",
        size,
        |random, _| {
            slow(random).map(|t| vek::Transform::<f32, f32, f32> {
                position: t.position.to_array().into(),
                orientation: vek::Quaternion::from_vec4(t.rotation.to_array().into()),
                scale: t.scale.to_array().into(),
            })
        },
        |a, b, t| vek::Lerp::lerp_unclamped(*a, *b, t),
    );
}
