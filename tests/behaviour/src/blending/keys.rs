//! Pairing the elements of a sequence by key.

use super::laws::*;
use fixed_loop::{Interpolate, blend::Step};
use proptest::prelude::*;
use std::collections::{HashMap, VecDeque};
use std::{cell::Cell, hash::Hash};

#[derive(Interpolate, Clone, Debug, PartialEq)]
struct Entity<K = u32> {
    #[interpolate(key)]
    id: K,
    x: f64,
}

describe!(for[K: Describe] Entity<K> => |entity| fields![entity.x].keyed(&entity.id));

fn entities<K>(pairs: impl IntoIterator<Item = (K, f64)>) -> Vec<Entity<K>> {
    pairs.into_iter().map(|(id, x)| Entity { id, x }).collect()
}

#[test]
fn keyed_sequences_keep_the_laws() {
    hold(|values: [f64; 9]| entities(values.map(|x| (pick(x, 6), x))));
    hold(|values: [f64; 9]| VecDeque::from(entities(values.map(|x| (pick(x, 30), x)))));
    hold(|[id, x]| Entity { id: pick(id, 2), x });
    hold(|values: [f64; 6]| {
        let slot = |x| (pick(x, 7) > 1).then(|| Box::new(Entity { id: pick(x, 9), x }));
        values.map(slot).into_iter().collect::<Box<[_]>>()
    });
}

#[test]
fn a_spawn_is_drawn_where_it_is() {
    let drawn = entities([(1, 0.0)]).interpolate(&entities([(2, 500.0), (1, 2.0)]), 0.5);
    assert_eq!(drawn, entities([(2, 500.0), (1, 1.0)]));
    assert_eq!(vec![0.0].interpolate(&vec![2.0, 500.0], 0.5), [1.0, 500.0]);
}

#[test]
fn a_removal_leaves_the_others_on_their_paths() {
    let previous = entities([(1, 0.0), (2, 100.0), (3, 200.0)]);
    let drawn = previous.interpolate(&entities([(2, 102.0), (3, 202.0)]), 0.5);
    assert_eq!(drawn, entities([(2, 101.0), (3, 201.0)]));
}

#[test]
fn keys_reach_through_box_and_option() {
    let slot = |id, x| Some(Box::new(Entity { id, x }));
    let drawn = vec![slot(1, 0.0), None, slot(2, 10.0)]
        .interpolate(&vec![slot(2, 12.0), slot(1, 2.0), None], 0.5);
    assert_eq!(drawn, [slot(2, 11.0), slot(1, 1.0), None]);
}

