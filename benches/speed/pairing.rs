//! Blending by key.

use crate::race::{Races, SIZES, Ticks};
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
    for (count, name) in SIZES {
        let mut ticks = churned(count);
        let contenders =
            [("derived", Ticks::derived as fn(&mut _)), ("a HashMap each frame", with_a_map)];
        races.run(&format!("{name} keyed, 1% out and 1% in"), count, &mut ticks, &contenders);
        fastrand::Rng::with_seed(2).shuffle(&mut ticks.next);
        races.run(&format!("{name} keyed, shuffled"), count, &mut ticks, &contenders);
    }
}
