//! The loop's settings, and its controls over time.

use super::{DeltaSplit, FixedLoop};
use crate::input::TickInput;
use crate::time::{Smoothing, TickRate};
use core::time::Duration;

/// # Settings
impl<S, I: TickInput> FixedLoop<S, I> {
    /// Sets the most game time that one frame may bring, as
    /// [`Accumulator::with_catch_up_limit`](crate::Accumulator::with_catch_up_limit) does.
    #[must_use]
    pub fn with_catch_up_limit(self, limit: Duration) -> Self {
        Self { accumulator: self.accumulator.with_catch_up_limit(limit), ..self }
    }

    /// Sets how frame times are smoothed. A game that draws to a display wants
    /// [`Smoothing::Adaptive`].
    #[must_use]
    pub fn with_smoothing(self, smoothing: Smoothing) -> Self {
        Self { accumulator: self.accumulator.with_smoothing(smoothing), ..self }
    }

    /// Sets how deltas are shared among ticks.
    #[must_use]
    pub fn with_delta_split(mut self, split: DeltaSplit) -> Self {
        self.queue.set_split(split);
        self
    }

    /// Stops time, for a menu. Input then reaches only [`frame_input`](Self::frame_input).
    ///
    /// Afterwards the ticks see what is held, and a release for each button that was let go, but no
    /// press: the click on "Resume" fires no gun. To keep input waiting instead, set the speed to 0.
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
            self.queue.collect_for_next_frame(false);
            self.accumulator.pause();
        }
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        if self.is_paused() {
            self.queue.collect_for_ticks(true);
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
    /// does. At 0, for hit-stop, input waits for the next tick.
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
        self.queue.split()
    }

    /// Whether game time stands still, by a pause or at speed zero.
    pub(crate) fn is_stopped(&self) -> bool {
        self.accumulator.is_stopped()
    }

    /// The time to draw for a frame, for a caller that adds time on other wake-ups too.
    pub(crate) fn smooth(&mut self, elapsed: Duration) -> Duration {
        self.accumulator.smooth(elapsed)
    }
}
