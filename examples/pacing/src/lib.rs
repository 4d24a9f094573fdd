//! Frames from a simulated [`display`] or a real [`capture`], and a [`meter`] of how they are drawn.

pub mod capture;
pub mod display;
pub mod meter;
pub mod schedules;

use std::time::Duration;

/// The step from one frame to the next, as the game and the display each saw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// By the game's clock.
    pub elapsed: Duration,
    /// The time since the last frame that was shown, or `None` if this one never was.
    pub shown: Option<Duration>,
}

impl Frame {
    /// The `shown` of a frame that appeared, but no one knows after how long.
    pub const UNKNOWN: Duration = Duration::ZERO;
}
