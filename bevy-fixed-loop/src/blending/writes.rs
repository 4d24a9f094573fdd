//! What a write from outside the ticks means.

use super::alpha::Progress;
use super::movers::Blendable;
use super::transform::writes as transform;
use bevy_ecs::entity::{Entity, EntityHashSet};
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
    fn at(progress: Progress) -> Self {
        let ticks = progress.ticks.max(1) as f32;
        let least = if progress.ticks == 0 { 0.9 } else { progress.gain.min(0.75 * ticks) };
        Self { shares: least..=1.25 * ticks, ticks }
    }

    pub(super) fn nothing() -> Self {
        Self { shares: f32::INFINITY..=f32::INFINITY, ticks: 1.0 }
    }
}

/// The entities that were written against their motion in this frame, and in the last.
#[derive(Default)]
pub(super) struct Pushes {
    latest: EntityHashSet,
    before: EntityHashSet,
    ticks_before: u32,
}

impl Pushes {
    /// A clamp has work to do only after a tick, while a wind blows in every frame.
    pub(super) fn judge(&mut self, entity: Entity, progress: Progress) -> Undoing {
        self.latest.insert(entity);
        let is_wind = progress.ticks.min(self.ticks_before) == 0 && self.before.contains(&entity);
        if is_wind { Undoing::nothing() } else { Undoing::at(progress) }
    }

    pub(super) fn end_frame(&mut self, progress: Progress) {
        std::mem::swap(&mut self.latest, &mut self.before);
        self.latest.clear();
        self.ticks_before = progress.ticks;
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
    mut undoing: impl FnMut() -> Undoing,
) {
    match ((previous as &mut dyn Any).downcast_mut(), as_transform(current), as_transform(written))
    {
        (Some(previous), Some(current), Some(written)) => {
            transform::carry_over(previous, current, written, undoing)
        }
        _ => *previous = carried_over(previous, current, written, &undoing()),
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
    let is_unchanged = value == shown;
    // A shift reaches only numbers, and a blend also changes such fields as `snap` and `with`. At
    // alpha 0 it takes those from its first end, and the discrete ones from its second.
    let with_other_fields_of = |source: &C| {
        let mut mixed = value.clone();
        source.interpolate_into(value, 0.0, &mut mixed);
        Offset::new().add(&mut mixed, source, value, 1.0);
        mixed
    };
    if with_other_fields_of(shown) == *value {
        *value = with_other_fields_of(truth);
    }
    if is_outright {
        Offset::new().replace(value, shown, truth);
    } else {
        Offset::new().add(value, shown, truth, 1.0);
    }
    if is_unchanged && value != truth {
        value.clone_from(truth);
    }
}
