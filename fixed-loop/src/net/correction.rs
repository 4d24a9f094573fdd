//! Fades out the jump that a rollback makes.

use crate::interpolate::{Interpolate, Own};
use crate::rule::{Blend, Shift};
use alloc::vec::Vec;
use core::time::Duration;

/// An error with less than this share left is over.
const LEAST_WEIGHT: f32 = 1e-3;
/// Beyond so many errors, the two that have faded most alike become one.
const MOST_ERRORS: usize = 64;
/// How many ticks a second `teleport` allows for, where the tick rate isn't known.
const USUAL_HZ: f32 = 60.0;

/// Draws a corrected state from where it was on screen, and fades to the truth.
///
/// It adds no lag to motion, and ends on the plain blend's exact bits. Cuts and teleports aren't
/// smoothed, and one that comes while an error fades ends that error. Fields with `with`, `rule` or
/// a hand-written impl can't be offset, so they go straight to the truth.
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
    /// The plain blend when it was last seen. The offset to fade is each error's `before − after`.
    after: Option<S>,
    /// Oldest first. They are merged into one, except that merging would round an integer's error
    /// again and again, so that it never faded.
    errors: Vec<Error<S>>,
    /// Old states, for their memory.
    spares: Vec<S>,
}

#[derive(Clone, Debug)]
struct Error<S> {
    before: S,
    weight: f32,
}

impl<S: Interpolate> Correction<S> {
    /// An error halves in that time. With zero, nothing is smoothed.
    #[must_use]
    pub fn new(half_life: Duration) -> Self {
        Self { half_life, after: None, errors: Vec::new(), spares: Vec::new() }
    }

    /// Takes one moment's plain blend, before a rollback and after. Corrections add up.
    pub fn record(&mut self, before: &S, after: &S) {
        self.record_after_ticks(1, before, after);
    }

    /// Lets a frame's time pass, and moves the plain blend in `drawn` by what is left of the error.
    pub fn apply(&mut self, elapsed: Duration, drawn: &mut S) {
        self.decay(elapsed);
        self.apply_after_ticks(libm::roundf(elapsed.as_secs_f32() * USUAL_HZ) as u32, drawn);
    }

    /// Ends any correction, as for a new level.
    pub fn clear(&mut self) {
        self.spares.extend(self.errors.drain(..).map(|error| error.before));
    }

    /// `record`, when `before` is so many ticks later than the last state that it saw.
    pub(super) fn record_after_ticks(&mut self, ticks: u32, before: &S, after: &S) {
        if self.half_life.is_zero() {
            return;
        }
        self.follow(before, ticks);
        self.follow(after, 1);
        let mut merged = self.copy_of(after);
        Own.__shift(after, before, &mut merged, &mut Shift::new(1.0, 1, 1));

        let (mut trial, mut index) = (self.copy_of(after), 0);
        while let Some(error) = self.errors.get(index) {
            if error.add_to(&mut trial, after).has_rounded {
                index += 1;
            } else {
                error.add_to(&mut merged, after);
                self.spares.push(self.errors.remove(index).before);
            }
        }
        self.spares.push(trial);
        self.errors.push(Error { before: merged, weight: 1.0 });
        if self.errors.len() > MOST_ERRORS {
            self.join_closest(after);
        }
    }

    /// The newer takes the older's weight, so nothing is rounded.
    fn join_closest(&mut self, after: &S) {
        let gap = |newer: &usize| self.errors[*newer].weight - self.errors[*newer - 1].weight;
        let closest = (1..self.errors.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let Some(index) = closest else { return };
        let newer = Error { weight: 1.0, ..self.errors.remove(index) };
        newer.add_to(&mut self.errors[index - 1].before, after);
        self.spares.push(newer.before);
    }

    /// `apply`, when `drawn` is so many ticks later than the last state that it saw.
    pub(super) fn apply_after_ticks(&mut self, ticks: u32, drawn: &mut S) {
        if !self.errors.is_empty() {
            self.follow(drawn, ticks);
        }
        if let Some(after) = &self.after {
            self.errors.iter().for_each(|error| _ = error.add_to(drawn, after));
        }
    }

    pub(super) fn decay(&mut self, elapsed: Duration) {
        let share = libm::exp2f(-elapsed.div_duration_f32(self.half_life));
        self.errors.iter_mut().for_each(|error| error.weight *= share);
        let over = self.errors.iter().take_while(|error| error.weight < LEAST_WEIGHT).count();
        self.spares.extend(self.errors.drain(..over).map(|error| error.before));
    }

    /// Moves the errors along to a newer plain blend. What was cut or teleported on the way loses its error.
    fn follow(&mut self, plain: &S, ticks: u32) {
        let newer = self.copy_of(plain);
        let Some(older) = self.after.replace(newer) else { return };
        for index in 0..self.errors.len() {
            let mut before = self.copy_of(plain);
            let shift = &mut Shift::new(1.0, Shift::ANY_TICKS, ticks.max(1));
            Own.__shift(&older, &self.errors[index].before, &mut before, shift);
            self.spares.push(core::mem::replace(&mut self.errors[index].before, before));
        }
        self.spares.push(older);
    }

    fn copy_of(&mut self, state: &S) -> S {
        let Some(mut copy) = self.spares.pop() else { return state.snapshot() };
        state.snapshot_into(&mut copy);
        copy
    }
}

impl<S: Interpolate> Error<S> {
    /// Errors that have added up may be further than a teleport, so none is looked for.
    fn add_to(&self, value: &mut S, after: &S) -> Shift {
        let mut shift = Shift::new(self.weight, Shift::ANY_TICKS, Shift::ANY_TICKS);
        Own.__shift(after, &self.before, value, &mut shift);
        shift
    }
}
