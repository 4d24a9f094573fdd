use crate::*;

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

fn smoothed_app() -> App {
    let mut app = bare_app();
    app.add_plugins(FixedLoopPlugins);
    app
}

#[test]
fn counted_ticks_are_not_smoothed() {
    let ticks = |mut app: App| {
        let run = |count| {
            app.insert_resource(TimeUpdateStrategy::FixedTimesteps(count)).update();
            app.world().resource::<Time<Fixed>>().elapsed().as_millis() / 16
        };
        [3, 1, 2].repeat(40).into_iter().map(run).collect::<Vec<_>>()
    };
    assert_eq!(ticks(smoothed_app()), ticks(bare_app()));
}

#[test]
fn what_first_does_to_the_clock_is_kept_in_any_order() {
    use bevy_time::{TimeSystems, time_system};
    let pause = |mut clock: ResMut<Time<Virtual>>| {
        if clock.elapsed().as_secs() >= 1 {
            clock.pause();
            clock.set_relative_speed(3.0);
        }
    };
    let orders = [
        pause.into_configs(),
        pause.in_set(TimeSystems).before(time_system),
        pause.in_set(TimeSystems).after(time_system),
    ];
    for system in orders {
        let mut app = smoothed_app();
        app.add_systems(First, system);
        [16, 17, 17].repeat(40).into_iter().for_each(|millis| frame(&mut app, millis));
        let clock = clock(&mut app);
        assert!(clock.is_paused() && clock.relative_speed() == 3.0);
        assert!(clock.elapsed().as_millis() < 1040);
    }
}

#[test]
fn no_change_of_timestep_takes_the_picture_back() {
    for seed in 0..20 {
        let (mut app, mut random) = (new_app(), fastrand::Rng::with_seed(seed));
        let entities = [false, true].map(|extrapolates| {
            let mut entity = app.world_mut().spawn((Transform::default(), TickInterpolated));
            if extrapolates {
                entity.insert(TickExtrapolated);
            }
            entity.id()
        });
        app.add_systems(FixedUpdate, |mut all: Query<&mut Transform>, time: Res<Time>| {
            all.iter_mut().for_each(|mut t| t.translation.x += time.delta().as_millis() as f32)
        });
        let mut last = [0.0; 2];
        for _ in 0..200 {
            if random.u8(..4) == 0 {
                let timestep = Duration::from_millis(4 << random.u8(..5));
                app.world_mut().resource_mut::<Time<Fixed>>().set_timestep(timestep);
            }
            frame(&mut app, random.u64(..12));
            let now = entities.map(|entity| drawn(&app, entity).x);
            assert!(now[0] >= last[0] && now[1] >= last[1] - 0.001, "{last:?} to {now:?}");
            last = now;
        }
        assert!(last[0] > 900.0);
    }
}
