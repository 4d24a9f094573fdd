//! Keeps a true `GlobalTransform` beside each drawn one. Frames have the drawn one, for picking and
//! cameras. The ticks, and `PostUpdate` until `Blend`, have the true one.

use crate::blending::blender::Blender;
use crate::blending::places::Places;
use crate::blending::visit::{Marked, Run, Visitor};
use crate::blending::writes::{differs, merge};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::prelude::*;
use std::mem::{replace, swap, take};

/// The movers and their descendants, each with the value that isn't in the world just now.
#[derive(Resource, Default)]
struct Spares {
    entities: Places,
    values: Vec<GlobalTransform>,
    are_drawn: bool,
    /// The drawn values that `reveal` took out of the world.
    revealed: Vec<(Entity, GlobalTransform)>,
}

impl Spares {
    fn push(&mut self, entity: Entity, truth: GlobalTransform) {
        self.entities.push(entity);
        self.values.push(truth);
    }
}

type Node = (Entity, &'static Transform, &'static GlobalTransform, Option<&'static Children>);

pub(super) struct Globals {
    visitor: Visitor<GlobalTransform, ()>,
    marked: QueryState<(Node, Option<&'static ChildOf>), Marked>,
    all: QueryState<Node>,
    /// When the drawn values last went back in the world.
    shown: Tick,
    older: Spares,
    /// Children still to do, with their parents' true values.
    unvisited: Vec<(Entity, GlobalTransform)>,
}

impl Globals {
    pub(super) fn new(world: &mut World) -> Self {
        world.init_resource::<Spares>();
        Self {
            visitor: Visitor::new(world),
            marked: world.query_filtered(),
            all: world.query(),
            shown: Tick::new(0),
            older: Spares::default(),
            unvisited: Vec::new(),
        }
    }

    pub(super) fn show_true(&mut self, world: &mut World) {
        self.exchange(world, true);
    }

    pub(super) fn show_drawn(&mut self, world: &mut World) {
        self.exchange(world, false);
        self.shown = world.increment_change_tick();
    }

    fn exchange(&mut self, world: &mut World, keeps_drawn: bool) {
        hide_revealed(world);
        let mut spares = take(&mut *world.resource_mut::<Spares>());
        if spares.are_drawn != keeps_drawn && !spares.values.is_empty() {
            self.visitor.visit(world, &spares.entities, |Run { start, values, .. }| {
                values.iter_mut().zip(&mut spares.values[start..]).for_each(|(a, b)| swap(a, b));
            });
        }
        *world.resource_mut() = Spares { are_drawn: keeps_drawn, ..spares };
    }

    /// Does what propagation has just done, but from the true values. It takes the same steps as
    /// Bevy does, so as to get the same bits.
    pub(super) fn work_out_true(&mut self, world: &mut World, locals: &Blender<Transform>) {
        let mut spares = take(&mut self.older);
        spares.entities.clear();
        spares.values.clear();
        spares.revealed.clear();
        let movers = &locals.movers;
        let true_local = |place: usize, drawn: &Transform| {
            let (shown, truth) = (&locals.shown.0[place].0, &movers.current.0[place].0);
            let mut local = *truth;
            if differs(drawn, shown) {
                local = *drawn;
                merge(&mut local, shown, truth, false);
            }
            local
        };

        self.marked.iter(world).for_each(|((entity, drawn, global, children), child_of)| {
            let Some(place) = movers.entities.find(entity) else { return };
            let parent = child_of.map(ChildOf::parent);
            let mut ancestors = std::iter::successors(parent, |&one| parent_of(world, one));
            if ancestors.any(|ancestor| movers.entities.find(ancestor).is_some()) {
                return;
            }
            let parent = parent.and_then(|parent| world.get::<GlobalTransform>(parent));
            let placed = |local| {
                parent.map_or_else(
                    || GlobalTransform::from(local),
                    |parent| parent.mul_transform(local),
                )
            };
            // Otherwise another crate propagates, in a way that we can't repeat.
            let place_drawn = parent.map_or(drawn.translation, |_| placed(*drawn).translation());
            if place_drawn == global.translation() {
                let truth = placed(true_local(place, drawn));
                spares.push(entity, truth);
                self.unvisited.extend(children.into_iter().flatten().map(|&child| (child, truth)));
            }
        });
        while let Some((child, parent)) = self.unvisited.pop() {
            let Ok((_, drawn, _, children)) = self.all.get(world, child) else { continue };
            let local =
                movers.entities.find(child).map_or(*drawn, |place| true_local(place, drawn));
            let truth = parent.mul_transform(local);
            spares.push(child, truth);
            self.unvisited.extend(children.into_iter().flatten().map(|&child| (child, truth)));
        }

        self.older = take(&mut *world.resource_mut::<Spares>());
        if *self.older.entities != *spares.entities {
            self.leave_true(world, &spares.entities);
        }
        *world.resource_mut() = Spares { are_drawn: false, ..spares };
    }

    /// Gives their true values for good to those that propagation no longer reaches, as when disabled.
    fn leave_true(&mut self, world: &mut World, still_drawn: &Places) {
        for (&entity, truth) in self.older.entities.iter().zip(&self.older.values) {
            let global = still_drawn
                .find(entity)
                .is_none()
                .then(|| world.get_mut::<GlobalTransform>(entity));
            if let Some(mut global) =
                global.flatten().filter(|global| !global.is_changed_after(self.shown))
            {
                *global = *truth;
            }
        }
    }
}

pub(super) fn parent_of(world: &World, entity: Entity) -> Option<Entity> {
    world.get::<ChildOf>(entity).map(ChildOf::parent)
}

/// Gives an entity its true value for a while, but not for the picture.
pub(super) fn reveal(world: &mut DeferredWorld, entity: Entity) {
    let spares = world.resource::<Spares>();
    let truth = spares
        .entities
        .find(entity)
        .filter(|_| !spares.are_drawn)
        .map(|place| spares.values[place]);
    if let Some((truth, mut global)) = truth.zip(world.get_mut::<GlobalTransform>(entity)) {
        let drawn = replace(global.bypass_change_detection(), truth);
        world.resource_mut::<Spares>().revealed.push((entity, drawn));
    }
}

pub(super) fn hide_revealed(world: &mut World) {
    while let Some((entity, drawn)) = world.resource_mut::<Spares>().revealed.pop() {
        if let Some(mut global) = world.get_mut::<GlobalTransform>(entity) {
            *global.bypass_change_detection() = drawn;
        }
    }
}
