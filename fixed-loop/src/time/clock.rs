//! Measuring frames.

use core::time::Duration;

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
}

impl FrameClock {
    /// A clock that starts at its first lap.
    #[must_use]
    pub const fn new() -> Self {
        Self { latest: None }
    }

    /// The time since the last lap, or zero the first time. In a browser it needs the `web` feature.
    #[cfg(any(
        feature = "web",
        all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))
    ))]
    pub fn lap(&mut self) -> Duration {
        #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
        use std::time::Instant;
        // The standard `Instant` panics in a browser.
        #[cfg(all(target_family = "wasm", target_os = "unknown"))]
        use web_time::Instant;

        static EPOCH: std::sync::OnceLock<Instant> = std::sync::OnceLock::new();
        self.lap_at(EPOCH.get_or_init(Instant::now).elapsed())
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
