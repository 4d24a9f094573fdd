//! How far a frame is between two ticks.

use bevy_time::{Fixed, Time};
use fixed_loop::{TickRate, blend::Step};
use std::time::Duration;

#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) step: Step,
    /// The alpha for what is extrapolated.
    pub(super) ahead: f32,
    /// How many ticks ran since the last picture.
    pub(super) ticks: u32,
    /// How many ticks further on this picture is than the last.
    pub(super) gain: f32,
}

/// Bevy's `overstep_fraction`, but for when the timestep changes between two ticks. That would take
/// it back, so the rest of the motion is spread over the rest of the time.
#[derive(Default)]
pub(super) struct Alpha {
    timestep: Duration,
    /// The overstep and the alpha of the last picture, and of the one before the timestep changed.
    last: (Duration, f32),
    anchor: (Duration, f32),
    ticks: u32,
}

impl Alpha {
    pub(super) fn count_tick(&mut self) {
        self.ticks = self.ticks.saturating_add(1);
    }

    pub(super) fn advance(&mut self, time: &Time<Fixed>) -> Progress {
        let (ticks, last_alpha) = (std::mem::take(&mut self.ticks), self.last.1);
        if ticks > 0 {
            (self.last, self.anchor) = Default::default();
        } else if time.timestep() != self.timestep {
            self.anchor = self.last;
        }
        self.timestep = time.timestep();

        let (overstep, (since, start)) = (time.overstep().max(self.last.0), self.anchor);
        let left = self.timestep.saturating_sub(since);
        // With no time left this is NaN or infinite, and `min` gives 1.
        let share = (overstep - since).div_duration_f32(left).min(1.0);
        let alpha = start + (1.0 - start) * share;
        self.last = (overstep, alpha);

        let rate = TickRate::try_from_period(time.delta());
        Progress {
            step: rate.map_or(Step::new(alpha), |rate| Step::new(alpha).over(rate, 1)),
            ahead: 1.0 + rate.map_or(alpha, |_| overstep.div_duration_f32(time.delta())),
            ticks,
            gain: ticks as f32 + alpha - last_alpha,
        }
    }
}
