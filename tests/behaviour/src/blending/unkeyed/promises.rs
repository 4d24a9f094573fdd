//! What holds of a list with no key, whatever the guess.

use super::scenes::{Cull, KINDS};
use fixed_loop::blend::{Own, Step, pairs};
use fixed_loop::{Interpolate, plugin::Offset};
use glam::{Vec2, vec2};
use proptest::prelude::*;
use std::collections::{HashSet, VecDeque};
use std::{borrow::Cow, cell::Cell, ptr};

#[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
struct Bolt(f32, f32);

fn scattered() -> Vec<Bolt> {
    let random = &mut fastrand::Rng::with_seed(1);
    (0..12).map(|_| Bolt(random.u16(..800).into(), random.u16(..600).into())).collect()
}

fn moved(bolts: &[Bolt], distance: f32) -> Vec<Bolt> {
    bolts.iter().map(|bolt| Bolt(bolt.0 + distance, bolt.1)).collect()
}

#[test]
fn the_smallest_cases() {
    assert_eq!(vec![0.0, 700.0].interpolate(&vec![708.0], 0.5), [704.0]);
    assert_eq!(vec![0.0, 10.0, 20.0].interpolate(&vec![8.0, 18.0, 28.0], 0.5), [4.0, 14.0, 24.0]);
    let row = |xs: &[f32]| xs.iter().map(|&x| Bolt(x, 0.0)).collect::<Vec<_>>();
    let half_way = |from: &[f32], to: &[f32], blend: &[f32]| {
        assert_eq!(row(from).interpolate(&row(to), 0.5), row(blend));
    };
    half_way(&[0.0, 700.0], &[708.0], &[704.0]);
    half_way(&[0.0], &[700.0, 8.0], &[700.0, 4.0]);
    half_way(&[0.0, 10.0], &[10.0, 20.0], &[5.0, 15.0]);
    half_way(&[0.0, 10.0, 20.0], &[8.0, 18.0, 28.0], &[4.0, 14.0, 24.0]);
    half_way(&[0.0, 10.0, 20.0], &[8.0, 18.0], &[4.0, 14.0]);
    half_way(&[0.0, 100.0, 200.0, 300.0], &[4.0, 204.0, 304.0], &[2.0, 202.0, 302.0]);
    half_way(&[0.0, 100.0, 200.0, 300.0], &[304.0, 104.0, 204.0], &[302.0, 102.0, 202.0]);
    half_way(
        &[0.0, 100.0, 200.0, 300.0],
        &[4.0, 204.0, 304.0, -900.0],
        &[2.0, 202.0, 302.0, -900.0],
    );
    half_way(&[0.0, 100.0, 200.0], &[-900.0, 4.0, 104.0, 204.0], &[-900.0, 2.0, 102.0, 202.0]);
}

#[test]
fn a_long_row_that_loses_a_coin_stays_where_it_is() {
    let coins: Vec<_> = (0..5000_u16).map(|i| Bolt(32.0 * f32::from(i), 7.0)).collect();
    for taken in [0, 1, 2500, 4997] {
        let mut left = coins.clone();
        left.remove(taken);
        assert!(coins.interpolate(&left, 0.5) == left, "{taken}");
    }
}

#[test]
fn each_way_to_change_a_list_keeps_every_element_on_its_path() {
    const BORN: Bolt = Bolt(-300.0, 900.0);
    let changes: [fn(&mut Vec<Bolt>); 9] = [
        |all| _ = all.remove(0),
        |all| _ = all.remove(7),
        |all| _ = all.swap_remove(3),
        |all| _ = all.drain(1..9),
        |all| all.retain(|bolt| bolt.1 > 200.0),
        |all| all.insert(0, BORN),
        |all| all.push(BORN),
        |all| (_, ()) = (all.remove(0), all.push(BORN)),
        |all| (_, ()) = (all.swap_remove(4), all.push(BORN)),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let previous = scattered();
        let [mut next, mut half_way] = [8.0, 4.0].map(|distance| moved(&previous, distance));
        change(&mut next);
        change(&mut half_way);
        assert_eq!(previous.interpolate(&next, 0.5), half_way, "change {number}");
        assert_eq!(Cow::from(&previous).interpolate(&Cow::from(&next), 0.5), half_way);

        let mut in_two_pieces = VecDeque::from(previous[3..].to_vec());
        previous[..3].iter().rev().for_each(|&bolt| in_two_pieces.push_front(bolt));
        assert_eq!(in_two_pieces.interpolate(&next.clone().into(), 0.5), half_way);

        let held = previous.interpolate_step(&next, Step::new(0.5).holding());
        let survives = |bolt: &Bolt| next.contains(&Bolt(bolt.0 + 8.0, bolt.1));
        let expected = previous
            .iter()
            .map(|bolt| Bolt(bolt.0 + if survives(bolt) { 4.0 } else { 0.0 }, bolt.1));
        assert_eq!(held, expected.collect::<Vec<_>>(), "change {number}");
    }
}

