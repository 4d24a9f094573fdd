//! What a write from outside the ticks means.

use super::alpha::Progress;
use super::movers::Blendable;
use super::transform::writes as transform;
use bevy_transform::components::Transform;
use fixed_loop::{Interpolate, plugin::Offset};
use std::{any::Any, ops::RangeInclusive};

/// Which writes undid the ticks' motion, as a clamp does. All others are motion of their own.
#[derive(Clone)]
pub(super) struct Undoing {
    /// How much of the last tick's motion such a write takes back.
    pub(super) shares: RangeInclusive<f32>,
    /// How many ticks' motion there was to take back.
    pub(super) ticks: f32,
}

impl Undoing {
    /// A write that takes back less than the picture gains in the frame can't make it shake.
    pub(super) fn at(progress: Progress) -> Self {
        let ticks = progress.ticks.max(1) as f32;
        let least = if progress.ticks == 0 { 0.9 } else { progress.gain.min(0.75 * ticks) };
        Self { shares: least..=1.25 * ticks, ticks }
    }

    pub(super) fn nothing() -> Self {
        Self { shares: f32::INFINITY..=f32::INFINITY, ticks: 1.0 }
    }
}

/// `!=`, which for a `Transform` takes half the time if it has no branches.
#[inline(always)]
pub(super) fn differs<C: Blendable>(a: &C, b: &C) -> bool {
    match (as_transform(a), as_transform(b)) {
        (Some(a), Some(b)) => transform::differs(a, b),
        _ => a != b,
    }
}

#[inline(always)]
pub(super) fn as_transform<C: Any>(value: &C) -> Option<&Transform> {
    (value as &dyn Any).downcast_ref()
}

/// Moves `previous`, so that the tick's motion ends at `written` and not at `current`.
#[inline(always)]
pub(super) fn carry_over<C: Blendable>(
    previous: &mut C,
    current: &C,
    written: &C,
    undoing: &Undoing,
) {
    match ((previous as &mut dyn Any).downcast_mut(), as_transform(current), as_transform(written))
    {
        (Some(previous), Some(current), Some(written)) => {
            transform::carry_over(previous, current, written, undoing)
        }
        _ => *previous = carried_over(previous, current, written, undoing),
    }
}

/// The same, number by number.
#[inline(never)]
pub(super) fn carried_over<T: Interpolate + Clone>(
    previous: &T,
    current: &T,
    written: &T,
    undoing: &Undoing,
) -> T {
    let mut moved = written.clone();
    Offset::new().add_up_to(&mut moved, current, previous, undoing.shares.clone());
    moved
}

/// Makes `value`, which was `shown` until something wrote to it, what that write would have made of
/// `truth`. A write that `is_outright` set its numbers, and any other moved them.
#[cold]
pub(super) fn merge<C: Blendable>(value: &mut C, shown: &C, truth: &C, is_outright: bool) {
    let shifted = |start: &C, to: &C| {
        let mut result = start.clone();
        Offset::new().add(&mut result, shown, to, 1.0);
        result
    };
    // A shift reaches only numbers. Start from the side whose other fields are right: the written
    // value, unless the blend changed such a field and the write didn't.
    let starts_from_truth = shifted(shown, truth) != *truth && shifted(shown, value) == *value;
    if is_outright {
        Offset::new().replace(value, shown, truth);
    } else {
        *value = if starts_from_truth { shifted(truth, value) } else { shifted(value, truth) };
    }
}
