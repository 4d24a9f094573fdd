//! Whatever a game does before `Blend`, it does the same with the plugin as without.

use crate::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::schedule::ScheduleLabel;
use fastrand::Rng;

/// Its copy is inexact, and its `==` can't tell everything apart.
#[derive(Component, Clone, Debug)]
struct Fuel(f32, u32);

impl Interpolate for Fuel {
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        Self(self.0 * (1.0 - alpha) + next.0 * alpha + 0.001, 0)
    }
}

impl PartialEq for Fuel {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

#[derive(Component, PartialEq, Eq, PartialOrd, Ord)]
struct Born(usize, usize);

#[derive(Resource)]
struct Chaos {
    random: Rng,
    seen: Vec<u32>,
}

fn meddle(world: &mut World) {
    world.resource_scope(|world, mut chaos: Mut<Chaos>| {
        let Chaos { random, seen } = &mut *chaos;
        let mut all = world.query_filtered::<(Entity, &Transform, &Fuel, &Born), Allow<Disabled>>();
        // Bevy's order of archetypes follows their ids, which any plugin shifts.
        let mut entities = Vec::new();
        for (entity, transform, fuel, _) in all.iter(world).sort::<&Born>() {
            let numbers =
                [transform.translation.x, transform.rotation.z, transform.scale.y, fuel.0];
            seen.extend(numbers.map(f32::to_bits).into_iter().chain([fuel.1]));
            entities.push(entity);
        }
        if entities.len() < 3 || random.u8(..20) == 0 {
            world.spawn((
                Transform::default(),
                Fuel(1.0, 0),
                Born(seen.len(), entities.len()),
                TickInterpolated,
            ));
            return;
        }
        let (parent, by) = (entities[random.usize(..entities.len())], random.f32());
        let is_root = world.get::<ChildOf>(parent).is_none();
        let mut entity = world.entity_mut(entities[random.usize(..entities.len())]);
        match random.u8(..30) {
            0 => entity.despawn(),
            1 if is_root && entity.id() != parent && !entity.contains::<Children>() => {
                _ = entity.insert(ChildOf(parent))
            }
            2 => _ = entity.remove::<ChildOf>(),
            3 => _ = entity.cut(),
            4 => _ = entity.insert(Disabled),
            5..=7 => _ = entity.remove::<Disabled>(),
            8 => _ = entity.remove::<TickInterpolated>(),
            9 | 10 => _ = entity.insert(TickInterpolated),
            11 => _ = entity.insert(TickExtrapolated),
            12 => _ = entity.insert(Transform::from_xyz(by, 0.0, 0.0)),
            13 => entity.get_mut::<Fuel>().unwrap().bypass_change_detection().1 += 1,
            14..20 => entity.get_mut::<Fuel>().unwrap().0 *= 0.5 + by,
            _ => {
                let mut transform = entity.get_mut::<Transform>().unwrap();
                transform.translation.x += by;
                transform.scale.y *= 0.5 + by;
                transform.rotate_z(by);
            }
        }
    });
}

/// All that the game saw, and the sum of what was drawn.
fn play(mut app: App, seed: u64) -> (Vec<u32>, f32) {
    let frames = [First.intern(), PreUpdate.intern(), Update.intern()];
    let ticks = [FixedFirst.intern(), FixedUpdate.intern(), FixedLast.intern()];
    frames.into_iter().chain(ticks).for_each(|schedule| _ = app.add_systems(schedule, meddle));
    app.add_systems(
        PostUpdate,
        meddle.before(FixedLoopSystems::Blend).before(TransformSystems::Propagate),
    )
    .insert_resource(Chaos { random: Rng::with_seed(seed), seen: Vec::new() });
    let (mut random, mut drawn) = (Rng::with_seed(seed), 0.0);
    for _ in 0..100 {
        frame(&mut app, [0, 3, 7, 16, 50][random.usize(..5)]);
        drawn += app.world_mut().query::<&Fuel>().iter(app.world()).map(|fuel| fuel.0).sum::<f32>();
    }
    (app.world_mut().remove_resource::<Chaos>().unwrap().seen, drawn)
}

#[test]
fn for_a_hundred_seeds() {
    for seed in 0..100 {
        let mut app = bare_app();
        app.add_plugins((
            FixedLoopPlugins.build().disable::<SmoothTimePlugin>(),
            InterpolatePlugin::<Fuel>::default(),
        ));
        let (with, without) = (play(app, seed), play(bare_app(), seed));
        assert!(with.0 == without.0, "the game differs with seed {seed}");
        assert!(with.1 != without.1, "nothing was blended with seed {seed}");
    }
}
