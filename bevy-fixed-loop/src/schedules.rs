//! Where the plugins' systems run.

use bevy_app::prelude::*;
use bevy_app::{AnimationSystems, FixedMainScheduleOrder, MainScheduleOrder};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_input::InputSystems;
use bevy_transform::TransformSystems;

/// The places in a frame that your systems may be ordered by.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_fixed_loop::prelude::*};
/// # fn camera() {}
/// App::new().add_systems(PostUpdate, camera.in_set(FixedLoopSystems::Follow));
/// ```
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FixedLoopSystems {
    /// In `PreUpdate`, after Bevy's input: the devices are written to their
    /// [`FrameInput`](crate::FrameInput)s.
    ReadDevices,
    /// In `PostUpdate`: components take their drawn values. Until then they have their true ones.
    /// A run condition on this set turns blending off.
    Blend,
    /// In `PostUpdate`, between `Blend` and transform propagation: for cameras, and whatever else
    /// follows what is drawn. What it writes to a moving component lasts only that frame.
    Follow,
}

// Schedules of our own, so that no system of the game's can come on the wrong side of them.

/// Before `First`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BetweenFrames;

/// Before `FixedFirst`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BeforeTick;

/// After `FixedLast`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AfterTick;

pub(crate) struct SchedulesPlugin;

impl Plugin for SchedulesPlugin {
    fn build(&self, app: &mut App) {
        for label in [BetweenFrames.intern(), BeforeTick.intern(), AfterTick.intern()] {
            // Waking other threads would take longer than these systems do.
            app.edit_schedule(label, |schedule| {
                _ = schedule.set_executor(SingleThreadedExecutor::new())
            });
        }
        app.world_mut().resource_mut::<MainScheduleOrder>().insert_before(First, BetweenFrames);
        let mut tick = app.world_mut().resource_mut::<FixedMainScheduleOrder>();
        tick.insert_before(FixedFirst, BeforeTick);
        tick.insert_after(FixedLast, AfterTick);

        let drawing = (FixedLoopSystems::Blend, FixedLoopSystems::Follow).chain();
        app.configure_sets(
            PostUpdate,
            drawing.after(AnimationSystems).before(TransformSystems::Propagate),
        )
        .configure_sets(PreUpdate, FixedLoopSystems::ReadDevices.after(InputSystems));
    }
}
