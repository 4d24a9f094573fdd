//! A seeded simulated display, and a game that reads the clock badly.

use crate::Frame;
use std::{f64::consts::TAU, time::Duration};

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
    /// Variable refresh, or vsync off: a frame is shown when it is finished, and its work takes up
    /// to this part more or less than `hz` says.
    pub variable: f64,
    /// With `variable`, the work also swells and shrinks by this part, every 1,000 frames.
    pub wave: f64,
    /// With `variable`, a frame waits to start until it keeps to so many a second.
    pub limit: Option<f64>,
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
        let (mut shown_at, mut start, mut last_reading) = (1000.0 + random.f64(), 0.0, f64::MIN);
        let to_duration = |millis: f64| Duration::from_secs_f64(millis / 1e3);
        let frames = (0..).map(move |index| {
            let hz = self.change.filter(|(at, _)| index >= *at).map_or(self.hz, |(_, hz)| hz);
            let mut refreshes = 1.0 + self.variable * (2.0 * random.f64() - 1.0);
            refreshes += self.wave * (index as f64 / 1000.0 * TAU).sin();
            refreshes += f64::from(random.f64() < self.dropped);
            if random.f64() < self.stalls {
                refreshes += (hz * (0.5 + random.f64())).ceil();
            }
            let (work, last_shown) = (refreshes * 1e3 / hz, shown_at);
            if self.variable > 0.0 {
                start = shown_at.max(start + self.limit.map_or(0.0, |fps| 1e3 / fps));
                shown_at = start + work;
            } else {
                shown_at += work;
                start = shown_at;
            }
            let shown = shown_at - last_shown;

            let mut reading = start + self.error * (2.0 * random.f64() - 1.0);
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
