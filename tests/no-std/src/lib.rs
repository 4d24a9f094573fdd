//! CI builds this crate alone, where no other member can turn `std` on for it.

#![no_std]

use core::time::Duration;
use fixed_loop::{Button, FixedLoop, Interpolate, Smoothing, TickInput, TickRate};
use glam::{Quat, Vec2};

#[derive(Interpolate, Default)]
pub struct World {
    #[interpolate(wrap = 0.0..240.0)]
    pub position: Vec2,
    pub spin: Quat,
    pub jumps: u32,
}

#[derive(TickInput, Default)]
pub struct Input {
    pub jump: Button,
    #[tick_input(delta)]
    pub stick: Vec2,
}

pub fn start() -> FixedLoop<World, Input> {
    FixedLoop::new(TickRate::from_hz(50), World::default()).with_smoothing(Smoothing::Adaptive)
}

pub fn frame(game: &mut FixedLoop<World, Input>, elapsed: Duration) -> World {
    game.advance(elapsed, |world, tick| {
        world.position += tick.input().stick;
        world.jumps += tick.input().jump.presses();
    });
    game.interpolated()
}

#[test]
fn a_frame_runs() {
    let mut game = start();
    game.input_mut().jump.press();
    game.input_mut().stick.x = 8.0;
    let drawn = frame(&mut game, Duration::from_millis(30));
    assert_eq!((drawn.position.x, drawn.jumps), (4.0, 1));
}
