//! `GlobalTransform`, and changes of parent.

use crate::*;

/// Runs a change once, in the first run of `schedule` after 160 ms of ticks.
fn at_160(
    app: &mut App,
    schedule: impl ScheduleLabel,
    entity: Entity,
    change: impl Fn(EntityWorldMut) + Send + Sync + 'static,
) {
    let is_due = |time: Res<Time<Fixed>>, mut is_done: Local<bool>| {
        time.elapsed().as_millis() > 160 && !std::mem::replace(&mut *is_done, true)
    };
    app.add_systems(
        schedule,
        (move |world: &mut World| change(world.entity_mut(entity))).run_if(is_due),
    );
}

#[test]
fn leaving_a_parent_in_place_gives_what_plain_bevy_does() {
    for millis in [3, 7, 16, 40] {
        for schedule in [FixedFirst.intern(), Update.intern(), Last.intern()] {
            let left_at = |mut app: App| {
                let platform =
                    app.world_mut().spawn((Transform::default(), TickInterpolated, Moves)).id();
                let rider = app.world_mut().spawn((Transform::default(), ChildOf(platform))).id();
                at_160(&mut app, schedule, rider, |mut rider| _ = rider.remove_parent_in_place());
                path(app.add_systems(FixedUpdate, step), rider, millis, 300 / millis as usize).pop()
            };
            let mut plain = bare_app();
            frame(&mut plain, 0);
            assert_eq!(left_at(new_app()), left_at(plain), "{millis} ms in {schedule:?}");
        }
    }
}

#[test]
fn frames_see_the_drawn_global_transform() {
    #[derive(Resource, Default)]
    struct Picked(Vec<Vec3>);

    let (mut app, parent) = moving(FixedUpdate);
    let child = app.world_mut().spawn((Transform::default(), ChildOf(parent))).id();
    let pick = move |all: Query<&GlobalTransform>, mut picked: ResMut<Picked>| {
        picked.0.push(all.get(child).unwrap().translation());
    };
    let path = path(app.init_resource::<Picked>().add_systems(Update, pick), child, 7, 30);
    assert_eq!(app.world().resource::<Picked>().0[1..], path[..29]);
}

#[test]
fn the_same_parent_again_is_nothing() {
    let (mut app, entity) = moving(FixedUpdate);
    let parent = app.world_mut().spawn(Transform::default()).add_child(entity).id();
    app.add_systems(FixedUpdate, move |mut commands: Commands| {
        commands.entity(entity).insert(ChildOf(parent));
    });
    assert_steps(&path(&mut app, entity, 7, 50)[3..], Vec3::X * 7.0);
}

#[test]
fn stepping_off_a_platform_or_onto_one_is_even() {
    for schedule in [FixedFirst.intern(), PreUpdate.intern(), Last.intern()] {
        for is_leaving in [true, false] {
            let (mut app, platform) = moving(FixedUpdate);
            let turned =
                Transform::from_xyz(0.0, 9.0, 0.0).with_rotation(Quat::from_rotation_z(1.0));
            app.world_mut().entity_mut(platform).insert(turned.with_scale(Vec3::splat(2.0)));
            let mut rider =
                app.world_mut().spawn((Transform::from_xyz(1.0, 2.0, 0.0), TickInterpolated));
            if is_leaving {
                rider.insert(ChildOf(platform));
            } else {
                rider.insert(Moves);
            }
            let rider = rider.id();
            at_160(&mut app, schedule, rider, move |mut rider| match is_leaving {
                true => _ = rider.remove_parent_in_place().insert(Moves),
                false => _ = rider.set_parent_in_place(platform).remove::<Moves>(),
            });
            println!("{schedule:?}, leaving: {is_leaving}");
            assert_steps(&path(&mut app, rider, 4, 80)[4..], Vec3::X * 4.0);
        }
    }
}
