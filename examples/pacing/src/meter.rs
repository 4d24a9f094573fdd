//! Judder, drift and uneven frames, for a loop at 60 ticks a second.

use crate::Frame;
use fixed_loop::{Accumulator, Smoothing, TickRate};

/// These frames count for drift, but not for judder or evenness.
pub const WARM_UP: usize = 120;
const RATE: TickRate = TickRate::from_hz(60);
const KEPT_ERRORS: usize = 300;

/// All results are in milliseconds.
#[derive(Clone, Debug)]
pub struct Meter {
    accumulator: Accumulator,
    frames: usize,
    /// Since the last frame that was shown.
    unshown: Unshown,
    lead: f64,
    drift: f64,
    measured: u32,
    uneven: u32,
    squares: f64,
    first_errors: Vec<f64>,
}

#[derive(Clone, Debug, Default)]
struct Unshown {
    drawn: f64,
    ticks: u32,
    stalled: bool,
}

impl Meter {
    pub fn new(smoothing: Smoothing) -> Self {
        Self {
            accumulator: Accumulator::new(RATE).with_smoothing(smoothing),
            frames: 0,
            unshown: Unshown::default(),
            lead: 0.0,
            drift: 0.0,
            measured: 0,
            uneven: 0,
            squares: 0.0,
            first_errors: Vec::new(),
        }
    }

    pub fn of(smoothing: Smoothing, frames: impl IntoIterator<Item = Frame>) -> Self {
        let mut meter = Self::new(smoothing);
        frames.into_iter().for_each(|frame| meter.add(frame));
        meter
    }

    pub fn add(&mut self, frame @ Frame { elapsed, shown }: Frame) {
        let (before, due) = (self.accumulator.alpha(), self.accumulator.advance(elapsed));
        let ticks =
            f64::from(due.ticks()) + f64::from(self.accumulator.alpha()) - f64::from(before);
        let drawn = ticks * 1e3 / RATE.hz();
        self.lead += drawn - elapsed.saturating_sub(due.dropped()).as_secs_f64() * 1e3;
        self.drift = self.drift.max(self.lead.abs());
        self.frames += 1;

        self.unshown.drawn += drawn;
        self.unshown.ticks += due.ticks();
        self.unshown.stalled |= !due.dropped().is_zero();
        let Some(shown) = shown.map(|shown| shown.as_secs_f64()) else { return };
        let Unshown { drawn, ticks, stalled } = std::mem::take(&mut self.unshown);
        if self.frames > WARM_UP && !stalled && frame.shown != Some(Frame::UNKNOWN) {
            let error = drawn - shown * 1e3;
            self.measured += 1;
            self.squares += error * error;
            self.uneven += u32::from((f64::from(ticks) - shown * RATE.hz()).abs() > 0.9);
            self.first_errors.extend((self.first_errors.len() < KEPT_ERRORS).then_some(error));
        }
    }

    pub fn frames(&self) -> usize {
        self.frames
    }

    /// The RMS of how far drawn time moved, less how far the display's time did.
    pub fn judder(&self) -> f64 {
        (self.squares / f64::from(self.measured)).sqrt()
    }

    /// The largest gap between drawn time and the clock, less what stalls dropped.
    pub fn drift(&self) -> f64 {
        self.drift
    }

    /// The part of frames that ran a whole tick more or less than their time on screen called for.
    pub fn uneven(&self) -> f64 {
        f64::from(self.uneven) / f64::from(self.measured)
    }

    /// The error of each of the first frames after the warm-up.
    pub fn first_errors(&self) -> &[f64] {
        &self.first_errors
    }
}
