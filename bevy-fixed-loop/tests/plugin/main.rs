//! The plugin in an app with no window, whose frames take the times that a test gives.

mod blending;
mod input;
mod same_bits;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy_fixed_loop::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};
use bevy_transform::prelude::*;
use std::time::Duration;

/// Ticks of 16 ms. Its first frame takes no time.
fn bare_app() -> App {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        TransformPlugin,
        bevy_input::InputPlugin,
    ))
    .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(16)));
    app
}

fn new_app() -> App {
    let mut app = bare_app();
    app.add_plugins(FixedLoopPlugins.build().disable::<SmoothTimePlugin>());
    frame(&mut app, 0);
    app
}

fn frame(app: &mut App, millis: u64) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
    app.update();
}

fn clock(app: &mut App) -> Mut<'_, Time<Virtual>> {
    app.world_mut().resource_mut()
}

#[test]
fn no_order_is_ambiguous() {
    #[derive(Component, Interpolate, Clone, PartialEq)]
    struct Fuel(f32);

    let conflicts = |mut app: App| {
        let settings =
            ScheduleBuildSettings { ambiguity_detection: LogLevel::Warn, ..Default::default() };
        app.configure_schedules(settings);
        (0..3).for_each(|_| frame(&mut app, 20));
        let schedules = app.world().resource::<Schedules>().iter();
        let counts = schedules
            .map(|(label, schedule)| (label, schedule.graph().conflicting_systems().len()));
        counts
            .filter(|(_, count)| *count > 0)
            .map(|conflict| format!("{conflict:?}"))
            .collect::<Vec<_>>()
    };
    let mut app = bare_app();
    app.add_plugins((FixedLoopPlugins, InterpolatePlugin::<Fuel>::default()));
    assert_eq!(conflicts(app), conflicts(bare_app()));
}

#[test]
fn bevys_own_clock_is_smoothed_and_keeps_its_speed() {
    let mut app = bare_app();
    app.add_plugins(SmoothTimePlugin);
    clock(&mut app).set_relative_speed(0.5);
    for (index, millis) in [16, 17, 17].repeat(100).into_iter().enumerate() {
        frame(&mut app, millis);
        let micros = app.world().resource::<Time>().delta().as_micros();
        assert!(index < 120 || micros.abs_diff(8_333) < 10, "{micros} µs in frame {index}");
    }
    assert!(clock(&mut app).elapsed().as_millis().abs_diff(2_492) < 7);
}
