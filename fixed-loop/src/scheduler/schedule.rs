//! The schedules, and how `Auto` chooses among them.

/// Which wake-up runs which callback of a [`Game`](crate::Game).
///
/// | | `tick` | `update` | `draw` |
/// |---|---|---|---|
/// | `Frame` | on the display | on the display | interpolated |
/// | `Joined` | on the ticker | after each tick | the latest tick |
/// | `Split` | on the ticker | on the display | interpolated |
///
/// [`set_interpolation`](crate::Scheduler::set_interpolation) overrules the last column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Schedule {
    /// `Split` if the display is over 5% faster than the ticks, as it may be in slow motion, else
    /// `Joined`. It draws the latest tick only for as long as every frame brings the same number of
    /// ticks. Otherwise that would judder, so it turns interpolation on.
    #[default]
    Auto,
    /// Everything runs on the display, so no ticker is needed. Ticks may come in bursts.
    Frame,
    /// Logic runs with the physics, evenly spaced.
    Joined,
    /// Logic runs with the drawing, for a display that is faster than the physics.
    Split,
}

/// How much faster than the ticks a display must be for logic to follow it.
const FASTER: f64 = 1.05;

impl Schedule {
    pub(super) fn resolve(self, ticks_per_frame: f64) -> Self {
        match self {
            Self::Auto if ticks_per_frame * FASTER < 1.0 => Self::Split,
            Self::Auto => Self::Joined,
            chosen => chosen,
        }
    }
}
