//! Puts drawn values in the place of true ones, and the true ones back.

use super::alpha::Progress;
use super::movers::{Blendable, Column, Movers, Unkeyed, all_but};
use super::phases::{Enabled, Phase, Phases};
use super::starts::Starts;
use super::visit::{Marked, Run, Visitor};
use super::writes::{Pushes, Undoing, as_transform, carry_over, differs, merge};
use crate::markers::Cuts;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use fixed_loop::Interpolate;
use std::{marker::PhantomData, mem::take, ops::Range};

pub(super) struct Blender<C: Blendable> {
    pub(super) starts: Starts<C>,
    pub(super) movers: Movers<C>,
    /// What each mover was last seen to have, while it is drawn.
    pub(super) shown: Column<C>,
    /// When the game last changed each mover. Our own marks last only as long as the drawn values.
    true_ticks: Vec<Tick>,
    /// The movers of the last picture.
    last_drawn: Vec<Entity>,
    /// Entities that are only marked as changed, with their true ticks.
    marked: Vec<(Entity, Tick)>,
    /// While drawn values are in their places: when they were last looked at.
    seen: Option<Tick>,
    visitor: Visitor<C, Marked>,
    pushes: Pushes,
    gone: Vec<usize>,
    extrapolated: Vec<Range<usize>>,
}

/// The entities whose drawn value was set outright, as by an `insert`. `None` while none is drawn.
#[derive(Resource)]
pub(super) struct Replaced<C>(Option<EntityHashSet>, PhantomData<fn() -> C>);

impl<C> Replaced<C> {
    pub(super) fn note(&mut self, entity: Entity) {
        self.0.as_mut().map(|replaced| replaced.insert(entity));
    }
}

impl<C: Blendable> Phases for Blender<C> {
    fn run(&mut self, phase: Phase, world: &mut World) {
        match phase {
            Phase::Restore => self.restore(world),
            Phase::BeforeTick => self.starts.note(world),
            Phase::AfterTick => self.starts.find_movers(world, &mut self.movers),
            Phase::Draw(progress) => {
                self.blend(world, progress);
                self.show(world, progress);
            }
            Phase::BeforeFollow => self.look(world, true),
            Phase::AfterFollow => self.look(world, false),
            Phase::BeforePostUpdate | Phase::AfterPropagation | Phase::AfterLast => {}
        }
    }
}

impl<C: Blendable> Blender<C> {
    pub(super) fn new(world: &mut World) -> Self {
        world.insert_resource(Replaced::<C>(None, PhantomData));
        world.add_observer(|on: On<Discard<C>>, mut replaced: ResMut<Replaced<C>>| {
            replaced.note(on.entity)
        });
        Self {
            starts: Starts::new(world),
            movers: Movers::new(),
            shown: Column(Vec::new()),
            true_ticks: Vec::new(),
            last_drawn: Vec::new(),
            marked: Vec::new(),
            seen: None,
            visitor: Visitor::new(world),
            pushes: Pushes::default(),
            gone: Vec::new(),
            extrapolated: Vec::new(),
        }
    }

    /// Works out `shown`.
    pub(super) fn blend(&mut self, world: &mut World, progress: Option<Progress>) {
        self.restore(world);
        let Some(progress) = progress else { return self.movers.refill(|_| {}) };
        self.take_true_values(world, progress);
        self.pushes.end_frame(progress);
        super::audit::watch(world, &self.movers);
        let Movers { previous, current, .. } = &self.movers;
        previous.interpolate_step_into(current, progress.step, &mut self.shown);
        let ahead = progress.step.with_alpha(progress.ahead);
        for place in self.extrapolated.drain(..).flatten() {
            previous.0[place].interpolate_step_into(
                &current.0[place],
                ahead,
                &mut self.shown.0[place],
            );
        }
    }

    /// Keeps each mover's value, and drops the movers that are cut, unmarked, disabled or gone.
    fn take_true_values(&mut self, world: &mut World, progress: Progress) {
        let Self { movers, true_ticks, visitor, pushes, gone, extrapolated, .. } = self;
        gone.clear();
        gone.extend(world.resource::<Cuts>().0.iter().filter_map(|&cut| movers.entities.find(cut)));
        gone.sort_unstable();
        movers.remove(gone);

        gone.clear();
        true_ticks.resize(movers.entities.len(), Tick::new(0));
        visitor.visit(
            world,
            &movers.entities,
            #[inline(always)]
            |run| {
                let Run { start, values, changed, .. } = run;
                if !run.is_in_query {
                    return gone.push(start);
                }
                if run.extrapolates {
                    extrapolated.push(start - gone.len()..start - gone.len() + values.len());
                }
                let ends =
                    movers.previous.0[start..].iter_mut().zip(&mut movers.current.0[start..]);
                let ticks = changed.iter().zip(&mut true_ticks[start..]).zip(start..);
                for ((value, (Unkeyed(previous), Unkeyed(current))), ((tick, kept), place)) in
                    values.iter().zip(ends).zip(ticks)
                {
                    if differs(value, current) {
                        carry_over(previous, current, value, || {
                            pushes.judge(movers.entities[place], progress)
                        });
                    }
                    current.clone_from(value);
                    *kept = *tick;
                }
            },
        );
        movers.remove(gone);
        if !gone.is_empty() {
            true_ticks.retain(all_but(gone));
        }
    }

