//! The scheduler's settings, and the way to its parts.

use super::{Game, Schedule, Scheduler, settle::Settle};
use crate::game_loop::FixedLoop;
use core::{fmt, time::Duration};

impl<G: Game> Scheduler<G> {
    /// The schedule in force, which is never `Auto`. `None` while settling.
    #[must_use]
    pub fn schedule(&self) -> Option<Schedule> {
        // Slow motion slows the ticks, and logic that was joined to them would starve.
        let speed = f64::from(self.fixed_loop.speed());
        let slowing = if speed > 0.0 { speed.min(1.0) } else { 1.0 };
        self.settle.is_none().then(|| self.requested.resolve(self.ticks_per_frame() * slowing))
    }

    /// Chooses the schedule, at any time. No tick and no input is lost or repeated.
    pub fn set_schedule(&mut self, schedule: Schedule) {
        self.requested = schedule;
    }

    /// The schedule as it was set, which may be `Auto`.
    #[must_use]
    pub fn requested_schedule(&self) -> Schedule {
        self.requested
    }

    /// Whether `draw` gets a blend, not the latest tick.
    #[must_use]
    pub fn interpolation(&self) -> bool {
        self.interpolation.unwrap_or_else(|| match self.requested {
            Schedule::Auto => !self.cadence.is_even(self.ticks_per_frame()),
            Schedule::Joined => false,
            Schedule::Frame | Schedule::Split => true,
        })
    }

    /// Turns interpolation on or off, at any time. `None` leaves it to the schedule again.
    pub fn set_interpolation(&mut self, on: impl Into<Option<bool>>) {
        self.interpolation = on.into();
    }

    /// Interpolation as it was set: `None` if it is left to the schedule.
    #[must_use]
    pub fn requested_interpolation(&self) -> Option<bool> {
        self.interpolation
    }

    /// Measures the display again over the next six frames: for a new monitor, or after a level load.
    pub fn resettle(&mut self) {
        self.settle = Some(Settle::default());
    }

    /// The display's frames per second, as last measured.
    #[must_use]
    pub fn display_hz(&self) -> Option<f64> {
        self.display_interval.map(f64::recip)
    }

    /// Whether the game called [`exit`](crate::Frame::exit). Wake-ups then do nothing.
    #[must_use]
    pub fn has_exited(&self) -> bool {
        self.exited
    }

    /// All the game time that the catch-up limit has cut off. The game is that much behind the clock.
    #[must_use]
    pub fn dropped(&self) -> Duration {
        self.dropped
    }

    /// Where to write each event, once.
    #[must_use]
    pub fn input_mut(&mut self) -> &mut G::Input {
        self.fixed_loop.input_mut()
    }

    /// The game.
    #[must_use]
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, to change.
    #[must_use]
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// The loop.
    #[must_use]
    pub fn fixed_loop(&self) -> &FixedLoop<G::State, G::Input> {
        &self.fixed_loop
    }

    /// The loop, to pause it or change its rate. Leave adding time to the scheduler.
    #[must_use]
    pub fn fixed_loop_mut(&mut self) -> &mut FixedLoop<G::State, G::Input> {
        &mut self.fixed_loop
    }

    /// Ends the scheduler, and gives back what [`new`](Self::new) was given.
    #[must_use]
    pub fn into_parts(self) -> (FixedLoop<G::State, G::Input>, G) {
        (self.fixed_loop, self.game)
    }

    fn ticks_per_frame(&self) -> f64 {
        self.display_interval.unwrap_or(0.0) * self.fixed_loop.rate().hz()
    }
}

impl<G: Game> fmt::Debug for Scheduler<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scheduler")
            .field("schedule", &self.schedule())
            .field("interpolation", &self.interpolation())
            .field("display_hz", &self.display_hz())
            .field("rate", &self.fixed_loop.rate())
            .field("tick_index", &self.fixed_loop.tick_index())
            .finish_non_exhaustive()
    }
}
