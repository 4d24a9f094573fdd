//! The judder of a scheduled game on a simulated display.

use crate::{display::Display, meter::WARM_UP};
use fixed_loop::{FixedLoop, Game, Schedule, Scheduler, Smoothing, Tick, TickRate, View};
use std::time::Duration;

/// Its state is the game time in seconds.
struct Stopwatch {
    drawn: f64,
}

impl Game for Stopwatch {
    type State = f64;
    type Input = ();

    fn tick(&mut self, time: &mut f64, tick: &Tick<f64>) {
        *time += f64::from(tick.dt());
    }

    fn draw(&mut self, time: &f64, _: &View<f64>) {
        self.drawn = *time;
    }
}

/// In milliseconds, over 10,000 frames, with `Smoothing::Adaptive` and a ticker up to 1 ms late.
pub fn judder(display: Display, hz: u32, schedule: Schedule, interpolation: Option<bool>) -> f64 {
    const FRAMES: usize = 10_000;
    let fixed_loop = FixedLoop::new(TickRate::from_hz(hz), 0.0).with_smoothing(Smoothing::Adaptive);
    let mut scheduler = Scheduler::new(fixed_loop, Stopwatch { drawn: 0.0 });
    scheduler.set_schedule(schedule);
    scheduler.set_interpolation(interpolation);

    let mut random = fastrand::Rng::with_seed(1);
    let (mut now, mut wake, mut squares) = (Duration::ZERO, Duration::ZERO, 0.0);
    for (index, frame) in display.frames(1).take(WARM_UP + FRAMES).enumerate() {
        now += frame.elapsed;
        while wake <= now {
            scheduler.on_ticker(wake);
            wake += scheduler.until_next_tick(wake) + Duration::from_micros(random.u64(1..1000));
        }
        let before = scheduler.game().drawn;
        scheduler.on_frame(now);
        if let Some(shown) = frame.shown.filter(|_| index >= WARM_UP) {
            squares += (scheduler.game().drawn - before - shown.as_secs_f64()).powi(2);
        }
    }
    (squares / FRAMES as f64).sqrt() * 1e3
}
