//! Puts drawn values in the place of true ones, and the true ones back.

use super::blendable::{Blendable, Marked};
use super::ticks::{Movers, Unkeyed};
use super::visit::{Components, Run, visit};
use crate::markers::{Cuts, TransformParts};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use fixed_loop::{Interpolate, blend::Step, plugin::Offset};

#[derive(Resource)]
pub(super) struct Drawing<C> {
    /// The entities that were last given drawn values, and their true ones.
    entities: Vec<Entity>,
    truths: Vec<C>,
    /// Whether those have yet to be put back.
    is_drawn: bool,
    /// Whether that picture was the same as the one before, as in a pause.
    is_still: bool,
    alpha: f32,
    blends: Vec<Unkeyed<C>>,
    offset: Offset<C>,
}

impl<C> Default for Drawing<C> {
    fn default() -> Self {
        let (entities, truths, blends) = Default::default();
        Self {
            entities,
            truths,
            is_drawn: false,
            is_still: false,
            alpha: 0.0,
            blends,
            offset: Offset::new(),
        }
    }
}

type Everyone<'w, 's, C> = Components<'w, 's, C, ()>;

/// It marks a change, so that what then stops is seen at its true value. In a pause it doesn't,
/// and `blend` marks what it no longer draws.
pub(super) fn restore<C: Blendable>(
    mut drawing: ResMut<Drawing<C>>,
    mut components: Everyone<C>,
    mut commands: Commands,
) {
    let Drawing { entities, truths, is_drawn, is_still, .. } = &mut *drawing;
    if !std::mem::take(is_drawn) {
        // Blending was turned off, perhaps in a pause.
        visit(&mut components, entities, true, |_| {});
        entities.clear();
    }
    visit(&mut components, entities, !*is_still, |Run { start, values, .. }| {
        values.iter_mut().zip(&truths[start..]).for_each(|(value, truth)| value.clone_from(truth));
        if values.is_empty() {
            // It is gone, or hidden from queries by a disabling component of the game's own.
            let (entity, truth) = (entities[start], truths[start].clone());
            commands.queue(move |world: &mut World| {
                _ = world.get_mut::<C>(entity).map(|mut value| *value = truth)
            });
        }
    });
}

pub(super) fn blend<C: Blendable>(
    mut drawing: ResMut<Drawing<C>>,
    mut components: ParamSet<(Components<C, (Marked, Without<Disabled>)>, Everyone<C>)>,
    mut movers: ResMut<Movers<C>>,
    cuts: Res<Cuts>,
    time: Res<Time<Fixed>>,
) {
    if !cuts.0.is_empty() && (cuts.is_changed() || movers.is_changed()) {
        movers.remove(&cuts.0);
    }
    let Drawing { entities, truths, is_drawn, is_still, alpha, blends, offset } = &mut *drawing;
    let last_alpha = std::mem::replace(alpha, time.overstep_fraction().min(1.0));
    let step = movers.rate.map_or(Step::new(*alpha), |rate| Step::new(*alpha).over(rate, 1));

    let was_still = *is_still;
    *is_still = !movers.is_changed() && last_alpha == *alpha && {
        let marked = components.p0();
        movers.entities.iter().filter(|&&entity| marked.contains(entity)).eq(&*entities)
    };
    if was_still && !*is_still {
        visit(&mut components.p1(), entities, true, |_| {});
    }

    let Movers { previous, current, .. } = &*movers;
    previous.interpolate_step_into(current, step, blends);
    truths.truncate(current.len());
    truths.extend(current[truths.len()..].iter().map(|value| value.0.clone()));
    entities.clear();
    visit(
        &mut components.p0(),
        &movers.entities,
        !*is_still,
        |Run { start, values, extrapolates }| {
            let (run, truths) = (start..start + values.len(), &mut truths[entities.len()..]);
            movers.entities[run.clone()].iter().for_each(|&entity| entities.push(entity));
            if extrapolates {
                for index in run.clone() {
                    previous[index].interpolate_step_into(
                        &current[index],
                        step.with_alpha(1.0 + *alpha),
                        &mut blends[index],
                    );
                }
            }
            show(values, &current[run.clone()], &blends[run], truths, offset);
        },
    );
    *is_drawn = true;
}

#[inline]
fn show<C: Blendable>(
    values: &mut [C],
    currents: &[Unkeyed<C>],
    blends: &[Unkeyed<C>],
    truths: &mut [C],
    offset: &mut Offset<C>,
) {
    for (((value, Unkeyed(current)), Unkeyed(blend)), truth) in
        values.iter_mut().zip(currents).zip(blends).zip(truths)
    {
        truth.clone_from(value);
        if value == current {
            blend.snapshot_into(value);
        } else {
            // The tick's motion, from where a later write put it.
            offset.add(value, current, blend, 1.0);
        }
    }
}

pub(super) fn keep_parts(
    drawing: Res<Drawing<Transform>>,
    mut partial: Query<(&mut Transform, &TransformParts)>,
) {
    if partial.is_empty() {
        return;
    }
    for (entity, truth) in drawing.entities.iter().zip(&drawing.truths) {
        let Ok((mut drawn, parts)) = partial.get_mut(*entity) else { continue };
        let drawn = drawn.bypass_change_detection();
        *drawn = Transform {
            translation: (if parts.translation { &*drawn } else { truth }).translation,
            rotation: (if parts.rotation { &*drawn } else { truth }).rotation,
            scale: (if parts.scale { &*drawn } else { truth }).scale,
        };
    }
}
