//! The entities that are being blended, and their values at both ends.

use super::places::Places;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use fixed_loop::Interpolate;

/// What a component needs in order to be blended.
pub(super) trait Blendable:
    Component<Mutability = Mutable> + Interpolate + Clone + PartialEq
{
}

impl<C: Component<Mutability = Mutable> + Interpolate + Clone + PartialEq> Blendable for C {}

/// Hides a component's key from the list that holds it.
#[derive(Interpolate, Clone)]
pub(super) struct Unkeyed<C>(pub(super) C);

/// One value for each mover. Whole lists blend fastest.
#[derive(Interpolate)]
pub(super) struct Column<C>(#[interpolate(by_index)] pub(super) Vec<Unkeyed<C>>);

impl<C: Clone> Column<C> {
    /// Sets an element, reusing its memory, or adds the next one.
    #[inline(always)]
    fn put(&mut self, place: usize, value: &C) {
        match self.0.get_mut(place) {
            Some(old) => old.0.clone_from(value),
            None => self.0.push(Unkeyed(value.clone())),
        }
    }
}

pub(super) struct Movers<C> {
    pub(super) entities: Places,
    pub(super) previous: Column<C>,
    /// While drawn values are in their places, these are the true ones.
    pub(super) current: Column<C>,
    /// Whether any came or went since the last picture.
    pub(super) have_changed: bool,
}

impl<C: Clone> Movers<C> {
    pub(super) fn new() -> Self {
        let (previous, current) = (Column(Vec::new()), Column(Vec::new()));
        Self { entities: Places::default(), previous, current, have_changed: false }
    }

    /// Replaces them all with those that `fill` pushes.
    pub(super) fn refill(&mut self, fill: impl FnOnce(&mut Self)) {
        self.entities.clear();
        fill(self);
        self.previous.0.truncate(self.entities.len());
        self.current.0.truncate(self.entities.len());
        self.have_changed = true;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entity: Entity, previous: &C, current: &C) {
        self.previous.put(self.entities.len(), previous);
        self.current.put(self.entities.len(), current);
        self.entities.push(entity);
    }

    pub(super) fn get(&self, entity: Entity) -> Option<[&C; 2]> {
        let place = self.entities.find(entity)?;
        Some([&self.previous, &self.current].map(|column| &column.0[place].0))
    }

    pub(super) fn set(&mut self, entity: Entity, previous: &C, current: &C) {
        let place = self.entities.claim(entity);
        self.previous.put(place, previous);
        self.current.put(place, current);
        self.have_changed = true;
    }

    /// Removes those at `places`, which are in order.
    pub(super) fn remove(&mut self, places: &[usize]) {
        if !places.is_empty() {
            self.previous.0.retain(all_but(places));
            self.current.0.retain(all_but(places));
            self.entities.retain(all_but(places));
            self.have_changed = true;
        }
    }
}

/// For `retain`.
pub(super) fn all_but<T>(places: &[usize]) -> impl FnMut(&T) -> bool {
    let (mut places, mut counter) = (places.iter().copied().peekable(), 0..);
    move |_| counter.next().and_then(|place| places.next_if_eq(&place)).is_none()
}
