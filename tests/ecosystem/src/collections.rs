//! Each collection pairs as its kind demands, takes `each`, and reuses its memory.

use crate::blending::laws::*;
use arrayvec::{ArrayString, ArrayVec};
use fixed_loop::{Button, Interpolate, TickInput, blend::Step};
use indexmap::{IndexMap, IndexSet};
use slab::Slab;
use smallvec::SmallVec;
use thunderdome::{Arena, Index};

describe!(for[T: Describe] SmallVec<[T; 2]> => |all| sequence(all));
describe!(for[T: Describe] ArrayVec<T, 8> => |all| sequence(all));
describe!(for[T: Describe] IndexMap<usize, T> => |all| entries(all));
describe!(for[T: Describe] Slab<T> => |all| Tree { is_guessed: true, ..entries(all) });
describe!(for[T: Describe] Arena<T> => |all| entries(all));
describe!(IndexSet<usize> => |all| discrete(sequence(all)));
describe!(ArrayString<8> => |text| text.as_str());
describe!(Index => |index| index.to_bits());

#[derive(Interpolate, Clone, Debug, PartialEq)]
struct Unit(#[interpolate(key)] usize, f64);
describe!(Unit => |unit| fields![unit.1].keyed(unit.0));

fn units(values: [f64; 7]) -> impl Iterator<Item = Unit> {
    some(values).map(|x| Unit(pick(x, 4), x))
}

/// With holes, and slots that were used before.
macro_rules! churned {
    ($arena:ident, $values:expr) => {{
        let (mut arena, mut handles) = ($arena::new(), Vec::new());
        for x in some::<9>($values) {
            handles.push(arena.insert(x));
            if pick(x, 3) == 0 {
                arena.remove(handles.swap_remove(pick(x, handles.len())));
            }
        }
        arena
    }};
}

#[test]
fn they_keep_the_laws() {
    hold(|values: [f64; 6]| some(values).collect::<SmallVec<[_; 2]>>());
    hold(|values: [f64; 6]| some(values).collect::<ArrayVec<_, 8>>());
    hold(|values| units(values).collect::<SmallVec<[_; 2]>>());
    hold(|values| units(values).collect::<ArrayVec<_, 8>>());
    hold(|values| units(values).map(|unit| (unit.0, unit.1)).collect::<IndexMap<_, _>>());
    hold(|values| churned!(Slab, values));
    hold(|values| churned!(Arena, values));
    hold(|values| churned!(Arena, values).iter().next().map(|(index, _)| index));
    hold(|[x]| {
        (IndexSet::from([pick(x, 9)]), ArrayString::<8>::from(["a", "b"][pick(x, 2)]).unwrap())
    });
}

#[derive(Interpolate)]
struct Headings(
    #[interpolate(each(degrees))] SmallVec<[f32; 2]>,
    #[interpolate(each(degrees))] ArrayVec<f32, 8>,
    #[interpolate(each(degrees))] IndexMap<usize, f32>,
    #[interpolate(each(degrees))] Slab<f32>,
    #[interpolate(each(degrees))] Arena<f32>,
);

impl Headings {
    fn new(angles: &[f32]) -> Self {
        let (all, mut arena) = (|| angles.iter().copied(), Arena::new());
        all().for_each(|angle| _ = arena.insert(angle));
        Self(
            all().collect(),
            all().collect(),
            all().enumerate().collect(),
            all().enumerate().collect(),
            arena,
        )
    }

    fn angles(&self) -> [Vec<f32>; 5] {
        let (slab, arena) = (self.3.iter().map(|(_, &x)| x), self.4.iter().map(|(_, &x)| x));
        [
            self.0.to_vec(),
            self.1.to_vec(),
            self.2.values().copied().collect(),
            slab.collect(),
            arena.collect(),
        ]
    }
}

#[test]
fn each_and_holding_reach_their_elements_with_no_allocation() {
    let (previous, next) =
        (Headings::new(&[350.0, 0.0, 0.0]), Headings::new(&[10.0, 4.0, 4.0, 9.0]));
    let mut drawn = previous.interpolate(&next, 0.25);
    assert_eq!(drawn.angles(), [[355.0, 1.0, 1.0, 9.0]; 5]);
    for (step, length) in [(Step::new(0.25).holding(), 3), (Step::new(0.25), 4)] {
        let counts =
            allocation_counter::measure(|| previous.interpolate_step_into(&next, step, &mut drawn));
        assert_eq!(counts.count_total, 0);
        assert_eq!(drawn.angles(), [&[355.0, 1.0, 1.0, 9.0][..length]; 5]);
    }
}

#[test]
fn a_reused_slot_does_not_streak() {
    let mut previous = Arena::new();
    let dies = previous.insert(0.0);
    let mut next = previous.clone();
    next.remove(dies);
    let born = next.insert(500.0);
    assert_eq!((born.slot(), previous.interpolate(&next, 0.5)[born]), (dies.slot(), 500.0));

    let slab = |unit| Slab::from_iter([(0, unit)]);
    assert_eq!(slab(Unit(1, 0.0)).interpolate(&slab(Unit(2, 500.0)), 0.5)[0], Unit(2, 500.0));
}

#[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
struct Orb([f32; 2]);

/// So many orbs, which all move a little, but for one that makes way for another far off.
fn slab_with_a_reused_slot(count: usize, reused: usize) -> [Slab<Orb>; 2] {
    let random = &mut fastrand::Rng::with_seed(count as u64);
    let previous: Slab<_> =
        (0..count).map(|i| (i, Orb([200.0 * random.f32(), 200.0 * random.f32()]))).collect();
    let mut next = previous.clone();
    next.iter_mut().for_each(|(_, Orb([x, _]))| *x += 2.0);
    next.remove(reused);
    assert_eq!(next.insert(Orb([900.0, -400.0])), reused);
    [previous, next]
}

#[test]
fn a_slab_tells_a_reused_slot_with_no_key() {
    for (count, reused) in [(2, 0), (3, 1), (8, 7), (500, 0), (500, 123)] {
        let [previous, next] = slab_with_a_reused_slot(count, reused);
        let (mut drawn, mut shifted) = (next.clone(), next.clone());
        let counts =
            allocation_counter::measure(|| previous.interpolate_into(&next, 0.5, &mut drawn));
        assert_eq!(counts.count_total, 0);
        let held = previous.interpolate_step(&next, Step::new(0.5).holding());
        fixed_loop::plugin::Offset::new().add(&mut shifted, &previous, &next, 1.0);
        for (slot, after) in &next {
            let blend = previous[slot].interpolate(after, 0.5);
            let expected = if slot == reused { (*after, previous[slot]) } else { (blend, blend) };
            assert_eq!((drawn[slot], held[slot]), expected, "slot {slot} of {count}");
            assert_eq!(shifted[slot] == *after, slot == reused);
        }
    }
}

#[test]
fn by_index_blends_a_reused_slot() {
    #[derive(Interpolate)]
    struct Orbs(#[interpolate(by_index)] Slab<Orb>);

    let [previous, next] = slab_with_a_reused_slot(8, 3);
    let blend = previous[3].interpolate(&next[3], 0.5);
    assert_eq!(Orbs(previous).interpolate(&Orbs(next), 0.5).0[3], blend);
}

#[test]
fn a_whole_arena_may_respawn() {
    let mut arena = Arena::new();
    (0..200_000).for_each(|_| _ = arena.insert(0.0));
    let mut copy = arena.snapshot();
    arena.clear();
    (0..200_000).for_each(|_| _ = arena.insert(1.0));
    arena.snapshot_into(&mut copy);
    assert!(copy.iter().eq(arena.iter()));
}

#[test]
fn an_index_map_holds_gamepads() {
    let (mut pads, mut waiting) = (IndexMap::<u8, Button>::new(), IndexMap::new());
    pads.entry(3).or_default().press();
    waiting.accumulate(&pads);
    waiting.accumulate(&IndexMap::new());
    assert_eq!(waiting.split(1)[&3].presses(), 1);
}
