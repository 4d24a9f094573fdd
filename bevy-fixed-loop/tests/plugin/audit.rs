use crate::*;
use std::sync::Mutex;

static LOGGED: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, about: &log::Metadata) -> bool {
        about.target().starts_with("bevy_fixed_loop")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            LOGGED.lock().unwrap().push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

#[derive(Component, Interpolate, Clone, Default, PartialEq)]
struct Turret {
    heading: f32,
}

#[derive(Component, Interpolate, Clone, Default, PartialEq)]
struct LinearVelocity(Vec2);

#[test]
fn it_logs_each_finding_once() {
    log::set_logger(&Logger).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let logged = |cuts: bool| {
        let (mut app, entity) = moving(FixedUpdate);
        let respawn = move |all: Single<(&mut Transform, &mut Turret, &mut LinearVelocity)>,
                            mut commands: Commands| {
            let (mut transform, mut turret, mut velocity) = all.into_inner();
            turret.heading = (turret.heading + 7.0) % 360.0;
            velocity.0.y -= 1.0;
            if transform.translation.x > 900.0 {
                (transform.translation.x, velocity.0.y) = (0.0, 30.0);
                if cuts {
                    commands.entity(entity).cut();
                }
            }
        };
        app.world_mut().entity_mut(entity).insert((Turret::default(), LinearVelocity::default()));
        app.add_plugins((
            AuditPlugin,
            InterpolatePlugin::<Turret>::default(),
            InterpolatePlugin::<LinearVelocity>::default(),
        ));
        app.world_mut().entity_mut(entity).insert(Name::new("hero"));
        let bullet = app.world_mut().spawn((Transform::default(), TickInterpolated)).id();
        app.add_systems(FixedUpdate, move |world: &mut World| {
            world.get_mut::<Transform>(bullet).unwrap().translation.y += 500.0
        });
        app.add_systems(FixedUpdate, respawn.after(step));
        (0..1000).for_each(|_| frame(&mut app, 7));
        std::mem::take(&mut *LOGGED.lock().unwrap())
    };
    let [transform, turret] = logged(false).try_into().unwrap();
    assert!(
        transform.contains("Transform` jumped by up to 896")
            && transform.ends_with("`cut()` on its entity"),
        "{transform}"
    );
    assert!(
        turret.contains("Turret.heading` jumped") && turret.contains("#[interpolate(degrees)]"),
        "{turret}"
    );
    assert!(transform.contains("(hero)"), "{transform}");
    assert_eq!(logged(true).len(), 1);
}
