//! Crates on a ledge, and balls to knock them off. Lengths are in metres, and y points down.

use fixed_loop::{Button, Interpolate, TickInput};
use macroquad::math::Vec2;
use rapier2d::prelude::*;

pub const SIZE: Vector = Vector::new(16.0, 10.0);
pub const HAND: Vector = Vector::new(1.5, 7.5);
pub const LEDGE: Vector = Vector::new(11.5, 8.5);
pub const LEDGE_HALF: Vector = Vector::new(2.2, 0.2);
pub const CRATE_HALF: f32 = 0.4;
pub const BALL_RADIUS: f32 = 0.3;
const ROWS: u8 = 5;
const THROW_SPEED: f32 = 18.0;

#[derive(TickInput, Default)]
pub struct Input {
    pub throw: Button,
    #[tick_input(held)]
    pub aim: Vec2,
}

#[derive(Interpolate, Default)]
pub struct World {
    /// Large, not `Clone`, and of no use in drawing, so it is never copied.
    #[interpolate(omit)]
    physics: PhysicsWorld,
    pub bodies: Vec<Body>,
    pub throws: u32,
    pub toppled: u32,
}

/// What is drawn of a rigid body.
#[derive(Interpolate)]
pub struct Body {
    #[interpolate(key)]
    handle: RigidBodyHandle,
    pub pose: Pose,
    pub is_crate: bool,
}

impl World {
    pub fn new() -> Self {
        let mut world = Self::default();
        world.physics.gravity = Vector::new(0.0, 9.81);
        let ledge = ColliderBuilder::cuboid(LEDGE_HALF.x, LEDGE_HALF.y);
        world.physics.insert(RigidBodyBuilder::fixed().translation(LEDGE), ledge);
        world
    }

    pub fn tick(&mut self, input: &Input, dt: f32) {
        if !self.bodies.iter().any(|body| body.is_crate) {
            self.stack_crates();
        }
        let direction = (Vector::from(input.aim.to_array()) - HAND).normalize_or(Vector::X);
        for _ in 0..input.throw.presses() {
            self.throws += 1;
            self.add(HAND, direction * THROW_SPEED, false);
        }

        self.physics.integration_parameters.dt = dt;
        self.physics.step();
        self.bodies.retain_mut(|body| {
            body.pose = *self.physics.bodies[body.handle].position();
            let has_fallen = body.pose.translation.y > SIZE.y + 1.0;
            if has_fallen {
                self.toppled += u32::from(body.is_crate);
                self.physics.remove_body(body.handle);
            }
            !has_fallen
        });
    }

    fn stack_crates(&mut self) {
        for row in 0..ROWS {
            for column in 0..=row {
                let place = Vector::new(
                    f32::from(2 * column) - f32::from(row),
                    f32::from(2 * (ROWS - row)),
                );
                self.add(LEDGE - place * CRATE_HALF * 1.05, Vector::ZERO, true);
            }
        }
    }

    fn add(&mut self, position: Vector, velocity: Vector, is_crate: bool) {
        let collider = if is_crate {
            ColliderBuilder::cuboid(CRATE_HALF, CRATE_HALF)
        } else {
            ColliderBuilder::ball(BALL_RADIUS).density(8.0)
        };
        let body = RigidBodyBuilder::dynamic().translation(position).linvel(velocity);
        let (handle, _) = self.physics.insert(body.ccd_enabled(!is_crate), collider);
        self.bodies.push(Body { handle, pose: Pose::from_translation(position), is_crate });
    }
}
