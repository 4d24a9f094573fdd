//! Blending by key.

use crate::race::{FEW, MANY, Races, Ticks};
use fixed_loop::Interpolate;
use glam::Vec3;
use std::collections::HashMap;

#[derive(Interpolate, Clone, Copy)]
struct Entity {
    #[interpolate(key)]
    id: u32,
    position: Vec3,
}

fn with_a_map(Ticks { previous, next, out, alpha }: &mut Ticks<Entity>) {
    let before: HashMap<_, _> = previous.iter().map(|entity| (entity.id, entity)).collect();
    out.clear();
    out.extend(next.iter().map(|&Entity { id, position }| Entity {
        id,
        position: before.get(&id).map_or(position, |old| old.position.lerp(position, *alpha)),
    }));
}

/// A hundredth are removed, and as many are added, all at random places.
fn churned(count: usize) -> Ticks<Entity> {
    let mut random = fastrand::Rng::with_seed(1);
    let entity = |id, x| Entity { id, position: Vec3::splat(x) };
    let previous: Vec<_> = (0..count as u32).map(|id| entity(id, random.f32())).collect();
    let mut next = Vec::new();
    for old in &previous {
        next.extend((random.u8(..100) == 0).then(|| entity(old.id + count as u32, 0.0)));
        next.extend((random.u8(..100) != 0).then(|| entity(old.id, old.position.x + 1.0)));
    }
    Ticks::new(previous, next)
}

pub fn keyed(races: &mut Races) {
    let contenders =
        [("derived", Ticks::derived as fn(&mut _)), ("a `HashMap` each frame", with_a_map)];
    let shuffled = |count| {
        let mut ticks = churned(count);
        fastrand::Rng::with_seed(2).shuffle(&mut ticks.next);
        ticks
    };
    for size in [FEW, MANY] {
        races.run_on("keyed, 1% out and 1% in", size, churned, &contenders);
        races.run_on("keyed, shuffled", size, shuffled, &contenders);
    }
}
