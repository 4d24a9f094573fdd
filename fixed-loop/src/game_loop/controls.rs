//! The loop's settings, and its controls over time.

use super::FixedLoop;
use crate::input::{DeltaSplit, TickInput};
use crate::time::{Smoothing, TickRate};
use core::time::Duration;

/// # Settings
impl<S, I: TickInput> FixedLoop<S, I> {
    /// Sets the most game time that one frame may bring, as
    /// [`Accumulator::with_catch_up_limit`](crate::Accumulator::with_catch_up_limit) does.
    #[must_use]
    pub fn with_catch_up_limit(mut self, limit: Duration) -> Self {
        self.set_catch_up_limit(limit);
        self
    }

    /// [`with_catch_up_limit`](Self::with_catch_up_limit), at any time.
    pub fn set_catch_up_limit(&mut self, limit: Duration) {
        self.accumulator.set_catch_up_limit(limit);
    }

    /// Sets how frame times are smoothed. A game that draws to a display wants
    /// [`Smoothing::Adaptive`].
    #[must_use]
    pub fn with_smoothing(mut self, smoothing: Smoothing) -> Self {
        self.set_smoothing(smoothing);
        self
    }

    /// [`with_smoothing`](Self::with_smoothing), at any time.
    pub fn set_smoothing(&mut self, smoothing: Smoothing) {
        self.accumulator.set_smoothing(smoothing);
    }

    /// Sets how deltas are shared among ticks.
    #[must_use]
    pub fn with_delta_split(mut self, split: DeltaSplit) -> Self {
        self.set_delta_split(split);
        self
    }

    /// [`with_delta_split`](Self::with_delta_split), at any time. No waiting input is lost.
    pub fn set_delta_split(&mut self, split: DeltaSplit) {
        self.queue.set_delta_split(split);
    }

    /// Stops time, for a menu. Input then reaches only [`frame_input`](Self::frame_input).
    ///
    /// Afterwards the ticks see what is held, and a release for each button that was let go, but no
    /// press. So the click on "Resume" fires no gun that waits for a press; one that asks only
    /// `is_down` fires for as long as that click is held. To keep input waiting instead, set the
    /// speed to 0.
    ///
    /// ```
    /// # use fixed_loop::{Button, FixedLoop, TickRate};
    /// let mut game = FixedLoop::<(), Button>::new(TickRate::from_hz(60), ());
    /// game.pause();
    /// game.input_mut().press();
    /// game.resume();
    /// game.tick_once(|(), tick| assert!(tick.input().is_down() && !tick.input().just_pressed()));
    /// ```
    pub fn pause(&mut self) {
        if !self.is_paused() {
            self.inbox.collect(false, Some(&mut self.queue));
            self.accumulator.pause();
        }
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        if self.is_paused() {
            self.inbox.catch_up(true, &mut self.queue);
            self.accumulator.resume();
        }
    }
}

impl<S, I> FixedLoop<S, I> {
    /// Whether it is paused.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.accumulator.is_paused()
    }

    /// Sets how fast game time passes, as [`Accumulator::set_speed`](crate::Accumulator::set_speed)
    /// does. At 0, for hit-stop, input and any ticks that are owed wait until the speed is back.
    pub fn set_speed(&mut self, speed: f32) {
        self.accumulator.set_speed(speed);
    }

    /// How fast game time passes.
    #[must_use]
    pub fn speed(&self) -> f32 {
        self.accumulator.speed()
    }

    /// Changes the tick rate. Alpha stays where it is.
    pub fn set_rate(&mut self, rate: TickRate) {
        self.accumulator.set_rate(rate);
        self.dt = rate.dt();
    }

    /// The tick rate.
    #[must_use]
    pub fn rate(&self) -> TickRate {
        self.accumulator.rate()
    }

    /// The catch-up limit, as it was given.
    #[must_use]
    pub fn catch_up_limit(&self) -> Duration {
        self.accumulator.catch_up_limit()
    }

    /// How frame times are smoothed.
    #[must_use]
    pub fn smoothing(&self) -> Smoothing {
        self.accumulator.smoothing()
    }

    /// How deltas are shared among ticks.
    #[must_use]
    pub fn delta_split(&self) -> DeltaSplit {
        self.queue.delta_split()
    }

    /// Whether game time stands still, by a pause or at speed zero.
    pub(crate) fn is_stopped(&self) -> bool {
        self.accumulator.is_stopped()
    }
}
