//! An ECS isn't one value to copy. So each entity keeps its own previous tick, as a component, and
//! the loop keeps only the time.

use fixed_loop::{FixedLoop, Interpolate, TickRate, blend::Step};
use glam::{Vec2, vec2};
use hecs::{CommandBuffer, Component, Entity, World};
use std::time::Duration;

#[derive(Interpolate)]
struct Body {
    #[interpolate(teleport = 50.0)]
    position: Vec2,
    speed: Vec2,
}

struct Previous<C>(C);

/// Runs before each tick, for each component that blends.
fn remember<C: Component + Interpolate>(world: &mut World, commands: &mut CommandBuffer) {
    for (entity, now, previous) in world.query_mut::<(Entity, &C, Option<&mut Previous<C>>)>() {
        match previous {
            Some(previous) => now.snapshot_into(&mut previous.0),
            None => commands.insert_one(entity, Previous(now.snapshot())),
        }
    }
    commands.run_on(world);
}

/// What was spawned in the last tick has no previous value, and is drawn as it is.
fn drawn<C: Interpolate>(now: &C, previous: Option<&Previous<C>>, step: Step) -> C {
    previous.map_or_else(|| now.snapshot(), |previous| previous.0.interpolate_step(now, step))
}

fn main() {
    let (mut world, mut commands) = (World::new(), CommandBuffer::new());
    let mut game = FixedLoop::<()>::new(TickRate::from_hz(10), ());
    world.spawn((Body { position: Vec2::ZERO, speed: vec2(40.0, 0.0) },));

    for frame in 1..=12 {
        game.advance(Duration::from_millis(25), |(), tick| {
            remember::<Body>(&mut world, &mut commands);
            for body in world.query_mut::<&mut Body>() {
                body.position += body.speed * tick.dt();
            }
        });

        for (body, previous) in world.query_mut::<(&Body, Option<&Previous<Body>>)>() {
            let x = drawn(body, previous, game.step()).position.x;
            println!("frame {frame:2}: simulated {:4.1}, drawn {x:4.1}", body.position.x);
            assert_eq!(x, (frame - 4).max(0) as f32, "a unit a frame, a tick behind");
        }
    }
}
