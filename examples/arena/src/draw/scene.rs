//! The world. It draws whatever state it is given, and knows nothing of ticks.

use super::{Canvas, Color, FLAME, GRID, SHIP, SPACE, rectangle};
use crate::rules::{SHIP_RADIUS, direction};
use crate::world::{Kind, SIZE, Ship, World};
use glam::{Vec2, vec2};
use std::array::from_fn;
use std::f32::consts::TAU;

const ROCK: Color = Color([140, 150, 205, 255]);
const HUNTER: Color = Color([255, 100, 130, 255]);
const DART: [Vec2; 4] = [vec2(1.5, 0.0), vec2(-1.0, 1.0), vec2(-0.5, 0.0), vec2(-1.0, -1.0)];
const PLUME: [Vec2; 3] = [vec2(0.0, 0.5), vec2(-2.2, 0.0), vec2(0.0, -0.5)];
const CRAGS: [f32; 9] = [1.0, 0.85, 1.1, 0.95, 0.75, 1.05, 1.0, 0.8, 1.1];

pub fn backdrop(canvas: &mut impl Canvas) {
    rectangle(canvas, Vec2::ZERO, SIZE, SPACE);
    for at in (50..SIZE.x as u32).step_by(50).map(|at| at as f32) {
        rectangle(canvas, vec2(at, 0.0), vec2(1.0, SIZE.y), GRID);
        rectangle(canvas, vec2(0.0, at), vec2(SIZE.x, 1.0), GRID);
    }
}

pub fn world(canvas: &mut impl Canvas, world: &World, opacity: f32) {
    surroundings(canvas, world, opacity);
    ship(canvas, &world.ship, SHIP, opacity);
}

pub fn surroundings(canvas: &mut impl Canvas, world: &World, opacity: f32) {
    for burst in &world.bursts {
        for ray in ring::<10>(|_| 1.0) {
            let ends =
                [0.6, 1.0].map(|part| burst.position + ray * part * (8.0 + 44.0 * burst.age));
            canvas.line(&ends, 2.0, FLAME.faded(opacity * (1.0 - burst.age)));
        }
    }
    for spark in &world.sparks {
        let glow = FLAME.faded(opacity * (4.0 * spark.life).min(1.0));
        rectangle(canvas, spark.position - 1.5, Vec2::splat(3.0), glow);
    }
    for shot in &world.shots {
        let tail = shot.body.position - shot.body.velocity * 0.012;
        canvas.line(&[tail, shot.body.position], 3.0, FLAME.faded(opacity));
    }
    for enemy in &world.enemies {
        let (at, radius) = (enemy.body.position, enemy.kind.radius());
        match enemy.kind {
            Kind::Rock { angle, .. } => {
                let (rock, turn) =
                    (ring::<9>(|corner| CRAGS[corner]), direction(angle.to_radians()));
                shape(canvas, rock, at, turn * radius, ROCK.faded(opacity));
            }
            Kind::Hunter => {
                let turn = enemy.body.velocity.normalize_or(Vec2::X);
                shape(canvas, DART, at, turn * radius, HUNTER.faded(opacity));
            }
        }
    }
}

pub fn ship(canvas: &mut impl Canvas, ship: &Ship, color: Color, opacity: f32) {
    let at = ship.body.position;
    for (point, size) in ship.wake.into_iter().zip([3.0, 2.5, 2.0, 1.5]) {
        shape(canvas, ring::<6>(|_| 1.0), point, Vec2::X * size, color.faded(opacity * 0.4));
    }
    let halo = color.faded(opacity * 0.25 * ship.shield.min(1.0));
    shape(canvas, ring::<24>(|_| 2.2), at, Vec2::X * SHIP_RADIUS, halo);
    if ship.thrusting {
        let turn = ship.body.velocity.normalize_or_zero();
        shape(canvas, PLUME, at, turn * SHIP_RADIUS, FLAME.faded(opacity));
    }
    shape(canvas, DART, at, direction(ship.heading) * SHIP_RADIUS, color.faded(opacity));
}

fn ring<const N: usize>(radius: impl Fn(usize) -> f32) -> [Vec2; N] {
    from_fn(|corner| direction(corner as f32 * TAU / N as f32) * radius(corner))
}

/// `turn` both rotates and scales. What hangs over an edge shows at the other.
fn shape<const N: usize>(
    canvas: &mut impl Canvas,
    corners: [Vec2; N],
    at: Vec2,
    turn: Vec2,
    color: Color,
) {
    let across = (SIZE / 2.0 - at).signum() * SIZE;
    for copy in [Vec2::ZERO, vec2(across.x, 0.0), vec2(0.0, across.y), across].map(|by| at + by) {
        if copy.distance(copy.clamp(Vec2::ZERO, SIZE)) < 2.5 * turn.length() {
            canvas.polygon(&corners.map(|corner| copy + turn.rotate(corner)), color);
        }
    }
}
