//! Shapes that 2D games have, each beside the obvious code by hand.

use crate::common::short_way;
use crate::race::{Races, Size};
use crate::random::Random;
use fixed_loop::Interpolate;
use glam::{Vec2, Vec4};

#[derive(Interpolate, Clone, Copy)]
struct Particle {
    position: Vec2,
    #[interpolate(skip)]
    velocity: Vec2,
    size: f32,
    colour: Vec4,
}

#[derive(Interpolate, Clone, Copy)]
struct Unit {
    #[interpolate(key)]
    id: u32,
    #[interpolate(teleport = 20.0)]
    position: Vec2,
    #[interpolate(degrees)]
    heading: f32,
    health: u16,
    team: u8,
}

#[derive(Interpolate, Clone, Copy)]
struct Bullet {
    position: Vec2,
    velocity: Vec2,
    life: f32,
    damage: u32,
}

pub fn shapes(races: &mut Races, size: Size) {
    races.shape(
        "particles, with `skip`",
        size,
        |random, _| {
            let (velocity, colour) = (random.vector().truncate(), random.vector().extend(1.0));
            let [from, to] = random.flat_positions();
            [(from, 1.0), (to, 0.98)].map(|(position, size)| Particle {
                position,
                velocity,
                size,
                colour: colour * size,
            })
        },
        |a, b, t| Particle {
            position: a.position.lerp(b.position, t),
            velocity: b.velocity,
            size: a.size + (b.size - a.size) * t,
            colour: a.colour.lerp(b.colour, t),
        },
    );
    races.shape("keyed units, with `teleport` and `degrees`", size, unit, |a, b, t| {
        if a.id != b.id || a.position.distance_squared(b.position) > 400.0 {
            return *b;
        }
        let heading = a.heading + short_way(a.heading, b.heading, 180.0) * t;
        Unit { position: a.position.lerp(b.position, t), heading, ..*b }
    });
    races.shape(
        "bullets, with no attribute",
        size,
        |random, _| {
            let (ends, life) = (random.flat_positions(), random.number() + 2.0);
            [0, 1].map(|i| Bullet {
                position: ends[i],
                velocity: ends[1] - ends[0],
                life: life - 0.016 * i as f32,
                damage: 5,
            })
        },
        |a, b, t| Bullet {
            position: a.position.lerp(b.position, t),
            velocity: a.velocity.lerp(b.velocity, t),
            life: a.life + (b.life - a.life) * t,
            damage: b.damage,
        },
    );
    races.shape("bare `Vec2`s", size, |random, _| random.flat_positions(), |a, b, t| a.lerp(*b, t));
}

fn unit(random: &mut Random, index: usize) -> [Unit; 2] {
    let (positions, angles) = (random.flat_positions(), random.angles());
    [0, 1].map(|i| Unit {
        id: index as u32,
        position: positions[i],
        heading: angles[i].to_degrees(),
        health: 100,
        team: 1,
    })
}