    /// Puts `shown` in the world, and marks as changed whatever differs from the last picture.
    pub(super) fn show(&mut self, world: &mut World, progress: Option<Progress>) {
        let now = world.change_tick();
        let have_changed = take(&mut self.movers.have_changed);
        let is_still = !have_changed && progress.is_some_and(|progress| progress.gain == 0.0);
        self.visitor.visit(
            world,
            &self.movers.entities,
            #[inline(always)]
            |Run { start, values, changed, .. }| {
                let shown = values.iter_mut().zip(&mut self.shown.0[start..]).zip(changed);
                for ((value, Unkeyed(shown)), tick) in shown {
                    if as_transform(shown).is_some() {
                        value.clone_from(shown);
                    } else {
                        // This leaves `omit` fields alone, and `shown` must have them to be compared.
                        shown.snapshot_into(value);
                        shown.clone_from(value);
                    }
                    *tick = if is_still { *tick } else { now };
                }
            },
        );

        // Whatever read their drawn values must learn of their true ones.
        let enabled = &world.resource::<Enabled>().0;
        let stopped = if have_changed { &self.last_drawn[..] } else { &[] };
        let is_at_rest = |entity: &&Entity| self.movers.entities.find(**entity).is_none();
        self.marked
            .extend(stopped.iter().chain(enabled).filter(is_at_rest).map(|&entity| (entity, now)));
        for (entity, true_tick) in &mut self.marked {
            if let Some(mut value) = world.get_mut::<C>(*entity) {
                *true_tick = value.last_changed();
                value.set_changed();
            }
        }
        if have_changed {
            self.movers.entities[..].clone_into(&mut self.last_drawn);
        }
        world.resource_mut::<Replaced<C>>().0 = Some(EntityHashSet::new());
        self.seen = Some(world.increment_change_tick());
    }

    /// Finds what was written to drawn values since the last look, and keeps it or lets it go.
    fn look(&mut self, world: &mut World, keeps: bool) {
        let Some(seen) = self.seen else { return };
        let (outright, now) = (Self::set_outright(world), world.change_tick());
        let Movers { entities, previous, current, .. } = &mut self.movers;
        self.visitor.visit(
            world,
            entities,
            #[inline(always)]
            |Run { start, values, changed, .. }| {
                for ((place, value), tick) in (start..).zip(values).zip(changed) {
                    let shown = &mut self.shown.0[place].0;
                    if !differs(value, shown) && !tick.is_newer_than(seen, now) {
                        continue;
                    }
                    if keeps {
                        let (mut written, truth) = (value.clone(), &mut current.0[place].0);
                        merge(&mut written, shown, truth, outright.contains(&entities[place]));
                        carry_over(&mut previous.0[place].0, truth, &written, Undoing::nothing);
                        (*truth, self.true_ticks[place]) = (written, *tick);
                    }
                    shown.clone_from(value);
                }
            },
        );
        self.forget_written_marks(world, seen);
        world.resource_mut::<Replaced<C>>().0 = Some(EntityHashSet::new());
        self.seen = Some(world.increment_change_tick());
    }

    fn restore(&mut self, world: &mut World) {
        let Some(seen) = self.seen.take() else { return };
        let (outright, now) = (Self::set_outright(world), world.change_tick());
        let Movers { entities, current, .. } = &self.movers;
        self.visitor.visit(
            world,
            entities,
            #[inline(always)]
            |Run { start, values, changed, .. }| {
                let kept = self.shown.0[start..]
                    .iter()
                    .zip(&current.0[start..])
                    .zip(&self.true_ticks[start..]);
                let found = (start..).zip(values.iter_mut().zip(changed));
                for ((place, (value, tick)), ((Unkeyed(shown), Unkeyed(truth)), true_tick)) in
                    found.zip(kept)
                {
                    let is_marked = tick.is_newer_than(seen, now);
                    // A NaN differs from itself, so with one only the mark tells of a write.
                    if is_marked || differs(value, shown) && !differs(shown, shown) {
                        merge(value, shown, truth, outright.contains(&entities[place]));
                    } else {
                        value.clone_from(truth);
                    }
                    *tick = if is_marked { *tick } else { *true_tick };
                }
            },
        );
        self.forget_written_marks(world, seen);
        // Backwards, as an entity that is listed twice has its true tick in the first entry.
        for (entity, true_tick) in self.marked.drain(..).rev() {
            if let Some(mut value) = world.get_mut::<C>(entity) {
                value.set_last_changed(true_tick);
            }
        }
    }

    /// Forgets the marked entities that the game has changed since, so that they stay marked.
    fn forget_written_marks(&mut self, world: &World, seen: Tick) {
        self.marked.retain(|&(entity, _)| {
            let ticks =
                world.get_entity(entity).ok().and_then(|found| found.get_change_ticks::<C>());
            ticks.is_some_and(|ticks| !ticks.is_changed(seen, world.read_change_tick()))
        });
    }

    /// Takes the entities that were replaced or cut while they were drawn.
    fn set_outright(world: &mut World) -> EntityHashSet {
        let mut outright = world.resource_mut::<Replaced<C>>().0.take().unwrap_or_default();
        outright.extend(&world.resource::<Cuts>().0);
        outright
    }
}
