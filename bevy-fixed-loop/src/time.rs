//! Smooths Bevy's own clock.

use bevy_app::prelude::*;
use bevy_ecs::{message::message_update_system, prelude::*};
use bevy_time::{Real, Time, TimeSystems, Virtual, time_system, update_virtual_time};
use fixed_loop::{Smoothing, plugin::Smoother};

/// Takes the clock's error out of `Time` and `Time<Virtual>`, and so out of ticks, animations and
/// cameras. `Time<Real>` stays as it is. [`TimeSmoothing`] says how.
#[derive(Clone, Copy, Debug, Default)]
pub struct SmoothTimePlugin;

/// How [`SmoothTimePlugin`] smooths: [`Smoothing::Adaptive`], unless you change it, at any time.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_fixed_loop::prelude::*};
/// App::new().add_plugins(FixedLoopPlugins).insert_resource(TimeSmoothing(fixed_loop::Smoothing::Off));
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeSmoothing(pub Smoothing);

impl Default for TimeSmoothing {
    fn default() -> Self {
        Self(Smoothing::Adaptive)
    }
}

/// The virtual clock before this frame. Bevy advances it by the raw time, and it is done again.
#[derive(Resource)]
struct Redo {
    before: Time<Virtual>,
    smoother: Smoother,
}

impl Plugin for SmoothTimePlugin {
    fn build(&self, app: &mut App) {
        let save = |mut redo: ResMut<Redo>, time: Res<Time<Virtual>>| redo.before = *time;
        app.init_resource::<TimeSmoothing>()
            .insert_resource(Redo {
                before: Time::default(),
                smoother: Smoother::new(Smoothing::Off),
            })
            .add_systems(
                First,
                (save.before(time_system), smooth.after(time_system))
                    .in_set(TimeSystems)
                    .after(message_update_system),
            );
    }
}

fn smooth(
    mut redo: ResMut<Redo>,
    mut time: ResMut<Time>,
    mut scaled: ResMut<Time<Virtual>>,
    real: Res<Time<Real>>,
    setting: Res<TimeSmoothing>,
) {
    redo.smoother.set_smoothing(setting.0);
    redo.smoother.set_catch_up_limit(scaled.max_delta());
    let mut smoothed = *real;
    smoothed.advance_by(redo.smoother.smooth(real.delta()));
    *scaled = redo.before;
    update_virtual_time(&mut time, &mut scaled, &smoothed);
}
