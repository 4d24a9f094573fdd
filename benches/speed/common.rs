//! The twelve shapes that games have most, each beside the obvious code by hand.

use crate::race::{Races, Size};
use crate::random::{Random, ticks};
use fixed_loop::Interpolate;
use glam::{Affine2, DQuat, DVec3, Mat4, Quat, Vec2, Vec3};
use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

#[derive(Interpolate, Clone, Copy)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub fn turning(random: &mut Random, degrees: f32) -> [Self; 2] {
        let (positions, rotations) = (random.positions(), random.rotations(degrees));
        let scales = [Vec3::ONE, Vec3::ONE + random.vector() * 0.01];
        [0, 1].map(|i| Self { position: positions[i], rotation: rotations[i], scale: scales[i] })
    }

    #[inline(always)]
    pub fn by_hand(&self, b: &Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(b.position, t),
            rotation: self.rotation.slerp(b.rotation, t),
            scale: self.scale.lerp(b.scale, t),
        }
    }
}

#[derive(Interpolate, Clone, Copy)]
struct Sprite {
    position: Vec2,
    #[interpolate(radians)]
    angle: f32,
    #[interpolate(snap)]
    frame: u32,
}

const WORLD: f32 = 200.0;

#[derive(Interpolate, Clone, Copy)]
struct Rock {
    #[interpolate(wrap = 0.0..WORLD)]
    position: Vec2,
    size: f32,
}

#[derive(Interpolate, Clone, Copy)]
pub struct Entity {
    #[interpolate(key)]
    id: u32,
    #[interpolate(teleport = 20.0)]
    position: Vec3,
    rotation: Quat,
    #[interpolate(skip)]
    timer: f32,
    health: i32,
}

impl Entity {
    pub fn moving(random: &mut Random, index: usize) -> [Self; 2] {
        Transform::turning(random, 4.0).map(|Transform { position, rotation, scale }| Self {
            id: index as u32,
            position,
            rotation,
            timer: scale.x,
            health: 100,
        })
    }

    pub fn some_teleporting(random: &mut Random, index: usize) -> [Self; 2] {
        let [from, mut to] = Self::moving(random, index);
        to.position.x += if random.0.u8(..100) < 3 { 90.0 } else { 0.0 };
        [from, to]
    }

    #[inline(always)]
    pub fn by_hand(&self, b: &Self, t: f32) -> Self {
        if self.id != b.id || self.position.distance_squared(b.position) > 400.0 {
            return *b;
        }
        let position = self.position.lerp(b.position, t);
        Self { position, rotation: self.rotation.slerp(b.rotation, t), ..*b }
    }
}

#[derive(Interpolate, Clone, Copy)]
struct Planet(DVec3, DQuat);

