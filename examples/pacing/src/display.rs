//! A seeded simulated display, and a game that reads the clock badly.

use crate::Frame;
use std::time::Duration;

/// Times are in milliseconds, and chances are for each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Display {
    pub hz: f64,
    /// The clock is read up to this much early or late, uniformly.
    pub error: f64,
    /// The clock counts in steps of this size, unless it is zero.
    pub clock_step: f64,
    /// The chance of a reading that is 7 ms late.
    pub late: f64,
    /// The chance of missing a refresh.
    pub dropped: f64,
    /// The chance of a stall of half a second or more.
    pub stalls: f64,
    /// Variable refresh, or vsync off: each frame is up to this part longer or shorter.
    pub variable: f64,
    /// At this frame, the window moves to a monitor of this rate.
    pub change: Option<(usize, f64)>,
}

impl Display {
    pub fn new(hz: f64, error: f64) -> Self {
        Self { hz, error, ..Self::default() }
    }

    /// Frames without end.
    pub fn frames(self, seed: u64) -> impl Iterator<Item = Frame> {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut refresh, mut last_reading) = (1000.0 + random.f64(), f64::MIN);
        let to_duration = |millis: f64| Duration::from_secs_f64(millis / 1e3);
        let frames = (0..).map(move |index| {
            let hz = self.change.filter(|(at, _)| index >= *at).map_or(self.hz, |(_, hz)| hz);
            let mut refreshes = 1.0 + self.variable * (2.0 * random.f64() - 1.0);
            refreshes += f64::from(random.f64() < self.dropped);
            if random.f64() < self.stalls {
                refreshes += (hz * (0.5 + random.f64())).ceil();
            }
            let shown = refreshes * 1e3 / hz;
            refresh += shown;

            let mut reading = refresh + self.error * (2.0 * random.f64() - 1.0);
            reading += 7.0 * f64::from(random.f64() < self.late);
            if self.clock_step > 0.0 {
                reading -= reading % self.clock_step;
            }
            reading = reading.max(last_reading);
            let elapsed = if index == 0 { 0.0 } else { reading - last_reading };
            last_reading = reading;
            Frame { elapsed: to_duration(elapsed), shown: Some(to_duration(shown)) }
        });
        frames.skip(1)
    }
}
