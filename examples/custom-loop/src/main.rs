//! The whole loop by hand, on the derived `accumulate`, `split`, `clear` and `interpolate`.

use fixed_loop::{Accumulator, Interpolate, TickInput, TickRate};
use glam::{Vec2, vec2};
use std::time::Duration;

const DOWN: u8 = 1;
const CHANGED: u8 = 2;
const REPEATED: u8 = 4;
const CHANGED_SEVERAL_TIMES: u8 = 8;
const JUMP: usize = 0;

#[derive(TickInput, Default)]
struct Input {
    #[tick_input(held)]
    cursor: Vec2,
    #[tick_input(delta)]
    cursor_delta: Vec2,
    #[tick_input(delta)]
    scroll: i32,
    #[tick_input(flags(keep = DOWN))]
    keys: [u8; 32],
    #[tick_input(flags(keep = DOWN))]
    mouse_buttons: [u8; 3],
}

#[derive(Interpolate, Default, Debug, PartialEq)]
struct State {
    position: Vec2,
    zoom: i32,
    jumps: u32,
}

fn run(fps: u32) -> State {
    let mut time = Accumulator::new(TickRate::from_hz(60));
    let (mut previous, mut current) = (State::default(), State::default());
    let (mut frame_input, mut waiting) = (Input::default(), Input::default());

    for frame in 0..2 * fps {
        poll(&mut frame_input, frame, fps);
        waiting.accumulate(&frame_input);
        frame_input.clear();

        let due = time.advance(Duration::from_secs(1) / fps);
        for ticks_left in (1..=due.ticks()).rev() {
            current.snapshot_into(&mut previous);
            tick(&mut current, &waiting.split(ticks_left));
        }

        let drawn = previous.interpolate(&current, time.alpha());
        if frame == fps / 2 {
            println!("{fps:3} fps, half-way: drawn at {:.1}", drawn.position);
        }
    }
    current
}

fn tick(state: &mut State, input: &Input) {
    state.position += input.cursor_delta;
    state.zoom += input.scroll;
    let key = input.keys[JUMP];
    let went_down = key & (DOWN | CHANGED) == DOWN | CHANGED || key & CHANGED_SEVERAL_TIMES != 0;
    state.jumps += u32::from(went_down);
}

/// Stands in for a window: a second of movement, a long hold, and a tap within one frame.
fn poll(input: &mut Input, frame: u32, fps: u32) {
    if frame < fps {
        input.cursor_delta = vec2(720.0, 360.0) / fps as f32;
        input.cursor += input.cursor_delta;
    }
    match frame {
        0 => (input.keys[JUMP], input.scroll) = (DOWN | CHANGED, 7),
        _ if frame == fps / 3 => input.keys[JUMP] |= REPEATED,
        _ if frame == fps / 2 => input.keys[JUMP] = CHANGED,
        _ if frame == fps => input.keys[JUMP] = CHANGED | CHANGED_SEVERAL_TIMES,
        _ => {}
    }
}

fn main() {
    for fps in [30, 60, 144, 240] {
        println!("         the end: {:?}", run(fps));
    }
}

#[test]
fn every_frame_rate_ends_in_the_same_state() {
    for fps in [30, 60, 144, 240] {
        assert_eq!(run(fps), State { position: vec2(720.0, 360.0), zoom: 7, jumps: 2 });
    }
}
