//! Random events, frames, pauses, speeds and early exits, against a reference that only counts.

use fixed_loop::{Button, Buttons, DeltaSplit, FixedLoop, Smoothing, TickInput, TickRate};
use proptest::{prelude::*, sample::select};
use std::time::Duration;

#[derive(TickInput, Default, Debug)]
struct Input {
    button: Button,
    keys: Buttons<u8>,
    #[tick_input(delta)]
    motion: i64,
    #[tick_input(events)]
    events: Vec<i64>,
}

#[derive(Clone, Debug)]
enum Step {
    Press,
    Release,
    Move(i64),
    Frame {
        micros: u64,
        most_ticks: u32,
    },
    NextTick,
    Pause,
    Resume,
    Speed(f32),
    Rate(u32),
    TickOnce,
    TakeInput,
    Split(DeltaSplit),
    Smooth(Smoothing),
    Limit(u64),
    /// Whatever touches only the state.
    Edit,
}

fn step() -> impl Strategy<Value = Step> {
    use Step::*;
    let frame =
        (prop_oneof![0..8_000_u64, 0..60_000_u64, 0..900_000_u64], select(&[0, 1, 2, 99, 99][..]));
    prop_oneof![
        4 => select(&[Press, Release][..]),
        2 => (-50..50_i64).prop_map(Move),
        4 => frame.prop_map(|(micros, most_ticks)| Frame { micros, most_ticks }),
        3 => select(&[Pause, Resume, Resume, NextTick, TickOnce, TakeInput][..]),
        1 => select(&[Speed(0.0), Speed(0.3), Speed(1.0), Speed(4.0), Rate(10), Rate(144)][..]),
        2 => select(&[Split(DeltaSplit::Even), Split(DeltaSplit::ByTime), Edit][..]),
        1 => select(&[Smoothing::Off, Smoothing::Average(3), Smoothing::Adaptive][..]).prop_map(Smooth),
        1 => select(&[0, 40, 250, u64::MAX][..]).prop_map(Limit),
    ]
}

/// The sum of what one side saw, or should have.
#[derive(Default, Debug, PartialEq)]
struct Tally {
    down: bool,
    presses: u32,
    releases: u32,
    repeats: u32,
    motion: i64,
    events: Vec<i64>,
}

impl Tally {
    fn see(&mut self, input: &Input) {
        assert_eq!(input.button, input.keys.get(0));
        self.down = input.button.is_down();
        self.presses += input.button.presses();
        self.releases += input.button.releases();
        self.repeats += input.button.repeats();
        self.motion += input.motion;
        self.events.extend(&input.events);
    }

    fn expect(&mut self, step: &Step) {
        match *step {
            Step::Press if self.down => self.repeats += 1,
            Step::Press => (self.down, self.presses) = (true, self.presses + 1),
            Step::Release => self.hold(false),
            Step::Move(by) => {
                self.motion += by;
                self.events.push(by);
            }
            _ => {}
        }
    }

    fn hold(&mut self, down: bool) {
        self.releases += u32::from(self.down && !down);
        self.down = down;
    }
}

fn write(input: &mut Input, step: &Step) {
    match *step {
        Step::Press => (input.button.press(), input.keys.press(0)).0,
        Step::Release => (input.button.release(), input.keys.release(0)).0,
        Step::Move(by) => (input.motion += by, input.events.push(by)).0,
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, ..crate::seeded() })]

    #[test]
    fn nothing_is_lost_doubled_or_stuck(
        split in select(&[DeltaSplit::Even, DeltaSplit::ByTime][..]),
        steps in prop::collection::vec(step(), 0..80),
    ) {
        let mut game = FixedLoop::<(), Input>::new(TickRate::from_hz(60), ()).with_delta_split(split);
        let [mut ticks, mut frames, mut for_ticks, mut for_frames] = [(); 4].map(|()| Tally::default());
        let drain = Step::Frame { micros: 200_000, most_ticks: 99 };

        for step in steps.into_iter().chain([Step::Resume, Step::Speed(1.0), Step::Smooth(Smoothing::Off), Step::Limit(250), drain.clone(), drain]) {
            for_frames.expect(&step);
            if !game.is_paused() {
                for_ticks.expect(&step);
            } else if matches!(step, Step::Resume | Step::TickOnce | Step::TakeInput) {
                for_ticks.hold(for_frames.down);
            }
            match step {
                Step::Frame { micros, most_ticks } => {
                    // A frame is over only now: a late `next_tick` may have added to it.
                    frames.see(game.frame_input());
                    game.add_time(Duration::from_micros(micros));
                    for _ in 0..most_ticks {
                        let Some(((), tick)) = game.next_tick() else { break };
                        ticks.see(tick.input());
                    }
                }
                Step::NextTick => game.next_tick().into_iter().for_each(|((), tick)| ticks.see(tick.input())),
                Step::Pause => game.pause(),
                Step::Resume => game.resume(),
                Step::Speed(speed) => game.set_speed(speed),
                Step::Rate(hz) => game.set_rate(TickRate::from_hz(hz)),
                Step::TickOnce => game.tick_once(|(), tick| ticks.see(tick.input())),
                Step::TakeInput => ticks.see(&game.take_input()),
                Step::Split(split) => game.set_delta_split(split),
                Step::Smooth(smoothing) => game.set_smoothing(smoothing),
                Step::Limit(millis) => game.set_catch_up_limit(crate::ms(millis)),
                Step::Edit => {
                    let saved = game.checkpoint();
                    game.edit_both(|()| ());
                    game.cut();
                    game.restore(&saved);
                }
                _ => write(game.input_mut(), &step),
            }
        }
        prop_assert_eq!(ticks, for_ticks);
        prop_assert_eq!(frames, for_frames);
    }
}
