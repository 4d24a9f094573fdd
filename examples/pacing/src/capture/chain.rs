//! Turns one swap chain's presents into frames.
//!
//! A game reads its clock when a frame starts, so a frame's step is from the start of the one
//! before. Timed by its end, it would agree with the display by construction.

use crate::Frame;
use std::time::Duration;

/// In milliseconds. FrameView writes a small negative time as about 2⁶⁴ tenths of a microsecond.
const LONGEST: f64 = 3.6e6;

/// One row. All times are in milliseconds.
pub(super) struct Present {
    pub(super) clock: Clock,
    pub(super) screen: Screen,
    /// Whether it says how long it took to appear.
    pub(super) has_latency: bool,
    /// The step by the game's own account, which few games give.
    pub(super) since_simulation: Option<f64>,
    /// Made by the driver, and so no frame of the game's.
    pub(super) is_generated: bool,
}

pub(super) enum Clock {
    UntilNextStart(Option<f64>),
    /// The next frame starts when this one's call to present returns.
    Presents {
        since_last: Option<f64>,
        inside: Option<f64>,
    },
}

pub(super) enum Screen {
    Never,
    /// It appeared so long after the last that did.
    After(f64),
    /// It stayed so long.
    For(f64),
}

#[derive(Default)]
pub(super) struct Chain {
    /// From the last frame's start to the next one's. It is NaN where the file didn't say.
    step: Option<f64>,
    last_inside: Option<f64>,
    /// Since one of the game's frames appeared, if nothing was left out meanwhile.
    on_screen: Option<f64>,
    /// Whether the tool gives latencies at all.
    has_latencies: bool,
    pub(super) left_out: usize,
}

impl Chain {
    /// The first present ends no step, so it gives no frame.
    pub(super) fn add(&mut self, mut present: Present) -> Option<Frame> {
        // Some tools give a display change even for a frame that never appeared.
        self.has_latencies |= present.has_latency;
        if self.has_latencies && !present.has_latency {
            present.screen = Screen::Never;
        }
        let (before, after) = match present.screen {
            Screen::Never => (0.0, 0.0),
            Screen::After(millis) => (millis, 0.0),
            Screen::For(millis) => (0.0, millis),
        };
        self.on_screen = self.on_screen.map(|millis| millis + before);
        if present.is_generated {
            self.on_screen = self.on_screen.map(|millis| millis + after);
            return None;
        }
        let next_step = self.next_step(present.clock).unwrap_or(f64::NAN);
        let step =
            self.step.replace(next_step).map(|step| present.since_simulation.unwrap_or(step));
        let elapsed = step.and_then(possible);
        if elapsed.is_none() {
            self.left_out += usize::from(step.is_some());
            self.on_screen = None;
        }
        let shown = (!matches!(present.screen, Screen::Never)).then(|| {
            let since = self.on_screen.replace(after).map(possible);
            self.left_out += usize::from(since == Some(None));
            since.flatten().unwrap_or(Frame::UNKNOWN)
        });
        Some(Frame { elapsed: elapsed?, shown })
    }

    fn next_step(&mut self, clock: Clock) -> Option<f64> {
        match clock {
            Clock::UntilNextStart(millis) => millis,
            Clock::Presents { since_last, inside } => {
                let inside = inside.unwrap_or(0.0);
                let last_inside = self.last_inside.replace(inside).unwrap_or(inside);
                Some(since_last? + inside - last_inside)
            }
        }
    }
}

fn possible(millis: f64) -> Option<Duration> {
    (0.0..LONGEST).contains(&millis).then(|| Duration::from_nanos((millis * 1e6).round() as u64))
}
