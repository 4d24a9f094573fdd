//! Which components and entities are blended.

use crate::markers::TickInterpolated;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::resource::IsResource;
use fixed_loop::Interpolate;

/// What a component needs in order to be blended.
pub(super) trait Blendable:
    Component<Mutability = Mutable> + Interpolate + Clone + PartialEq
{
}

impl<C: Component<Mutability = Mutable> + Interpolate + Clone + PartialEq> Blendable for C {}

/// Entities that have the marker, and resources, which need none.
pub(super) type Marked = Or<(With<TickInterpolated>, With<IsResource>)>;
