//! Beside the least that could be done: a plain lerp, and a plain copy.

use crate::common::{Entity, Maps, Transform};
use crate::race::{Contender, FEW, MANY, Races, Ticks};
use crate::random::ticks;
use fixed_loop::Interpolate;
use glam::{Quat, Vec3, Vec4};
use lerp::Lerp;

#[derive(Interpolate, Lerp, Clone, Copy)]
struct Particle {
    x: f32,
    y: f32,
    z: f32,
    size: f32,
    heat: f32,
    fade: f32,
}

#[derive(Interpolate, Clone, Copy)]
struct Bare(Vec3, Quat);

pub fn limits(races: &mut Races) {
    let transforms = |count| ticks(count, |random, _| Transform::turning(random, 4.0));
    let plain = |ticks: &mut Ticks<Transform>| {
        ticks.by_hand(|a, b, t| Transform {
            position: a.position + (b.position - a.position) * t,
            rotation: Quat::from_vec4(
                Vec4::from(a.rotation) + Vec4::from(b.rotation - a.rotation) * t,
            ),
            scale: a.scale + (b.scale - a.scale) * t,
        });
    };
    for size in [FEW, MANY] {
        let contenders =
            [("derived", Ticks::derived as fn(&mut _)), ("a plain lerp of the same bytes", plain)];
        races.run_on("transforms", size, transforms, &contenders);
        races.run_on("copying transforms", size, transforms, &copiers());
    }
    // For `--profile unoptimised`.
    races.shape(
        "10,000 transforms",
        10_000,
        |random, _| Transform::turning(random, 4.0),
        Transform::by_hand,
    );
    races.run_on(
        "copying a `HashMap` of transforms",
        FEW,
        Maps::new,
        &[("derived", Maps::derived_copy), ("`clone_from`", Maps::copy_by_hand)],
    );
    races.run_on::<(Ticks<Entity>, Ticks<Transform>, Ticks<Bare>)>(
        "keyed entities, with `teleport`",
        FEW,
        |count| {
            let bare = ticks(count, |random, _| {
                Transform::turning(random, 4.0).map(|t| Bare(t.position, t.rotation))
            });
            (ticks(count, Entity::moving), transforms(count), bare)
        },
        &[
            ("derived", |all| all.0.derived()),
            ("our own transforms", |all| all.1.derived()),
            ("our own `Vec3` and `Quat`", |all| all.2.derived()),
        ],
    );
    floats(races);
}

fn floats(races: &mut Races) {
    let particles = |count| {
        ticks(count, |random, _| {
            [(); 2].map(|()| {
                let [x, y, z, size, heat, fade] = [(); 6].map(|()| random.number());
                Particle { x, y, z, size, heat, fade }
            })
        })
    };
    races.run_on(
        "structs of six floats",
        FEW,
        particles,
        &[
            ("derived", Ticks::derived),
            ("lerp's derive", |ticks| ticks.by_hand(|a, b, t| a.lerp(*b, t))),
        ],
    );
    // The worst case: by hand, this is three vector instructions for two elements.
    let pairs = |count| ticks(count, |random, _| random.flat_positions());
    races.run_on(
        "bare `Vec2`s",
        FEW,
        pairs,
        &[
            ("derived", Ticks::derived),
            ("`a + (b - a) * t`", |ticks| ticks.by_hand(|&a, &b, t| a + (b - a) * t)),
        ],
    );
    races.run_on("copying bare `Vec2`s", FEW, pairs, &copiers());
}

fn copiers<T: Interpolate + Copy>() -> [Contender<Ticks<T>>; 2] {
    [
        ("derived", |ticks| ticks.next.snapshot_into(&mut ticks.out)),
        ("memcpy", |ticks| ticks.out.copy_from_slice(&ticks.next)),
    ]
}
