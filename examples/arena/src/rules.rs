//! One tick. It depends on nothing but its arguments, so the same inputs give the same game.
//!
//! Trigonometry is libm's, whose bits are the same on every platform.

use crate::input::Input;
use crate::world::{Body, Burst, Enemy, Kind, SIZE, Ship, Shot, Spark, World, offset};
use fixed_loop::Tick;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

pub const SHIP_RADIUS: f32 = 11.0;
const TOP_SPEED: f32 = 330.0;
const SHOT_SPEED: f32 = 620.0;
const HUNTER_SPEED: f32 = 120.0;
const MOST_ENEMIES: usize = 14;
const SPARKS: u32 = 14;
const NOTCH: i32 = 120;

pub fn run(world: &mut World, this: &Tick<World, Input>) {
    tick(world, this.input(), this.dt());
}

pub fn tick(world: &mut World, input: &Input, dt: f32) {
    world.time += f64::from(dt);
    steer(&mut world.ship, input, dt);
    move_enemies(world, dt);
    move_shots(world, dt);
    fire(world, input, dt);
    crash(world);
    spawn(world);
    throw_sparks(world, dt);
    world.bursts.iter_mut().for_each(|burst| burst.age += 2.5 * dt);
    world.bursts.retain(|burst| burst.age < 1.0);
}

fn throw_sparks(world: &mut World, dt: f32) {
    for burst in world.bursts.iter().filter(|burst| burst.age == 0.0) {
        world.sparks.extend((0..SPARKS).map(|spark| {
            let scatter = |step: f32| ((burst.id % 997 * SPARKS + spark) as f32 * step).fract();
            let velocity =
                direction(scatter(0.618_034) * TAU) * (60.0 + 140.0 * scatter(0.754_878));
            Spark { position: burst.position, velocity, life: 0.3 + 0.6 * scatter(0.569_840) }
        }));
    }
    for spark in &mut world.sparks {
        spark.position += spark.velocity * dt;
        spark.life -= dt;
    }
    world.sparks.retain(|spark| spark.life > 0.0);
}

pub fn direction(angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle))
}

pub fn steer(ship: &mut Ship, input: &Input, dt: f32) {
    let (thrust, aim) = (input.thrust(), input.cursor - ship.body.position);
    ship.thrusting = thrust != Vec2::ZERO;
    ship.heading = libm::atan2f(aim.y, aim.x);
    ship.shield = (ship.shield - dt).max(0.0);
    ship.spread = ship.spread.saturating_add(input.wheel).clamp(0, 2 * NOTCH);
    approach(&mut ship.body, thrust * TOP_SPEED, 4.0 * dt);
    drift(&mut ship.body, dt);
    let mut ahead = ship.body.position;
    for point in &mut ship.wake {
        *point = wrapped(ahead + offset(ahead, *point) * libm::expf(-14.0 * dt));
        ahead = *point;
    }
}

pub fn move_enemies(world: &mut World, dt: f32) {
    for Enemy { body, kind, .. } in &mut world.enemies {
        match kind {
            Kind::Rock { radius, angle } => *angle = (*angle + 2400.0 / *radius * dt) % 360.0,
            Kind::Hunter => {
                let prey = offset(body.position, world.ship.body.position).normalize_or_zero();
                approach(body, prey * HUNTER_SPEED, dt);
            }
        }
        drift(body, dt);
    }
}

fn move_shots(world: &mut World, dt: f32) {
    for mut shot in std::mem::take(&mut world.shots) {
        // The whole path is tested: at 10 Hz a shot moves further in a tick than a rock is wide.
        let (start, path) = (shot.body.position, shot.body.velocity * dt);
        let hit = world.enemies.iter().position(|enemy| {
            let to_enemy = offset(start, enemy.body.position);
            let along = (to_enemy.dot(path) / path.length_squared()).clamp(0.0, 1.0);
            to_enemy.distance(path * along) < enemy.kind.radius() + 3.0
        });
        drift(&mut shot.body, dt);
        shot.life -= dt;
        match hit {
            Some(index) => destroy(world, index),
            None if shot.life > 0.0 => world.shots.push(shot),
            None => {}
        }
    }
}

fn fire(world: &mut World, input: &Input, dt: f32) {
    world.ship.reload -= dt;
    if input.fire().just_pressed() || (input.fire().is_down() && world.ship.reload <= 0.0) {
        let extra = world.ship.spread / NOTCH;
        world.ship.reload = 0.14 * (1 + extra) as f32;
        for barrel in -extra..=extra {
            let aim = direction(world.ship.heading + 0.12 * barrel as f32);
            let position = wrapped(world.ship.body.position + aim * SHIP_RADIUS);
            let body = Body { position, velocity: aim * SHOT_SPEED };
            let id = new_id(world);
            world.shots.push(Shot { id, body, life: 0.7 });
        }
    }
}

fn destroy(world: &mut World, index: usize) {
    let Enemy { body, kind, .. } = world.enemies.remove(index);
    burst(world, body.position);
    world.score += if kind == Kind::Hunter { 50 } else { 20 };
    if kind.radius() > 20.0 {
        for side in [-1.3, 1.3] {
            let body = Body { velocity: body.velocity.perp() * side, ..body };
            let id = new_id(world);
            world.enemies.push(Enemy { id, body, kind: Kind::Rock { radius: 15.0, angle: 0.0 } });
        }
    }
}

fn crash(world: &mut World) {
    let Ship { body, respawns, spread, shield, heading, .. } = world.ship;
    let touches = |enemy: &Enemy| {
        offset(body.position, enemy.body.position).length() < enemy.kind.radius() + SHIP_RADIUS
    };
    if shield == 0.0 && world.enemies.iter().any(touches) {
        burst(world, body.position);
        world.ship = Ship { respawns: respawns + 1, spread, heading, ..Ship::default() };
        world.score /= 2;
    }
}

fn spawn(world: &mut World) {
    if world.time < world.next_spawn || world.enemies.len() >= MOST_ENEMIES {
        return;
    }
    world.next_spawn = world.time + if world.enemies.len() < 5 { 0.3 } else { 1.2 };
    let id = new_id(world);
    // Multiples of an irrational number scatter evenly, with no generator to keep.
    let scatter = |irrational: f64| (f64::from(id) * irrational).fract() as f32;
    let away = direction(scatter(0.618_034) * TAU) * SIZE * 0.48;
    let position = wrapped(world.ship.body.position + away);
    let velocity = direction(scatter(0.754_878) * TAU) * (60.0 + 70.0 * scatter(0.569_840));
    let kind = if id % 4 == 3 { Kind::Hunter } else { Kind::Rock { radius: 28.0, angle: 0.0 } };
    world.enemies.push(Enemy { id, body: Body { position, velocity }, kind });
}

pub fn burst(world: &mut World, position: Vec2) {
    let id = new_id(world);
    world.bursts.push(Burst { id, position, age: 0.0 });
}

fn new_id(world: &mut World) -> u32 {
    world.next_id += 1;
    world.next_id
}

/// Eases the velocity toward `wanted`, by the same amount in a second at any tick rate.
fn approach(body: &mut Body, wanted: Vec2, eagerness: f32) {
    body.velocity = wanted + (body.velocity - wanted) * libm::expf(-eagerness);
}

fn drift(body: &mut Body, dt: f32) {
    body.position = wrapped(body.position + body.velocity * dt);
}

fn wrapped(position: Vec2) -> Vec2 {
    position.rem_euclid(SIZE)
}
