//! Marks the guess on each scene. `--nocapture` prints the figures.

use super::scenes::{Cull, Film, KINDS, Thing, steady};
use fixed_loop::Interpolate;
use glam::Vec2;
use std::collections::HashMap;

const SEEDS: std::ops::Range<u64> = 0..4;

#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    elements: u32,
    /// Drawn further from their place than the fastest element moves in a tick.
    smears: u32,
    smears_by_index: u32,
    /// Not drawn exactly where a key would put them.
    misplaced: u32,
}

fn by_index(previous: &[Thing], next: &[Thing], index: usize) -> Thing {
    previous.get(index).map_or(next[index], |before| before.interpolate(&next[index], 0.5))
}

fn mark(film: &Film, marks: &mut Marks) {
    for ticks in film.windows(2) {
        let (previous, next) = (&ticks[0], &ticks[1]);
        let before: HashMap<_, _> = previous.iter().map(|it| (it.hidden.id, it.position)).collect();
        let start = |thing: &Thing| *before.get(&thing.hidden.id).unwrap_or(&thing.position);
        let fastest = next.iter().map(|it| start(it).distance(it.position)).fold(0.01, f32::max);
        for (index, drawn) in previous.interpolate(next, 0.5).iter().enumerate() {
            let place = start(&next[index]).midpoint(next[index].position);
            let is_smeared = |position: Vec2| u32::from(position.distance(place) > fastest);
            marks.elements += 1;
            marks.smears += is_smeared(drawn.position);
            marks.smears_by_index += is_smeared(by_index(previous, next, index).position);
            marks.misplaced += u32::from(drawn.position.distance(place) > 0.01);
        }
    }
}

fn all_marks(cull: Cull) -> [Marks; KINDS.len()] {
    let all = KINDS.map(|kind| {
        let mut marks = Marks::default();
        SEEDS.for_each(|seed| mark(&kind.film(cull, seed), &mut marks));
        println!("{cull:?}, {}: {marks:?}", kind.name);
        marks
    });
    let fewer = |by_index: u32, smears: u32| by_index / smears.max(1);
    let least = all.iter().map(|it| fewer(it.smears_by_index, it.smears)).min().unwrap();
    let in_all = fewer(total(&all, |it| it.smears_by_index), total(&all, |it| it.smears));
    let misplaced = 100.0 * f64::from(total(&all, |it| it.misplaced))
        / f64::from(total(&all, |it| it.elements));
    println!(
        "{cull:?}: {in_all}× fewer smears, at least {least}× in each; {misplaced:.2}% misplaced"
    );
    all
}

fn total(all: &[Marks], part: fn(&Marks) -> u32) -> u32 {
    all.iter().map(part).sum()
}

#[test]
fn lists_that_lose_and_gain_elements_hardly_smear() {
    let culls = [Cull::Retain, Cull::SwapRemove, Cull::SwapRemoveBackwards, Cull::NewestFirst];
    let all = culls.map(all_marks).concat();
    for marks in &all {
        assert!(3 * marks.smears < marks.smears_by_index, "{marks:?}");
    }
    assert!(100 * total(&all, |it| it.smears) < total(&all, |it| it.smears_by_index));
    assert!(100 * total(&all, |it| it.misplaced) < total(&all, |it| it.elements));
}

/// When as many are born as die, each takes another's very index, and is taken to have dashed there.
#[test]
fn newborns_that_fill_the_gaps_smear_less() {
    let all = all_marks(Cull::SwapRemoveAfterPush);
    assert!(2 * total(&all, |it| it.smears) < total(&all, |it| it.smears_by_index));

    let (previous, next) =
        (vec![10.0, 20.0, 30.0, 40.0], vec![11.0, 900.0, 31.0, 41.0, 900.0, 900.0]);
    assert_eq!(previous.interpolate(&next, 0.5), [10.5, 900.0, 30.5, 40.5, 900.0, 900.0]);
}

#[test]
fn a_list_that_is_sorted_each_tick_smears_less() {
    let all = all_marks(Cull::Sorted);
    assert!(5 * total(&all, |it| it.smears) < total(&all, |it| it.smears_by_index));
}

#[test]
fn lists_that_keep_their_order_pair_by_index() {
    let mut counts = std::collections::BTreeMap::<_, (u32, u32)>::new();
    for (name, film) in (0..2 * SEEDS.end).flat_map(steady) {
        let (differing, elements) = counts.entry(name).or_default();
        for ticks in film.windows(2) {
            for (index, drawn) in ticks[0].interpolate(&ticks[1], 0.5).iter().enumerate() {
                *differing += u32::from(*drawn != by_index(&ticks[0], &ticks[1], index));
                *elements += 1;
            }
        }
    }
    println!("differing, of all: {counts:?}");
    for (name, (differing, elements)) in counts {
        assert!(200 * differing < elements, "{name}: {differing} of {elements}");
    }
}