#[derive(Interpolate, Clone, Copy)]
struct Ray(Vec3, #[interpolate(slerp)] Vec3);

/// The step from `a` to `b` the short way round a circle.
#[inline(always)]
pub fn short_way(a: f32, b: f32, half: f32) -> f32 {
    match b - a {
        step if step > half => step - 2.0 * half,
        step if step < -half => step + 2.0 * half,
        step => step,
    }
}

pub fn shapes(races: &mut Races, size: Size) {
    transforms(races, size);
    flat(races, size);
    races.shape("keyed entities, with `teleport`", size, Entity::moving, Entity::by_hand);
    matrices(races, size);
    races.shape(
        "`DVec3` and `DQuat`",
        size,
        |random, _| {
            Transform::turning(random, 4.0)
                .map(|t| Planet(t.position.into(), t.rotation.as_dquat().normalize()))
        },
        |a, b, t| Planet(a.0.lerp(b.0, t.into()), a.1.slerp(b.1, t.into())),
    );
    races.shape(
        "`Vec3` and a `slerp` direction",
        size,
        |random, _| Transform::turning(random, 4.0).map(|t| Ray(t.position, t.rotation * Vec3::X)),
        |a, b, t| Ray(a.0.lerp(b.0, t), a.1.slerp(b.1, t)),
    );
    races.run_on(
        "a `HashMap` of transforms, copied and blended",
        size,
        Maps::new,
        &[("derived", Maps::derived), ("by hand", Maps::by_hand)],
    );
}

fn transforms(races: &mut Races, size: Size) {
    let mut race = |name, degrees: fn(usize) -> f32, flips: bool| {
        let make = |random: &mut Random, index| {
            let [from, mut to] = Transform::turning(random, degrees(index));
            to.rotation *= if flips && random.0.bool() { -1.0 } else { 1.0 };
            [from, to]
        };
        races.shape(name, size, make, Transform::by_hand);
    };
    race("transforms, 4° a tick", |_| 4.0, false);
    race("transforms, one in eight 75°", |index| if index % 8 == 0 { 75.0 } else { 4.0 }, false);
    race("transforms, all 63°", |_| 63.0, false);
    race("transforms, half with the sign flipped", |_| 4.0, true);
}

pub fn short_lists(races: &mut Races) {
    for size in [6, 40] {
        let make = |random: &mut Random, _| Transform::turning(random, 4.0);
        races.shape(&format!("{size} transforms"), size, make, Transform::by_hand);
        sprites(races, &format!("{size} sprites"), size);
    }
}

fn sprites(races: &mut Races, work: &str, size: Size) {
    races.shape(
        work,
        size,
        |random, _| {
            let (positions, angles) = (random.flat_positions(), random.angles());
            [0, 1].map(|i| Sprite { position: positions[i], angle: angles[i], frame: i as u32 })
        },
        |a, b, t| Sprite {
            position: a.position.lerp(b.position, t),
            angle: a.angle + short_way(a.angle, b.angle, PI) * t,
            frame: if t < 0.5 { a.frame } else { b.frame },
        },
    );
}

fn flat(races: &mut Races, size: Size) {
    sprites(races, "sprites, with `radians` and `snap`", size);
    races.shape(
        "`Vec2` with `wrap`",
        size,
        |random, _| {
            let inside = |at: Vec2| at.rem_euclid(Vec2::splat(WORLD));
            random.flat_positions().map(|at| Rock { position: inside(at), size: at.x })
        },
        |a, b, t| {
            let axis = |a: f32, b| (a + short_way(a, b, WORLD / 2.0) * t).rem_euclid(WORLD);
            let (from, to) = (a.position, b.position);
            Rock {
                position: Vec2::new(axis(from.x, to.x), axis(from.y, to.y)),
                size: a.size + (b.size - a.size) * t,
            }
        },
    );
}

fn matrices(races: &mut Races, size: Size) {
    races.shape(
        "`Mat4`",
        size,
        |random, _| {
            Transform::turning(random, 4.0)
                .map(|t| Mat4::from_scale_rotation_translation(t.scale, t.rotation, t.position))
        },
        |a, b, t| {
            let (a, b) = (a.to_scale_rotation_translation(), b.to_scale_rotation_translation());
            Mat4::from_scale_rotation_translation(
                a.0.lerp(b.0, t),
                a.1.slerp(b.1, t),
                a.2.lerp(b.2, t),
            )
        },
    );
    races.shape(
        "`Affine2`",
        size,
        |random, _| {
            let (positions, angles) = (random.flat_positions(), random.angles());
            [0, 1].map(|i| {
                Affine2::from_scale_angle_translation(Vec2::new(1.0, 2.0), angles[i], positions[i])
            })
        },
        |a, b, t| {
            let (a, b) = (a.to_scale_angle_translation(), b.to_scale_angle_translation());
            let angle = a.1 + short_way(a.1, b.1, TAU / 2.0) * t;
            Affine2::from_scale_angle_translation(a.0.lerp(b.0, t), angle, a.2.lerp(b.2, t))
        },
    );
}

type Map = HashMap<u32, Transform>;

/// A tick's copy goes to `kept`, so that the two ends stay apart.
pub struct Maps {
    previous: Map,
    next: Map,
    kept: Map,
    drawn: Map,
}

impl Maps {
    pub fn new(count: usize) -> Self {
        let ends = ticks(count, |random, _| Transform::turning(random, 4.0));
        let mut next: Map = (0..).zip(ends.previous).collect();
        let previous = next.snapshot();
        next.iter_mut().for_each(|(&id, transform)| *transform = ends.next[id as usize]);
        Self { kept: previous.clone(), drawn: previous.interpolate(&next, 0.5), previous, next }
    }

    pub fn derived_copy(&mut self) {
        self.next.snapshot_into(&mut self.kept);
    }

    pub fn copy_by_hand(&mut self) {
        self.kept.clone_from(&self.next);
    }

    fn derived(&mut self) {
        self.derived_copy();
        self.previous.interpolate_into(&self.next, std::hint::black_box(0.37), &mut self.drawn);
    }

    fn by_hand(&mut self) {
        self.copy_by_hand();
        let alpha = std::hint::black_box(0.37);
        self.drawn.clone_from(&self.next);
        for (id, drawn) in &mut self.drawn {
            if let Some(previous) = self.previous.get(id) {
                *drawn = previous.by_hand(drawn, alpha);
            }
        }
    }
}
