//! Merges the display's smoothed timestamps and the ticker's raw ones into one game time.
//!
//! Game time is the furthest that either has reached, so no stretch of it is counted twice.

use crate::time::FrameClock;
use core::time::Duration;

/// Smoothed time stays closer to the clock than this. A greater lag can only come from a stall.
const MOST_LAG: Duration = Duration::from_millis(20);
/// The lag shrinks by this part each frame.
const LAG_DECAY: u32 = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct GameClock {
    frames: FrameClock,
    /// The last frame's timestamp, smoothed.
    drawn: Duration,
    /// The latest timestamp from the ticker.
    woken: Duration,
    /// How far frames have lately been drawn behind the clock. The ticker stays that far behind
    /// too, or it would push game time past the next frame's, and that frame would judder.
    lag: Duration,
    game: FrameClock,
}

impl GameClock {
    /// Owes nothing for the time up to `now`.
    pub(super) fn skip_to(&mut self, now: Duration) {
        let skipped = self.frames.lap_at(now);
        self.drawn = self.drawn.saturating_add(skipped).max(now);
        self.game.lap_at(self.drawn);
    }

    /// Notes a frame, and returns its smoothed length.
    pub(super) fn frame(
        &mut self,
        now: Duration,
        smooth: impl FnOnce(Duration) -> Duration,
    ) -> Duration {
        let length = smooth(self.frames.lap_at(now));
        self.drawn = self.drawn.saturating_add(length);
        let behind = self.woken.max(now).saturating_sub(self.drawn);
        self.lag = behind.clamp(self.lag - self.lag / LAG_DECAY, MOST_LAG);
        length
    }

    /// Moves game time up to the last frame, and returns how far that was.
    pub(super) fn reach_frame(&mut self) -> Duration {
        self.game.lap_at(self.drawn)
    }

    /// Moves game time towards `now` by at most `most`, and returns how far that was.
    pub(super) fn approach(&mut self, now: Duration, most: Duration) -> Duration {
        self.game.lap_at(now.min(self.drawn).min(self.game.latest().saturating_add(most)))
    }

    /// Moves game time up to a wake-up of the ticker, and returns how far that was.
    pub(super) fn reach_ticker(&mut self, now: Duration, interpolating: bool) -> Duration {
        self.woken = self.woken.max(now);
        self.game.lap_at(now.saturating_sub(self.ticker_lag(interpolating)))
    }

    /// The timestamp at which the ticker would move game time by `step`.
    pub(super) fn deadline(&self, step: Duration, interpolating: bool) -> Duration {
        self.game.latest().saturating_add(step).saturating_add(self.ticker_lag(interpolating))
    }

    fn ticker_lag(&self, interpolating: bool) -> Duration {
        if interpolating { self.lag } else { Duration::ZERO }
    }
}