#[test]
fn a_gap_of_any_size_is_crossed() {
    let random = &mut fastrand::Rng::with_seed(2);
    let previous: Vec<_> = (0..20_000).map(|_| [0; 4].map(|_| random.u16(..).into())).collect();
    let moved = |by: f32| previous.iter().map(move |&[a, b, c, d]: &[f32; 4]| [a + by, b, c, d]);
    for gap in [0..3000, 500..900] {
        let [mut next, mut half_way] = [8.0, 4.0].map(|by| moved(by).collect::<Vec<_>>());
        _ = (next.drain(gap.clone()), half_way.drain(gap));
        let drawn = previous.interpolate(&next, 0.5);
        let wrong = drawn.iter().zip(&half_way).filter(|(a, b)| a != b).count();
        assert!(wrong < 20, "{wrong}");
    }
}

#[test]
fn the_guess_sees_through_attributes_and_shapes() {
    #[derive(Interpolate, Clone, Debug, PartialEq)]
    enum Entity {
        Ship {
            target: Option<f32>,
            #[interpolate(wrap = 0.0..800.0)]
            x: f32,
            y: Box<f32>,
        },
        Rock(#[interpolate(round)] [i16; 2], Vec<f32>),
    }
    let all = |by: f32| -> Vec<_> {
        let entity = |(i, Bolt(x, y))| match i % 3 {
            0 => Entity::Rock([(x + by) as i16, y as i16], vec![y; i]),
            _ => Entity::Ship { target: (i > 5).then_some(x), x: (x + by) % 800.0, y: y.into() },
        };
        scattered().into_iter().enumerate().map(entity).collect()
    };
    assert_eq!(all(0.0).interpolate(&all(8.0)[3..].to_vec(), 0.5), all(4.0)[3..]);
}

#[test]
fn these_always_pair_by_index() {
    #[derive(Interpolate)]
    struct Marked(
        #[interpolate(by_index)] Vec<Bolt>,
        #[interpolate(by_index, each(teleport = 1e9))] VecDeque<[f32; 2]>,
        #[interpolate(each(by_index))] Option<Vec<Bolt>>,
        Box<[Bolt]>,
        [Bolt; 12],
        Vec<f32>,
    );
    let marked = |all: &[Bolt]| {
        let (arrays, bare) =
            (all.iter().map(|bolt| [bolt.0, bolt.1]), all.iter().map(|bolt| bolt.0));
        Marked(
            all.into(),
            arrays.collect(),
            Some(all.into()),
            all.into(),
            all.try_into().unwrap(),
            bare.collect(),
        )
    };
    let (previous, mut next) = (scattered(), scattered());
    next.rotate_left(1);
    assert_eq!(previous.interpolate(&next, 0.5), next, "the guess would fire");

    let by_index: Vec<_> = previous.iter().zip(&next).map(|(a, b)| a.interpolate(b, 0.5)).collect();
    let parts = |Marked(a, b, c, d, e, f)| (a, b, c, d, e, f);
    assert_eq!(parts(marked(&previous).interpolate(&marked(&next), 0.5)), parts(marked(&by_index)));
}

#[test]
fn an_offset_follows_its_element() {
    let (from, mut value) = (scattered(), moved(&scattered()[1..], 8.0));
    let mut to = from.clone();
    to[5].1 += 16.0;
    let mut expected = value.clone();
    expected[4].1 += 16.0;
    Offset::new().add(&mut value, &from, &to, 1.0);
    assert_eq!(value, expected);
}

#[test]
fn a_frame_with_births_and_deaths_allocates_nothing() {
    let film = KINDS[0].film(Cull::SwapRemove, 1);
    let mut drawn = Vec::with_capacity(1000);
    let mut play =
        || film.windows(2).for_each(|two| two[0].interpolate_into(&two[1], 0.5, &mut drawn));
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn the_work_is_linear_whatever_the_values() {
    thread_local!(static READS: Cell<usize> = const { Cell::new(0) });
    #[derive(Clone)]
    struct Counted([f32; 2]);
    impl From<Counted> for [f32; 2] {
        fn from(counted: Counted) -> Self {
            READS.set(READS.get() + 1);
            counted.0
        }
    }
    impl From<[f32; 2]> for Counted {
        fn from(numbers: [f32; 2]) -> Self {
            Self(numbers)
        }
    }
    #[derive(Interpolate)]
    struct List(#[interpolate(each(via = [f32; 2]))] Vec<Counted>);

    const LENGTH: usize = 100_000;
    let values: [fn(&mut fastrand::Rng) -> f32; 5] = [
        |_| 1.0,
        |_| f32::NAN,
        |random| random.f32(),
        |random| random.u8(..3).into(),
        |random| f32::from_bits(random.u32(..)),
    ];
    let random = &mut fastrand::Rng::with_seed(3);
    for (number, value) in values.into_iter().enumerate() {
        let previous: Vec<_> =
            (0..LENGTH).map(|_| Counted([value(random), value(random)])).collect();
        let mut next = previous[1..].to_vec();
        random.shuffle(&mut next);
        READS.set(0);
        assert_eq!(List(previous).interpolate(&List(next), 0.5).0.len(), LENGTH - 1);
        assert!(READS.get() < 500 * LENGTH, "values {number}: {}", READS.get());
    }
}

fn lists() -> impl Strategy<Value = [Vec<Bolt>; 2]> {
    let number = || prop_oneof![9 => -500.0..500.0_f32, 1 => any::<u32>().prop_map(f32::from_bits)];
    let fates = prop::collection::vec((number(), number(), 0..10), 0..60);
    fates.prop_map(|fates| {
        let but = |fate| fates.iter().filter(move |it| it.2 != fate).map(|it| Bolt(it.0, it.1));
        [but(0).collect(), moved(&but(1).collect::<Vec<_>>(), 3.0)]
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn each_has_one_partner_at_most_and_the_same_from_either_side([previous, next] in lists(), alpha in 0.0..1.0_f32) {
        let couples = |step| -> Vec<_> {
            let both = pairs(&Own, &previous, &next, step).filter_map(|pair| pair.previous().zip(pair.next()));
            both.map(|(a, b)| (ptr::from_ref(a), ptr::from_ref(b))).collect()
        };
        let (mut forwards, held) = (couples(Step::new(alpha)), couples(Step::new(0.5).holding()));
        prop_assert_eq!(forwards.iter().map(|couple| couple.0).collect::<HashSet<_>>().len(), forwards.len());
        forwards.sort();
        prop_assert_eq!(forwards, held);

        let mut drawn = previous.clone();
        previous.interpolate_into(&next, alpha, &mut drawn);
        let one_by_one: Vec<_> = pairs(&Own, &previous, &next, Step::new(alpha)).map(|pair| pair.blend()).collect();
        prop_assert_eq!(format!("{drawn:?}"), format!("{one_by_one:?}"));
    }
}

/// How to make an element, and where it is.
type Kind<T> = (fn(usize, Vec2) -> T, fn(&T) -> Vec2);

/// The share of survivors that are off their paths, when those that `goes` picks are taken out.
fn astray<T: Interpolate + Clone>(
    (count, seed): (usize, u64),
    goes: impl Fn(&mut fastrand::Rng, usize) -> bool,
    (make, place): Kind<T>,
) -> f32 {
    let random = &mut fastrand::Rng::with_seed(seed);
    let spot = |_| (random.usize(..), vec2(random.f32(), random.f32()) * 10_000.0);
    let all: Vec<_> = (0..count).map(spot).collect();
    let left: Vec<_> = (0..count).filter(|&index| !goes(random, index)).map(|i| all[i]).collect();
    let moved = |list: &[(usize, Vec2)], by: f32| {
        list.iter().map(|&(kind, spot)| make(kind, spot + by)).collect::<Vec<_>>()
    };
    let drawn = moved(&all, 0.0).interpolate(&moved(&left, 4.0), 0.5);
    let is_astray = |(drawn, (_, spot)): &(&T, &(_, Vec2))| place(drawn).distance(spot + 2.0) > 0.1;
    drawn.iter().zip(&left).filter(is_astray).count() as f32 / left.len() as f32
}

#[test]
fn long_lists_survive_heavy_losses() {
    let plain: Kind<Vec2> = (|_, spot| spot, |spot| *spot);
    for seed in 0..40 {
        let gap = 1 + 5 * seed as usize;
        assert!(astray((5_000, seed), |_, index| index < gap, plain) < 0.002, "a gap of {gap}");
    }
    for (count, share) in [(2_000, 0.8), (50_000, 0.3), (5_000, 0.5)] {
        let astray = astray((count, 1), |random, _| random.f32() < share, plain);
        assert!(astray < 0.02, "{astray} of {count}, when {share} go");
    }
}

#[test]
fn a_list_of_mixed_variants_survives_a_removal() {
    #[derive(Interpolate, Clone)]
    enum Drop {
        Rain(Vec2),
        Snow(Vec2),
        Hail(Vec2),
    }

    let make = |kind: usize, spot| [Drop::Rain, Drop::Snow, Drop::Hail][kind % 3](spot);
    let place = |(Drop::Rain(spot) | Drop::Snow(spot) | Drop::Hail(spot)): &Drop| *spot;
    for count in [5, 8, 30, 300] {
        let trial =
            |&seed: &u64| astray((count, seed), |_, i| i == seed as usize % 4, (make, place)) > 0.0;
        let failures = (0..200).filter(trial).count();
        assert!(failures <= 2, "{failures} in 200, with {count} elements");
    }
}
