//! What `Transform` needs beyond any other component.

mod globals;
mod parents;

use super::blender::Blender;
use super::phases::{Phase, Phases};
use super::writes::Undoing;
use crate::markers::TransformParts;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use globals::Globals;
use parents::Parents;

pub(super) struct TransformBlender {
    locals: Blender<Transform>,
    globals: Globals,
    parents: Parents,
    partial: QueryState<(Entity, &'static TransformParts)>,
}

impl TransformBlender {
    pub(super) fn new(world: &mut World) -> Self {
        let (locals, globals) = (Blender::new(world), Globals::new(world));
        Self { locals, globals, parents: Parents::new(world), partial: world.query() }
    }

    fn keep_parts(&mut self, world: &World) {
        let Blender { movers, shown, .. } = &mut self.locals;
        for (entity, parts) in self.partial.iter(world) {
            let Some(place) = movers.entities.find(entity) else { continue };
            let (drawn, truth) = (&mut shown.0[place].0, &movers.current.0[place].0);
            *drawn = Transform {
                translation: (if parts.translation { &*drawn } else { truth }).translation,
                rotation: (if parts.rotation { &*drawn } else { truth }).rotation,
                scale: (if parts.scale { &*drawn } else { truth }).scale,
            };
        }
    }
}

impl Phases for TransformBlender {
    fn run(&mut self, phase: Phase, world: &mut World) {
        match phase {
            Phase::BeforeTick => {
                self.parents.forget(world);
                self.locals.run(phase, world);
                self.globals.show_true(world);
            }
            Phase::AfterTick => {
                self.globals.show_drawn(world);
                self.parents.gather(world, &self.locals);
                self.locals.run(phase, world);
                self.parents.carry_motion(world, &mut self.locals, true);
            }
            Phase::BeforePostUpdate => self.globals.show_true(world),
            Phase::Draw(progress) => {
                self.globals.show_drawn(world);
                self.parents.gather(world, &self.locals);
                self.parents.carry_motion(world, &mut self.locals, false);
                self.locals.blend(world, progress);
                self.keep_parts(world);
                self.locals.show(world, progress);
            }
            Phase::AfterPropagation => self.globals.work_out_true(world, &self.locals),
            Phase::AfterLast => globals::hide_revealed(world),
            _ => self.locals.run(phase, world),
        }
    }
}

/// Betters `moved`, which was found number by number, by what is known of vectors and of turns.
#[inline]
pub(super) fn refine_carry_over(
    moved: &mut Transform,
    [previous, current, written]: [&Transform; 3],
    undoing: &Undoing,
) {
    // A slanted wall takes back just the part of the motion that goes into it.
    let motion = current.translation - previous.translation;
    let push = written.translation - current.translation;
    let into_wall = -push.dot(motion) * undoing.ticks;
    if (push.length_squared() - into_wall).abs() < 0.1 * into_wall
        && undoing.shares.end().is_finite()
    {
        moved.translation = written.translation - motion - push / undoing.ticks;
    }

    // Yaw must come after pitch, whichever of them the tick made, or there would be roll.
    if written.rotation != current.rotation && previous.rotation != current.rotation {
        let turn = written.rotation * current.rotation.inverse();
        let ticks_turn = current.rotation * previous.rotation.inverse();
        if is_yaw(turn) && !is_yaw(ticks_turn) {
            moved.rotation = turn * previous.rotation;
        }
    }
}

fn is_yaw(turn: Quat) -> bool {
    turn.xyz().normalize_or_zero().dot(Vec3::Y).abs() > 0.99
}
