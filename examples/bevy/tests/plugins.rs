//! avian, in the fixed schedule, gives the same bits with the plugin as without.

use avian2d::prelude::*;
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_fixed_loop::prelude::*;
use std::time::Duration;

#[derive(Resource, Default)]
struct Truths(Vec<[u32; 3]>);

/// Every body's true pose in every frame, and where one that only drifts was drawn.
fn play(blends: bool) -> (Vec<[u32; 3]>, Vec<f32>) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(16)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(7)))
        .init_resource::<Truths>()
        .add_systems(Update, |mut truths: ResMut<Truths>, bodies: Query<(&Transform, &Name)>| {
            truths.0.extend(
                bodies.iter().sort::<&Name>().map(|(t, _)| {
                    [t.translation.x, t.translation.y, t.rotation.z].map(f32::to_bits)
                }),
            );
        });
    if blends {
        app.add_plugins(FixedLoopPlugins.build().disable::<SmoothTimePlugin>());
    }
    app.finish();

    let world = app.world_mut();
    world.spawn((RigidBody::Static, Collider::rectangle(40.0, 1.0), Transform::default()));
    for index in 0..8 {
        let place = Transform::from_xyz(0.3 * index as f32, 1.5 + 1.2 * index as f32, 0.0);
        world.spawn((
            RigidBody::Dynamic,
            Collider::rectangle(1.0, 1.0),
            place,
            Name::new(index.to_string()),
            TickInterpolated,
        ));
    }
    let drifting =
        (RigidBody::Kinematic, LinearVelocity(Vec2::X), Transform::from_xyz(0.0, 50.0, 0.0));
    let drifter = world.spawn((drifting, TickInterpolated)).id();

    let drawn = (0..600).map(|_| {
        app.update();
        app.world().get::<GlobalTransform>(drifter).unwrap().translation().x
    });
    let drawn = drawn.collect();
    (app.world_mut().remove_resource::<Truths>().unwrap().0, drawn)
}

#[test]
fn the_same_bits_and_even_motion() {
    let (with, without) = (play(true), play(false));
    assert!(with.0 == without.0);
    assert_ne!(with.0[..10], with.0[with.0.len() - 10..], "nothing moved");

    let is_even = |xs: &[f32]| xs[10..].windows(2).all(|x| (x[1] - x[0] - 0.007).abs() < 1e-5);
    assert!(is_even(&with.1) && !is_even(&without.1));
}
