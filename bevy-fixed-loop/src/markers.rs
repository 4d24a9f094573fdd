//! What a game says of an entity: whether it blends, how, and when it jumped.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;

/// Blends every component of this entity that has an [`InterpolatePlugin`](crate::InterpolatePlugin).
///
/// It may be added and removed at any time. To put it on everything that has a `Transform`:
///
/// ```
/// # use {bevy_app::prelude::*, bevy_fixed_loop::prelude::*, bevy_transform::prelude::*};
/// App::new().register_required_components::<Transform, TickInterpolated>();
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct TickInterpolated;

/// Carries the last tick's motion on to now, instead of drawing up to a tick behind. It overshoots
/// when the entity stops or turns.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
#[require(TickInterpolated)]
pub struct TickExtrapolated;

/// Blends only these parts of the `Transform`. The others are drawn as they truly are.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_fixed_loop::prelude::*};
/// World::new().spawn(TransformParts { rotation: false, ..Default::default() });
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
#[require(TickInterpolated)]
pub struct TransformParts {
    /// Whether the translation blends.
    pub translation: bool,
    /// Whether the rotation blends.
    pub rotation: bool,
    /// Whether the scale blends.
    pub scale: bool,
}

/// All three.
impl Default for TransformParts {
    fn default() -> Self {
        Self { translation: true, rotation: true, scale: true }
    }
}

/// Adds `cut` to `commands.entity(…)` and `world.entity_mut(…)`.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_fixed_loop::prelude::*, bevy_transform::prelude::*};
/// fn respawn(mut commands: Commands, player: Single<(Entity, &mut Transform)>) {
///     let (player, mut transform) = player.into_inner();
///     *transform = Transform::IDENTITY;
///     commands.entity(player).cut();
/// }
/// ```
pub trait CutCommand {
    /// Drops the motion of the tick that is running, or else of the last one: for a teleport.
    fn cut(&mut self) -> &mut Self;
}

impl CutCommand for EntityWorldMut<'_> {
    fn cut(&mut self) -> &mut Self {
        let entity = self.id();
        self.world_scope(|world| {
            world.get_resource_mut::<Cuts>().map(|mut cuts| cuts.0.insert(entity))
        });
        self
    }
}

impl CutCommand for EntityCommands<'_> {
    fn cut(&mut self) -> &mut Self {
        // It is no mistake to cut what has just been despawned.
        self.queue_silenced(|mut entity: EntityWorldMut| _ = entity.cut())
    }
}

/// The entities that were cut, and haven't been drawn or ticked since.
#[derive(Resource, Default)]
pub(crate) struct Cuts(pub(crate) EntityHashSet);
