//! What `Transform` needs beyond any other component.

mod globals;
mod parents;
pub(super) mod writes;

use super::blender::Blender;
use super::phases::{Phase, Phases};
use crate::markers::TransformParts;
use bevy_ecs::prelude::*;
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
