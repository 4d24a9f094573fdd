#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]
#![allow(clippy::type_complexity, reason = "a query's type is its documentation")]

mod blending;
mod input;
mod markers;
mod schedules;
mod time;

pub use blending::{AuditPlugin, InterpolatePlugin};
pub use input::{
    DeviceInputPlugin, DropPendingInput, FixedInput, FrameInput, MouseMovement, TickInputPlugin,
};
pub use markers::{CutCommand, TickExtrapolated, TickInterpolated, TransformParts};
pub use schedules::FixedLoopSystems;
pub use time::{SmoothTimePlugin, TimeSmoothing};

use bevy_app::{PluginGroup, PluginGroupBuilder};
use bevy_transform::components::Transform;

/// Everything but `fixed_loop::Button` and `fixed_loop::Schedule`, as Bevy has those names.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        AuditPlugin, CutCommand, DeviceInputPlugin, DropPendingInput, FixedInput, FixedLoopPlugins,
        FixedLoopSystems, FrameInput, InterpolatePlugin, MouseMovement, SmoothTimePlugin,
        TickExtrapolated, TickInputPlugin, TickInterpolated, TimeSmoothing, TransformParts,
    };
    #[doc(no_inline)]
    pub use fixed_loop::{Buttons, Interpolate, TickInput};
}

/// [`InterpolatePlugin`] for `Transform`, [`DeviceInputPlugin`] and [`SmoothTimePlugin`].
///
/// Bevy's `Time<Fixed>` stays the clock, so the app needs Bevy's `TimePlugin`.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_fixed_loop::prelude::*};
/// App::new().add_plugins(FixedLoopPlugins.build().disable::<SmoothTimePlugin>());
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct FixedLoopPlugins;

impl PluginGroup for FixedLoopPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(InterpolatePlugin::<Transform>::default())
            .add(DeviceInputPlugin)
            .add(SmoothTimePlugin)
    }
}
