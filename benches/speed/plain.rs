//! Beside the least that could be done: a plain lerp, and a plain copy.

use crate::common::{Maps, Transform};
use crate::race::{Contender, FEW, MANY, Races, Ticks};
use crate::random::ticks;
use fixed_loop::Interpolate;
use glam::{Quat, Vec4};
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
enum Tile {
    Grass,
    Water,
    Wall,
}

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
        races.run_on("blending transforms", size, transforms, &contenders);
        races.run_on("copying transforms", size, transforms, &copiers());
    }
    races.run_on(
        "copying a `HashMap` of transforms",
        FEW,
        Maps::new,
        &[("derived", Maps::derived_copy), ("`clone_from`", Maps::copy_by_hand)],
    );
    floats(races);
}

fn floats(races: &mut Races) {
    let particles = |count| {
        ticks(count, |random, _| {
            let starts = [(); 6].map(|()| random.number());
            [(); 2].map(|()| {
                let [x, y, z, size, heat, fade] =
                    starts.map(|start| start + 0.01 * random.number());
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
    let pairs = |count| ticks(count, |random, _| random.flat_positions());
    races.run_on("copying bare `Vec2`s", FEW, pairs, &copiers());
    races.run_on(
        "tiles, which don't blend",
        FEW,
        |count| ticks(count, |random, _| [random.0.u16(..); 2]),
        &[("derived", Ticks::derived), ("`clone_from`", |ticks| ticks.out.clone_from(&ticks.next))],
    );
    races.run_on(
        "tiles of a derived enum",
        FEW,
        |count| {
            ticks(count, |random, _| {
                [[Tile::Grass, Tile::Water, Tile::Wall][random.0.usize(..3)]; 2]
            })
        },
        &[("derived", Ticks::derived), ("`clone_from`", |ticks| ticks.out.clone_from(&ticks.next))],
    );
}

fn copiers<T: Interpolate + Copy>() -> [Contender<Ticks<T>>; 2] {
    [
        ("derived", |ticks| ticks.next.snapshot_into(&mut ticks.out)),
        ("memcpy", |ticks| ticks.out.copy_from_slice(&ticks.next)),
    ]
}