#[test]
fn variants_with_one_key_are_different_entities() {
    #[derive(Interpolate, Debug, PartialEq)]
    enum Thing {
        Ship(#[interpolate(key)] u32, f32),
        Rock(#[interpolate(key)] u32, f32),
    }
    use Thing::{Rock, Ship};
    let drawn =
        vec![Ship(1, 0.0), Rock(1, 10.0)].interpolate(&vec![Rock(1, 12.0), Ship(1, 2.0)], 0.5);
    assert_eq!(drawn, [Rock(1, 11.0), Ship(1, 1.0)]);
}

#[test]
fn equal_keys_pair_in_their_order() {
    let previous = entities([(7, 0.0), (7, 10.0), (1, 50.0)]);
    let drawn = previous.interpolate(&entities([(1, 52.0), (7, 2.0), (7, 12.0), (7, 99.0)]), 0.5);
    assert_eq!(drawn, entities([(1, 51.0), (7, 1.0), (7, 11.0), (7, 99.0)]));
}

#[test]
fn equal_keys_do_not_cross_when_another_moves_past_them() {
    let next = entities([(2, 50.0), (1, 0.0), (1, 100.0)]);
    assert_eq!(entities([(1, 0.0), (2, 50.0), (1, 100.0)]).interpolate(&next, 0.5), next);
}

/// Half-way from each of `shown` to the first unused element of `other` with its key.
fn paired_in_order(shown: &[Entity], other: &[Entity]) -> Vec<Entity> {
    let mut waiting = HashMap::<_, VecDeque<_>>::new();
    other.iter().for_each(|entity| waiting.entry(entity.id).or_default().push_back(entity.x));
    entities(shown.iter().map(|entity| {
        let partner = waiting.get_mut(&entity.id).and_then(VecDeque::pop_front);
        (entity.id, (entity.x + partner.unwrap_or(entity.x)) / 2.0)
    }))
}

/// Removes, inserts and moves entities, or shuffles them all.
fn edit(ids: &mut Vec<u32>, edits: u32, random: &mut fastrand::Rng) {
    for new_id in 1_000_000..1_000_000 + edits {
        let mut place = || random.usize(..=ids.len());
        let (a, b) = (place(), place());
        let (start, end) = (a.min(b), a.max(b));
        match random.u8(..8) {
            0 | 1 => drop(ids.drain(start..end.min(start + 1))),
            2 | 3 => ids.insert(start, new_id),
            4 => drop(ids.drain(start..end)),
            5 => ids[start..end].reverse(),
            6 => ids[..end].rotate_left(start),
            _ => random.shuffle(&mut ids[start..end]),
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn equal_keys_pair_off_in_order_after_any_edit(length in 0..150_u32, kinds in 1..100_u32, edits in 0..6_u32, seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut ids: Vec<_> = (0..length).map(|_| random.u32(..kinds)).collect();
        let numbered = |ids: &[u32], pace: f64| entities(ids.iter().zip(0..).map(|(id, i)| (id % kinds, f64::from(i) * pace)));
        let previous = numbered(&ids, 1.0);
        edit(&mut ids, edits, random);
        let next = numbered(&ids, 1024.0);

        for (step, expected) in [
            (Step::new(0.5), paired_in_order(&next, &previous)),
            (Step::new(0.5).holding(), paired_in_order(&previous, &next)),
        ] {
            prop_assert_eq!(&previous.interpolate_step(&next, step), &expected);
            let mut out = VecDeque::from(next.clone());
            VecDeque::from(previous.clone()).interpolate_step_into(&next.clone().into(), step, &mut out);
            prop_assert_eq!(out, expected);
        }
    }

    #[test]
    fn pairing_agrees_with_a_hash_map(length in 0..300_u32, edits in 0..12_u32, seed: u64) {
        let mut ids: Vec<_> = (0..length).collect();
        let previous = entities(ids.iter().map(|&id| (id, f64::from(id) * 10.0)));
        edit(&mut ids, edits, &mut fastrand::Rng::with_seed(seed));
        let next = entities(ids.iter().map(|&id| (id, f64::from(id) * 10.0 + 2.0)));

        let before: HashMap<_, _> = previous.iter().map(|entity| (entity.id, entity.x)).collect();
        let expected = entities(next.iter().map(|e| (e.id, (before.get(&e.id).unwrap_or(&e.x) + e.x) / 2.0)));
        prop_assert_eq!(&previous.interpolate(&next, 0.5), &expected);

        let in_two_pieces = |all: Vec<Entity>| {
            let mut ring = VecDeque::from(all[all.len() / 3..].to_vec());
            all[..all.len() / 3].iter().rev().for_each(|entity| ring.push_front(entity.clone()));
            ring
        };
        prop_assert_eq!(in_two_pieces(previous).interpolate(&in_two_pieces(next), 0.5), expected);
    }
}

thread_local!(static COMPARISONS: Cell<u32> = const { Cell::new(0) });

#[derive(Clone, Eq)]
struct Counted(u32);

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        self.0 == other.0
    }
}

impl Hash for Counted {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

#[test]
fn comparisons_grow_only_with_the_length() {
    const LENGTH: u32 = 1 << 14;
    let orders: [fn(u32) -> u32; 7] = [
        |i| LENGTH - i,
        |i| (i + LENGTH / 2) % LENGTH,
        |i| i.wrapping_mul(7919) % LENGTH,
        |i| i ^ 1,
        |i| i + LENGTH,
        |i| i << 16,
        |i| i % 3,
    ];
    let list = |order: fn(u32) -> u32| entities((0..LENGTH).map(|i| (Counted(order(i)), 0.0)));
    for (index, order) in orders.into_iter().enumerate() {
        for (previous, next) in [(list(|i| i), list(order)), (list(order), list(|i| i))] {
            COMPARISONS.set(0);
            assert_eq!(previous.interpolate(&next, 0.5).len(), next.len());
            assert!(
                COMPARISONS.get() < 16 * LENGTH,
                "order {index}: {} each",
                COMPARISONS.get() / LENGTH
            );
        }
    }
}
