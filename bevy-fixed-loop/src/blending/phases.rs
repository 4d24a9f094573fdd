//! The moments in a frame at which each registered component is attended to.

use super::alpha::{Alpha, Progress};
use super::order::{self, Fence, Layout};
use crate::markers::{Cuts, TickInterpolated};
use crate::schedules::{FixedLoopSystems, Gap, add_gaps};
use bevy_app::{AnimationSystems, prelude::*};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::TransformSystems;

#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// True values go back in their places.
    Restore,
    BeforeTick,
    AfterTick,
    BeforePostUpdate,
    /// Drawn values take their places. With `None`, blending is off.
    Draw(Option<Progress>),
    /// What was written to drawn values so far is kept.
    BeforeFollow,
    /// What was written to them since is forgotten.
    AfterFollow,
    AfterPropagation,
    AfterLast,
}

/// What blends one type of component.
pub(super) trait Phases: Send + Sync {
    fn run(&mut self, phase: Phase, world: &mut World);
}

#[derive(Resource, Default)]
struct Registry {
    blenders: Vec<Box<dyn Phases>>,
    alpha: Alpha,
    has_drawn: bool,
}

/// The entities that stopped being `Disabled` since the last picture.
#[derive(Resource, Default)]
pub(super) struct Enabled(pub(super) Vec<Entity>);

pub(super) fn register(world: &mut World, blender: Box<dyn Phases>) {
    world.resource_mut::<Registry>().blenders.push(blender);
}

pub(super) struct PhasesPlugin;

impl Plugin for PhasesPlugin {
    fn build(&self, app: &mut App) {
        use FixedLoopSystems::{Blend, Follow};
        #[cfg(feature = "reflect")]
        app.register_type::<TickInterpolated>()
            .register_type::<crate::markers::TickExtrapolated>()
            .register_type::<crate::markers::TransformParts>();
        add_gaps(app);
        let system = |phase| move |world: &mut World| run(phase, world);
        let drawing = (Blend, Fence::BeforeFollow, Follow, Fence::AfterFollow).chain();
        app.init_resource::<Registry>()
            .init_resource::<Cuts>()
            .init_resource::<Enabled>()
            .init_resource::<Layout>()
            .add_observer(note_enabled)
            .add_systems(Gap::BetweenFrames, system(Phase::Restore).ambiguous_with_all())
            .add_systems(Gap::BeforeTick, before_tick.ambiguous_with_all())
            .add_systems(Gap::AfterTick, system(Phase::AfterTick).ambiguous_with_all())
            .add_systems(Gap::BeforePostUpdate, system(Phase::BeforePostUpdate))
            .add_systems(Gap::AfterLast, system(Phase::AfterLast))
            .configure_sets(
                PostUpdate,
                drawing.after(AnimationSystems).before(TransformSystems::Propagate),
            )
            .configure_sets(PostUpdate, Fence::Draw.in_set(Blend))
            .configure_sets(PostUpdate, Fence::AfterPropagation.after(TransformSystems::Propagate))
            .add_systems(
                PostUpdate,
                (
                    draw.in_set(Fence::Draw),
                    before_follow.in_set(Fence::BeforeFollow),
                    after_follow.in_set(Fence::AfterFollow),
                    after_propagation.in_set(Fence::AfterPropagation).ambiguous_with_all(),
                ),
            )
            .edit_schedule(PostUpdate, order::add_to);
    }
}

fn run(phase: Phase, world: &mut World) {
    let mut blenders = std::mem::take(&mut world.resource_mut::<Registry>().blenders);
    blenders.iter_mut().for_each(|blender| blender.run(phase, world));
    world.resource_mut::<Registry>().blenders = blenders;
}

fn before_tick(world: &mut World) {
    // A tick that is run by hand may come at any time.
    run(Phase::Restore, world);
    run(Phase::BeforeTick, world);
    world.resource_mut::<Registry>().alpha.count_tick();
    world.resource_mut::<Cuts>().0.clear();
}

fn draw(world: &mut World) {
    let time = *world.resource::<Time<Fixed>>();
    let mut registry = world.resource_mut::<Registry>();
    registry.has_drawn = true;
    let progress = registry.alpha.advance(&time);
    show(Some(progress), world);
}

fn show(progress: Option<Progress>, world: &mut World) {
    run(Phase::Draw(progress), world);
    world.resource_mut::<Cuts>().0.clear();
    world.resource_mut::<Enabled>().0.clear();
}

fn before_follow(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<Registry>().has_drawn) {
        show(None, world);
    }
    if world.resource::<Layout>().has_systems_before_follow {
        run(Phase::BeforeFollow, world);
    }
}

fn after_follow(world: &mut World) {
    if world.resource::<Layout>().has_followers {
        run(Phase::AfterFollow, world);
    }
}

fn after_propagation(world: &mut World) {
    if world.resource::<Layout>().has_propagation {
        run(Phase::AfterPropagation, world);
    }
}

fn note_enabled(
    on: On<Remove<Disabled>>,
    marked: Query<(), (With<TickInterpolated>, Allow<Disabled>)>,
    mut enabled: ResMut<Enabled>,
    mut cuts: ResMut<Cuts>,
) {
    if marked.contains(on.entity) {
        enabled.0.push(on.entity);
        // It may come from a pool, and then where it was is of no account.
        cuts.0.insert(on.entity);
    }
}
