//! Smooths Bevy's own clock.

use bevy_app::prelude::*;
use bevy_ecs::{message::message_update_system, prelude::*};
use bevy_time::{Real, Time, TimeSystems, TimeUpdateStrategy, Virtual, time_system};
use fixed_loop::{Smoothing, plugin::Smoother};
use std::time::Duration;

/// Takes the clock's error out of `Time` and `Time<Virtual>`, and so out of ticks, animations and
/// cameras. `Time<Real>` stays as it is, and so does `TimeUpdateStrategy::FixedTimesteps`.
/// [`TimeSmoothing`] says how.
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

impl Plugin for SmoothTimePlugin {
    fn build(&self, app: &mut App) {
        let smooth = smooth.after(time_system).after(message_update_system);
        app.init_resource::<TimeSmoothing>().add_systems(First, smooth.in_set(TimeSystems));
    }
}

/// Replaces the step that Bevy's clock has just taken. Its settings stay as they are now, since any
/// system in `First` may have changed them.
fn smooth(
    mut smoother: Local<Option<Smoother>>,
    mut time: ResMut<Time>,
    mut clock: ResMut<Time<Virtual>>,
    real: Res<Time<Real>>,
    strategy: Res<TimeUpdateStrategy>,
    setting: Res<TimeSmoothing>,
) {
    let smoother = smoother.get_or_insert_with(|| Smoother::new(Smoothing::Off));
    let is_counted = matches!(*strategy, TimeUpdateStrategy::FixedTimesteps(_));
    smoother.set_smoothing(if is_counted { Smoothing::Off } else { setting.0 });
    smoother.set_catch_up_limit(clock.max_delta());
    let smoothed = smoother.smooth(real.delta());

    let scaled = |delta: Duration| delta.mul_f64(clock.effective_speed_f64());
    let is_clamped = clock.delta() >= clock.max_delta();
    let is_set_by_hand = clock.delta().abs_diff(scaled(real.delta())) > Duration::from_micros(1);
    if smoothed == real.delta() || is_clamped || is_set_by_hand {
        return;
    }
    let mut redone = Time::new_with(*clock.context());
    redone.set_wrap_period(clock.wrap_period());
    redone.advance_to(clock.elapsed() - clock.delta());
    redone.advance_by(scaled(smoothed).min(clock.max_delta()));
    (*clock, *time) = (redone, redone.as_generic());
}
