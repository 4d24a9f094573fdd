//! Draws components between ticks, and gives the game their true values back.
//!
//! All that it remembers is in resources. A component of its own would move entities to other
//! archetypes, and so change the order in which the game's queries meet them.

mod blendable;
mod frames;
mod ticks;
mod visit;

use crate::schedules::{AfterTick, BeforeTick, BetweenFrames, FixedLoopSystems};
use crate::setup;
use bevy_app::prelude::*;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use fixed_loop::Interpolate;
use std::any::{TypeId, type_name};
use std::{fmt, marker::PhantomData};

/// Draws a component, on each entity that is [`TickInterpolated`](crate::TickInterpolated),
/// between its last two ticks. A resource needs no marker.
///
/// From `First` until [`FixedLoopSystems::Blend`] it has its true value, bit for bit. A write from
/// outside the ticks shows at once, and the motion goes on from there; to set a value outright,
/// also [`cut`](crate::CutCommand::cut). Only a component that moves is marked as changed, and one
/// that a tick writes past Bevy's change detection isn't seen to move.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_fixed_loop::prelude::*};
/// #[derive(Resource, Interpolate, Clone, PartialEq)]
/// struct Sun(#[interpolate(degrees)] f32);
///
/// App::new().insert_resource(Sun(0.0)).add_plugins(InterpolatePlugin::<Sun>::default());
/// ```
pub struct InterpolatePlugin<C>(PhantomData<fn() -> C>);

impl<C> Plugin for InterpolatePlugin<C>
where
    C: Component<Mutability = Mutable> + Interpolate + Clone + PartialEq,
{
    fn build(&self, app: &mut App) {
        setup::add_to(app);
        app.init_resource::<ticks::Starts<C>>()
            .init_resource::<ticks::Movers<C>>()
            .init_resource::<frames::Drawing<C>>()
            .add_systems(BetweenFrames, frames::restore::<C>)
            .add_systems(BeforeTick, ticks::note_starts::<C>)
            .add_systems(AfterTick, ticks::find_movers::<C>)
            .add_systems(PostUpdate, frames::blend::<C>.in_set(FixedLoopSystems::Blend));
        if TypeId::of::<C>() == TypeId::of::<Transform>() {
            let keep_parts = frames::keep_parts.after(frames::blend::<C>);
            app.add_systems(PostUpdate, keep_parts.in_set(FixedLoopSystems::Blend));
        }
    }
}

impl<C> Default for InterpolatePlugin<C> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<C> fmt::Debug for InterpolatePlugin<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(type_name::<Self>())
    }
}
