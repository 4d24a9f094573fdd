//! The loop's own cost: 144 frames a second, 60 ticks, and a game that only counts.

use crate::race::Races;
use bevy_time::{Fixed, Real, Time, Virtual};
use fixed_loop::{FixedLoop, FrameClock, Smoothing, TickRate};
use game_loop::GameLoop;
use std::{hint::black_box, time::Duration};

const FRAME: Duration = Duration::from_nanos(6_944_444);

struct Loops {
    ours: FixedLoop<u64>,
    clock: FrameClock,
    random: fastrand::Rng,
    bevy: Bevy,
    game_loop: GameLoop<u64, game_loop::Time, ()>,
}

/// The clocks that Bevy's time systems keep, without the ECS that runs them.
#[derive(Default)]
struct Bevy {
    real: Time<Real>,
    scaled: Time<Virtual>,
    fixed: Time<Fixed>,
    current: Time,
    count: u64,
}

impl Bevy {
    fn frame(&mut self, elapsed: Duration) {
        self.real.update_with_duration(elapsed);
        bevy_time::update_virtual_time(&mut self.current, &mut self.scaled, &self.real);
        // `expend` is private, so these are its steps.
        self.fixed.accumulate_overstep(self.scaled.delta());
        while self.fixed.overstep() >= self.fixed.timestep() {
            let step = self.fixed.timestep();
            self.fixed.discard_overstep(step);
            self.fixed.advance_by(step);
            self.current = self.fixed.as_generic();
            self.count += 1;
        }
        self.current = self.scaled.as_generic();
        black_box(self.fixed.overstep_fraction());
    }
}

impl Loops {
    fn new(smoothing: Smoothing) -> Self {
        Self {
            ours: FixedLoop::new(TickRate::from_hz(60), 0).with_smoothing(smoothing),
            clock: FrameClock::new(),
            random: fastrand::Rng::with_seed(1),
            bevy: Bevy { fixed: Time::from_hz(60.0), ..Bevy::default() },
            game_loop: GameLoop::new(0, 60, 0.25, ()),
        }
    }

    fn uneven_frame(&mut self) -> Duration {
        Duration::from_nanos(self.random.u64(5_000_000..9_000_000))
    }

    fn our_frame(&mut self, elapsed: Duration) {
        self.ours.advance(elapsed, |count, _| *count += 1);
        black_box(self.ours.alpha());
    }
}

pub fn loops(races: &mut Races) {
    for (work, smoothing) in
        [("a frame", Smoothing::Off), ("a frame, with Adaptive", Smoothing::Adaptive)]
    {
        races.run_on::<Loops>(
            work,
            1,
            |_| Loops::new(smoothing),
            &[
                ("FixedLoop", |loops| loops.our_frame(black_box(FRAME))),
                ("bevy_time", |loops| loops.bevy.frame(black_box(FRAME))),
            ],
        );
    }
    races.run_on::<Loops>(
        "a frame, with Adaptive searching for a grid",
        1,
        |_| Loops::new(Smoothing::Adaptive),
        &[
            ("FixedLoop", |loops| {
                let elapsed = loops.uneven_frame();
                loops.our_frame(elapsed);
            }),
            ("bevy_time", |loops| {
                let elapsed = loops.uneven_frame();
                loops.bevy.frame(elapsed);
            }),
        ],
    );
    // game-loop can't be given the time, so here both read the clock, and few frames bring a tick.
    races.run_on::<Loops>(
        "a frame, reading the clock",
        1,
        |_| Loops::new(Smoothing::Off),
        &[
            ("FixedLoop", |loops| {
                let elapsed = loops.clock.lap();
                loops.our_frame(elapsed);
            }),
            ("game-loop", |loops| {
                loops.game_loop.next_frame(
                    |game| game.game += 1,
                    |game| _ = black_box(game.blending_factor()),
                );
            }),
        ],
    );
}
