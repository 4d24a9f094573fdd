//! Blending and copying by index.

use crate::race::{Contender, Races, SIZES, Ticks};
use fixed_loop::Interpolate;
use glam::{Quat, Vec2, Vec3, Vec4, vec3};
use lerp::Lerp;

#[derive(Interpolate, Clone, Copy)]
struct Transform {
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
}

#[derive(Interpolate, Lerp, Clone, Copy)]
struct Particle {
    x: f32,
    y: f32,
    z: f32,
    size: f32,
    heat: f32,
    fade: f32,
}

fn line(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// Each turns by up to 10° in the tick, which at 60 Hz is 100 revolutions a minute.
fn moving_transforms(count: usize) -> Ticks<Transform> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut vector = || vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0;
    let pair = |_| {
        let (position, rotation) = (vector() * 100.0, Quat::from_scaled_axis(vector() * 3.0));
        let from = Transform { position, rotation, scale: Vec3::ONE };
        let rotation = rotation * Quat::from_scaled_axis(vector() * 0.1);
        (
            from,
            Transform {
                position: position + vector(),
                rotation,
                scale: Vec3::ONE + vector() * 0.01,
            },
        )
    };
    let (previous, next) = (0..count).map(pair).unzip();
    Ticks::new(previous, next)
}

pub fn transforms(races: &mut Races) {
    let with_glam = |ticks: &mut Ticks<Transform>| {
        ticks.by_hand(|a, b, t| Transform {
            position: a.position.lerp(b.position, t),
            rotation: a.rotation.slerp(b.rotation, t),
            scale: a.scale.lerp(b.scale, t),
        });
    };
    let plain = |ticks: &mut Ticks<Transform>| {
        ticks.by_hand(|a, b, t| Transform {
            position: a.position + (b.position - a.position) * t,
            rotation: Quat::from_vec4(
                Vec4::from(a.rotation) + Vec4::from(b.rotation - a.rotation) * t,
            ),
            scale: a.scale + (b.scale - a.scale) * t,
        });
    };
    for (count, name) in SIZES {
        races.run(
            &format!("{name} transforms"),
            count,
            &mut moving_transforms(count),
            &[
                ("derived", Ticks::derived),
                ("glam's lerp and slerp", with_glam),
                ("a plain lerp of the same bytes", plain),
            ],
        );
    }
}

pub fn floats(races: &mut Races) {
    let plain = |ticks: &mut Ticks<Particle>| {
        ticks.by_hand(|a, b, t| Particle {
            x: line(a.x, b.x, t),
            y: line(a.y, b.y, t),
            z: line(a.z, b.z, t),
            size: line(a.size, b.size, t),
            heat: line(a.heat, b.heat, t),
            fade: line(a.fade, b.fade, t),
        });
    };
    for (count, name) in SIZES {
        let particles = |seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            let numbers = (0..count).map(|_| std::array::from_fn(|_| random.f32()));
            numbers
                .map(|[x, y, z, size, heat, fade]| Particle { x, y, z, size, heat, fade })
                .collect()
        };
        races.run(
            &format!("{name} structs of six floats"),
            count,
            &mut Ticks::new(particles(1), particles(2)),
            &[
                ("derived", Ticks::derived),
                ("a + (b - a) * t", plain),
                ("lerp's derive", |ticks| ticks.by_hand(|a, b, t| a.lerp(*b, t))),
            ],
        );
    }
}

/// The worst case: by hand, this is three vector instructions for two elements.
pub fn pairs(races: &mut Races) {
    for (count, name) in &SIZES[..2] {
        let mut ticks = Ticks::new(vec![Vec2::X; *count], vec![Vec2::Y; *count]);
        races.run(
            &format!("{name} pairs of floats"),
            *count,
            &mut ticks,
            &[
                ("derived", Ticks::derived),
                ("a + (b - a) * t", |ticks| ticks.by_hand(|&a, &b, t| a + (b - a) * t)),
            ],
        );
        races.run(&format!("copying {name} pairs of floats"), *count, &mut ticks, &copiers());
    }
}

fn copiers<T: Interpolate + Copy>() -> [Contender<Ticks<T>>; 2] {
    [
        ("derived", |ticks| ticks.next.snapshot_into(&mut ticks.out)),
        ("memcpy", |ticks| ticks.out.copy_from_slice(&ticks.next)),
    ]
}

pub fn copies(races: &mut Races) {
    for (count, name) in SIZES {
        races.run(
            &format!("copying {name} transforms"),
            count,
            &mut moving_transforms(count),
            &copiers(),
        );
    }
}
