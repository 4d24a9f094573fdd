//! The simulation on its own thread, so that a slow draw never delays a tick.

use fixed_loop::{Button, FixedLoop, Interpolate, ThreadedLoop, TickInput, TickRate};
use std::time::{Duration, Instant};
use std::{io, thread};

#[derive(Interpolate, Default, Debug)]
struct World {
    x: f32,
    jumps: u32,
    ticks: u32,
}

#[derive(TickInput, Default)]
struct Input {
    jump: Button,
    #[tick_input(delta)]
    mouse_x: f32,
}

/// Taps the button and moves the mouse in each of `frames` slow frames.
fn play(frames: u32, draw_time: Duration) -> io::Result<World> {
    let game = FixedLoop::<World, Input>::new(TickRate::from_hz(120), World::default());
    let mut game = ThreadedLoop::spawn(game, |world, tick| {
        world.x += tick.input().mouse_x;
        world.jumps += tick.input().jump.presses();
        world.ticks += 1;
    })?;
    let mut drawn = World::default();
    for frame in 0..frames {
        let input = game.input_mut();
        input.jump.press();
        input.jump.release();
        input.mouse_x += 10.0;

        game.advance();
        game.interpolate_into(&mut drawn);
        println!("frame {frame:2}: {drawn:?}");
        thread::sleep(draw_time);
    }
    Ok(game.stop().into_current())
}

fn main() -> io::Result<()> {
    let start = Instant::now();
    let World { ticks, jumps, .. } = play(20, Duration::from_millis(100))?;
    let rate = f64::from(ticks) / start.elapsed().as_secs_f64();
    println!("Drawing took 100 ms a frame. Ticks ran at {rate:.0} Hz and saw {jumps} of 20 taps.");
    Ok(())
}

#[test]
fn ticks_go_on_during_a_draw_longer_than_the_catch_up_limit() {
    let world = play(2, Duration::from_millis(500)).unwrap();
    assert_eq!((world.jumps, world.x.round()), (2, 20.0));
    assert!(world.ticks > 80, "{world:?}");
}
