//! Measuring frames.

use core::time::Duration;

#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
use std::time::Instant;
// The standard `Instant` traps in a browser.
#[cfg(all(feature = "web", target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

/// A stopwatch that gives the time from one frame to the next.
///
/// Use either [`lap`](Self::lap) or [`lap_at`](Self::lap_at) on one clock, not both.
///
/// ```
/// use fixed_loop::FrameClock;
/// use std::time::Duration;
///
/// let mut clock = FrameClock::new();
/// let laps = [1000, 995, 1010].map(|ms| clock.lap_at(Duration::from_millis(ms)).as_millis());
/// assert_eq!(laps, [0, 0, 10]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct FrameClock {
    latest: Option<Duration>,
    #[cfg(any(
        feature = "web",
        all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))
    ))]
    start: Option<Instant>,
}

impl FrameClock {
    /// A clock that starts at its first lap.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            latest: None,
            #[cfg(any(
                feature = "web",
                all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))
            ))]
            start: None,
        }
    }

    /// The time since the last lap, or zero the first time. In a browser it needs the `web` feature.
    #[cfg(any(
        feature = "web",
        all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))
    ))]
    pub fn lap(&mut self) -> Duration {
        let now = Instant::now();
        let start = *self.start.get_or_insert(now);
        self.lap_at(now.saturating_duration_since(start))
    }

    /// The same from your own timestamps. One that steps back gives zero, and the time that it
    /// repeats isn't counted again.
    #[inline]
    pub fn lap_at(&mut self, now: Duration) -> Duration {
        let latest = self.latest.unwrap_or(now);
        self.latest = Some(latest.max(now));
        now.saturating_sub(latest)
    }

    /// The latest timestamp so far.
    pub(crate) fn latest(&self) -> Duration {
        self.latest.unwrap_or_default()
    }
}
