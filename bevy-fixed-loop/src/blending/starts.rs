//! Finds what each tick moved. What is at rest costs only Bevy's check for a change.

use super::blendable::{Blendable, Marked};
use crate::markers::TickInterpolated;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_time::{Fixed, Time};
use fixed_loop::{Interpolate, TickRate};

/// Each component's value when the tick began.
#[derive(Resource)]
pub(super) struct Starts<C> {
    /// For each entity index, its place in `values`, if it ever had one.
    places: Vec<u32>,
    values: Vec<(Entity, C)>,
    began: Tick,
}

impl<C: Clone> Starts<C> {
    fn set(&mut self, entity: Entity, value: &C) {
        let index = entity.index_u32() as usize;
        if index >= self.places.len() {
            self.places.resize(index + 1, u32::MAX);
        }
        if let Some((owner, start)) = self.values.get_mut(self.places[index] as usize) {
            *owner = entity;
            start.clone_from(value);
        } else {
            self.places[index] = self.values.len() as u32;
            self.values.push((entity, value.clone()));
        }
    }

    fn get(&self, entity: Entity) -> Option<&C> {
        let (owner, start) =
            self.values.get(*self.places.get(entity.index_u32() as usize)? as usize)?;
        (*owner == entity).then_some(start)
    }
}

impl<C> Default for Starts<C> {
    fn default() -> Self {
        Self { places: Vec::new(), values: Vec::new(), began: Tick::new(0) }
    }
}

/// Hides a component's key, so that a `Vec` of these pairs by index.
#[derive(Interpolate, Clone)]
pub(super) struct Unkeyed<C>(pub(super) C);

/// What the last tick moved. They are `Vec`s of their own, since those blend fastest.
#[derive(Resource)]
pub(super) struct Movers<C> {
    pub(super) entities: Vec<Entity>,
    pub(super) previous: Vec<Unkeyed<C>>,
    pub(super) current: Vec<Unkeyed<C>>,
    pub(super) rate: Option<TickRate>,
}

impl<C> Movers<C> {
    pub(super) fn remove(&mut self, gone: &EntityHashSet) {
        for values in [&mut self.previous, &mut self.current] {
            let mut owners = self.entities.iter();
            values.retain(|_| owners.next().is_some_and(|owner| !gone.contains(owner)));
        }
        self.entities.retain(|entity| !gone.contains(entity));
    }
}

impl<C> Default for Movers<C> {
    fn default() -> Self {
        Self { entities: Vec::new(), previous: Vec::new(), current: Vec::new(), rate: None }
    }
}

/// Sets an element, reusing its memory, or adds the next one.
#[inline(always)]
fn put<C: Clone>(all: &mut Vec<Unkeyed<C>>, index: usize, value: &C) {
    match all.get_mut(index) {
        Some(old) => old.0.clone_from(value),
        None => all.push(Unkeyed(value.clone())),
    }
}

pub(super) fn note_starts<C: Blendable>(
    mut starts: ResMut<Starts<C>>,
    changed: Query<
        (Entity, &C),
        (Marked, Allow<Disabled>, Or<(Changed<C>, Added<TickInterpolated>)>),
    >,
    ticks: SystemChangeTick,
) {
    let starts = &mut *starts;
    starts.began = ticks.this_run();
    changed.iter().for_each(|(entity, value)| starts.set(entity, value));
}

pub(super) fn find_movers<C: Blendable>(
    mut movers: ResMut<Movers<C>>,
    starts: Res<Starts<C>>,
    changed: Query<(Entity, Ref<C>, Option<Ref<TickInterpolated>>), (Marked, Changed<C>)>,
    time: Res<Time<Fixed>>,
    ticks: SystemChangeTick,
) {
    let Movers { entities, previous, current, rate } = &mut *movers;
    *rate = TickRate::try_from_period(time.delta()).ok();
    let (starts, now) = (&*starts, ticks.this_run());
    let is_new = |added: Tick| added.is_newer_than(starts.began, now);
    entities.clear();
    for (entity, value, marker) in &changed {
        let is_new = is_new(value.added()) || marker.is_some_and(|marker| is_new(marker.added()));
        let Some(start) = starts.get(entity).filter(|&start| !is_new && *start != *value) else {
            continue;
        };
        put(previous, entities.len(), start);
        put(current, entities.len(), &value);
        entities.push(entity);
    }
    previous.truncate(entities.len());
    current.truncate(entities.len());
}
