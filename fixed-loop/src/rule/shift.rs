//! Shift: `value + weight × (to − from)`, with each number in its own space.

use super::{Numbers, Space, Step};
use crate::math::matrix::{self, Columns};
use crate::math::{Float, circle, direction, narrow, quaternion, scaled, widen};
use core::ops::RangeInclusive;

/// Rounding matters to an integer that moves by less than this.
const FEW_STEPS: u128 = 1 << 12;

/// The settings of one shift, and what it has done so far.
#[derive(Debug)]
pub struct Shift {
    weight: f32,
    /// How a teleport is judged between `from` and `to`, and between `from` and the value.
    steps: [Step; 2],
    /// Whether each number becomes that of `to`, in place of being moved.
    copies: bool,
    /// How many numbers it has changed.
    pub(crate) changes: usize,
    /// Whether it moved an integer by so little that the rounding matters.
    pub(crate) has_rounded: bool,
}

impl Shift {
    /// For two states that may be any distance apart without a teleport.
    pub(crate) const ANY_TICKS: u32 = u32::MAX;

    /// `to` and the value are so many ticks from `from`, as far as `teleport` is concerned.
    pub(crate) fn new(weight: f32, to_ticks: u32, value_ticks: u32) -> Self {
        let steps = [to_ticks, value_ticks].map(Step::spanning);
        Self { weight, steps, copies: false, changes: 0, has_rounded: false }
    }

    /// Gives the value the numbers of `to`, wherever it continues `from`, which is so many ticks older.
    #[cfg(feature = "net")]
    pub(crate) fn copying(value_ticks: u32) -> Self {
        Self { copies: true, ..Self::new(1.0, Self::ANY_TICKS, value_ticks) }
    }

    /// Whether anything is cut between the three, so that the value is to be left alone.
    #[inline]
    pub(crate) fn is_cut<T>(
        &self,
        [from, to, value]: [&T; 3],
        is_cut: impl Fn(&T, &T, Step) -> bool,
    ) -> bool {
        is_cut(from, to, self.steps[0]) || is_cut(from, value, self.steps[1])
    }

    /// Keeps the laws where they leave no choice. Elsewhere `shifted` gives the result, if there is one.
    #[inline]
    pub(crate) fn set<T: Copy + PartialEq>(
        &mut self,
        value: &mut T,
        [from, to]: [T; 2],
        shifted: impl FnOnce(&mut Self, T) -> Option<T>,
    ) {
        if !self.copies && (from == to || self.weight == 0.0 || !self.weight.is_finite()) {
            return;
        }
        let is_whole_way = self.copies || *value == from && self.weight == 1.0;
        if let Some(result) = if is_whole_way { Some(to) } else { shifted(self, *value) } {
            *value = result;
            self.changes += 1;
        }
    }
}

fn are_finite<F: Float>(numbers: &[F]) -> bool {
    numbers.iter().all(|x| x.is_finite())
}

impl Numbers for Shift {
    #[inline]
    fn float<F: Float>(&mut self, value: &mut F, ends @ [from, to]: [F; 2], space: Space) {
        self.set(value, ends, |shift, value| {
            let moved = value.into() + f64::from(shift.weight) * space.step(from.into(), to.into());
            let moved = match space {
                Space::Wrapped { start, end } if moved.is_finite() => {
                    circle::kept_inside(moved, [value; 2], F::of(start), F::of(end))
                }
                _ => F::of(moved),
            };
            moved.is_finite().then_some(moved)
        });
    }

    fn integer(
        &mut self,
        value: &mut u128,
        ends: [u128; 2],
        span: RangeInclusive<u128>,
        wraps: bool,
    ) {
        let (distance, goes_up) = circle::counted_step(ends, span.clone(), wraps);
        let (start, end) = span.into_inner();
        let steps = match self.weight.abs() {
            1.0 => distance,
            weight => libm::round(distance as f64 * f64::from(weight)) as u128,
        };
        let goes_up = goes_up == (self.weight > 0.0);
        self.has_rounded |= (1..FEW_STEPS).contains(&steps);
        self.set(value, ends, |_, value| match (wraps, goes_up) {
            _ if steps == 0 => None,
            (true, _) => {
                let place = circle::place_on(value, start, end);
                Some(start + circle::counted_round(place, steps, goes_up, end - start))
            }
            (false, true) => Some(value.saturating_add(steps).min(end)),
            (false, false) => Some(value.saturating_sub(steps)),
        });
    }

    fn direction<F: Float, const N: usize>(
        &mut self,
        value: &mut [F; N],
        ends @ [from, to]: [[F; N]; 2],
    ) {
        self.set(value, ends, |shift, value| {
            let turned = direction::shifted([value, from, to].map(widen), shift.weight.into());
            Some(narrow(turned)).filter(|turned| are_finite(turned))
        });
    }

    #[inline]
    fn quaternion<F: Float>(&mut self, value: &mut [F; 4], ends @ [from, to]: [[F; 4]; 2]) {
        self.set(value, ends, |shift, value| {
            let turn =
                scaled(quaternion::turn_between(widen(from), widen(to)), shift.weight.into());
            Some(quaternion::turned(value, turn)).filter(|turned| are_finite(turned))
        });
    }

    fn matrix<F: Float, const R: usize, const C: usize>(
        &mut self,
        value: &mut Columns<F, R, C>,
        ends @ [from, to]: [Columns<F, R, C>; 2],
    ) {
        self.set(value, ends, |shift, value| {
            let moved = matrix::shifted([value, from, to], shift.weight.into()).map(narrow);
            Some(moved).filter(|moved| are_finite(moved.as_flattened()))
        });
    }
}
