//! `each(key = …)`: pairing elements whose type has no key of its own.

use super::laws::*;
use fixed_loop::{Interpolate, blend::Step};
use std::collections::VecDeque;

type Pair = (usize, f64);

fn id(pair: &Pair) -> usize {
    pair.0
}

fn by_id<'a>(all: impl IntoIterator<Item = &'a Pair>) -> Tree {
    entries(all.into_iter().copied())
}

attributed! {
    ByFunction(Vec<Pair>): [each(key = id)] => |all| by_id(all);
    ByClosure(Vec<Pair>): [each(key = |pair| pair.0)] => |all| by_id(all);
    Ring(VecDeque<Pair>): [each(key = |&(id, _)| id)] => |all| by_id(all);
    Slice(Box<[Pair]>): [each(key = id)] => |all| by_id(all);
    Array([Pair; 3]): [each(key = |pair| pair.0)] => |all| by_id(all);
    Named(Vec<(String, f64)>): [each(key = |pair| pair.0.clone())] => |all| entries(all.iter().cloned());
    Teams(Vec<Vec<Pair>>): [each(each(key = |pair| pair.0))] => |all| sequence(all.iter().map(by_id));
    Laps(Vec<[f64; 2]>): [each(key = |lap| lap[0] as u8, wrap = 0.0..100.0)]
        => |all| entries(all.iter().map(|lap| (lap[0] as u8, curve(lap))));
}

fn pair(x: f64) -> Pair {
    (pick(x, 4), x)
}

#[test]
fn every_sequence_keeps_the_laws() {
    hold_nested(|v: [f64; 5]| ByFunction(some(v).map(pair).collect()));
    hold(|v: [f64; 5]| (Ring(some(v).map(pair).collect()), Slice(some(v).map(pair).collect())));
    hold(|v| Array(v.map(pair)));
    hold(|v: [f64; 5]| Named(some(v).map(|x| ("a".repeat(pick(x, 4)), x)).collect()));
    hold(|v: [f64; 6]| {
        Teams(v.chunks(3).map(|team| team.iter().map(|&x| pair(x)).collect()).collect())
    });
    hold(|v: [f64; 5]| Laps(some(v).map(|x| [pick(x, 4) as f64, x]).collect()));
}

#[test]
fn elements_follow_their_keys() {
    let (previous, next) = ([(1, 0.0), (2, 100.0), (3, 200.0)], [(3, 202.0), (4, 500.0), (1, 2.0)]);
    for (step, expected) in [
        (Step::new(0.5), [(3, 201.0), (4, 500.0), (1, 1.0)]),
        (Step::new(0.5).holding(), [(1, 1.0), (2, 100.0), (3, 201.0)]),
    ] {
        let all =
            |pairs: [Pair; 3]| (ByFunction(pairs.into()), ByClosure(pairs.into()), Array(pairs));
        assert_eq!(all(previous).interpolate_step(&all(next), step), all(expected));
    }
}

#[test]
fn the_attributes_beside_it_act_on_the_pairs() {
    let drawn = Laps(vec![[1.0, 98.0], [2.0, 50.0]])
        .interpolate(&Laps(vec![[2.0, 54.0], [1.0, 2.0]]), 0.75);
    assert_eq!(drawn.0, [[2.0, 53.0], [1.0, 1.0]]);
}

#[test]
fn a_plain_array_pairs_by_index_even_if_its_elements_have_keys() {
    #[derive(Interpolate, Debug, PartialEq)]
    struct Unit(#[interpolate(key)] u8, f32);

    let next = [Unit(2, 12.0), Unit(1, 2.0), Unit(3, 22.0)];
    let drawn = [Unit(1, 0.0), Unit(2, 10.0), Unit(3, 20.0)].interpolate(&next, 0.5);
    assert_eq!(drawn, [Unit(2, 12.0), Unit(1, 2.0), Unit(3, 21.0)]);
}
