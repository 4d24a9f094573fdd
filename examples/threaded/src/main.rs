//! The simulation on its own thread, so that a slow draw never delays a tick.
//!
//! The threads share one mailbox, and hold its lock only to merge input or to swap a snapshot.

use fixed_loop::{Button, FixedLoop, FrameClock, Interpolate, TickInput, TickRate, Ticker};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

const RATE: TickRate = TickRate::from_hz(120);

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

/// The last two ticks, and when the later one was due.
#[derive(Default)]
struct Snapshot {
    previous: World,
    current: World,
    due: Option<Instant>,
}

#[derive(Default)]
struct Mailbox {
    input: Input,
    snapshot: Snapshot,
}

fn simulate(mailbox: Arc<Mutex<Mailbox>>) -> io::Result<Ticker> {
    let mut game = FixedLoop::<World, Input>::new(RATE, World::default());
    let (mut clock, mut spare) = (FrameClock::new(), Snapshot::default());
    // Half a tick ahead of the ticker, so that its jitter can't choose between no tick and two.
    game.add_time(RATE.period() / 2 + clock.lap());
    Ticker::spawn(RATE, move || {
        game.input_mut().accumulate(&mailbox.lock().unwrap().input.split(1));
        let now = Instant::now();
        game.advance(clock.lap(), |world, tick| {
            world.x += tick.input().mouse_x;
            world.jumps += tick.input().jump.presses();
            world.ticks += 1;
        });
        game.previous().snapshot_into(&mut spare.previous);
        game.current().snapshot_into(&mut spare.current);
        spare.due = Some(now - RATE.period().mul_f32(game.alpha()) + RATE.period() / 2);
        mem::swap(&mut spare, &mut mailbox.lock().unwrap().snapshot);
    })
}

/// Taps the button and moves the mouse in each of `frames` slow frames.
fn play(frames: u32, draw_time: Duration) -> io::Result<World> {
    let mailbox = Arc::new(Mutex::new(Mailbox::default()));
    let _simulation = simulate(Arc::clone(&mailbox))?;
    let (mut input, mut snapshot) = <(Input, Snapshot)>::default();
    for frame in 0.. {
        if frame < frames {
            input.jump.press();
            input.jump.release();
            input.mouse_x += 10.0;
        }
        let mut shared = mailbox.lock().unwrap();
        shared.input.accumulate(&input);
        if shared.snapshot.due > snapshot.due {
            mem::swap(&mut snapshot, &mut shared.snapshot);
        }
        drop(shared);
        input.clear();

        let age = snapshot.due.map_or(Duration::ZERO, |due| due.elapsed());
        let alpha = age.div_duration_f32(RATE.period()).min(1.0);
        let drawn = snapshot.previous.interpolate(&snapshot.current, alpha);
        println!("frame {frame:2}: {drawn:?}");
        if drawn.jumps >= frames || frame > frames + 100 {
            break;
        }
        thread::sleep(draw_time);
    }
    Ok(snapshot.current)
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
