//! Fades out the jump that a rollback makes.

use crate::blend::Step;
use crate::blend::offset::{Offset, blend};
use crate::interpolate::Interpolate;
use core::time::Duration;

/// With less than this left, it ends.
const LEAST_WEIGHT: f32 = 1e-3;

/// Draws a corrected state from where it was on screen, and fades to the truth.
///
/// It adds no lag to motion, and ends on the plain blend's exact bits. Cuts and teleports aren't
/// smoothed.
///
/// ```
/// use fixed_loop::net::Correction;
/// use std::time::Duration;
///
/// let half_life = Duration::from_millis(100);
/// let mut fade = Correction::new(half_life);
/// fade.record(&10.0, &18.0);
///
/// let mut drawn = 20.0; // The plain blend, a little later.
/// fade.apply(half_life, &mut drawn);
/// assert_eq!(drawn, 16.0);
/// ```
#[derive(Clone, Debug)]
pub struct Correction<S> {
    half_life: Duration,
    /// The error is `was` less `is`, at full size: shrinking it would leave whole numbers stuck.
    is: Option<S>,
    was: Option<S>,
    weight: f32,
    spare: Option<S>,
    offset: Offset<S>,
}

impl<S: Interpolate> Correction<S> {
    /// An error halves in that time. With zero, nothing is smoothed.
    #[must_use]
    pub fn new(half_life: Duration) -> Self {
        Self { half_life, is: None, was: None, weight: 0.0, spare: None, offset: Offset::new() }
    }

    /// Takes one moment's plain blend, before a rollback and after. Corrections add up.
    pub fn record(&mut self, was: &S, is: &S) {
        // Cuts and teleports are judged here, once.
        blend(is, was, Step::new(1.0).always_holding(), &mut self.spare);
        if let Some(mut shown) = self.spare.take() {
            self.apply(Duration::ZERO, &mut shown);
            self.spare = self.was.replace(shown);
        }
        match &mut self.is {
            Some(old) => is.snapshot_into(old),
            None => self.is = Some(is.snapshot()),
        }
        self.weight = if self.half_life.is_zero() { 0.0 } else { 1.0 };
    }

    /// Lets a frame's time pass, and moves the plain blend in `drawn` by what is left of the error.
    pub fn apply(&mut self, elapsed: Duration, drawn: &mut S) {
        self.decay(elapsed);
        if let (Some(is), Some(was), true) = (&self.is, &self.was, self.weight > 0.0) {
            self.offset.add_by(drawn, is, was, Step::in_offset(self.weight));
        }
    }

    /// Ends any correction, as for a new level.
    pub fn clear(&mut self) {
        self.weight = 0.0;
    }

    pub(super) fn decay(&mut self, elapsed: Duration) {
        if self.weight > 0.0 {
            self.weight *= libm::exp2f(-elapsed.div_duration_f32(self.half_life));
            if self.weight < LEAST_WEIGHT {
                self.clear();
            }
        }
    }
}
