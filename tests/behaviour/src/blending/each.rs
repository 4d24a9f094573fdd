//! `each(…)`: attributes for the elements of a container.

use super::laws::*;
use fixed_loop::{Interpolate, blend::Step};
use slotmap::{DefaultKey, DenseSlotMap, SecondaryMap, SlotMap};
use std::collections::{BTreeMap, HashMap, VecDeque};

fn leashed(x: &f64) -> Tree {
    x.tree().teleports(x, 10.0, None)
}

fn eased(previous: &f64, next: &f64, alpha: f32) -> f64 {
    previous.interpolate(next, alpha * alpha)
}

attributed! {
    Maybe(Option<f64>): [each(degrees)] => |x| optional(x.map(curve));
    Boxed(Box<f64>): [each(degrees)] => |x| curve(x);
    Array([f64; 2]): [each(degrees)] => |[x, y]| fields![curve(x), curve(y)];
    Tuple((f64, f32)): [each(degrees)] => |(x, y)| fields![curve(x), curve(y)];
    List(Vec<f64>): [each(degrees)] => |all| sequence(all.iter().map(curve));
    Ring(VecDeque<f64>): [each(degrees)] => |all| sequence(all.iter().map(curve));
    Slice(Box<[f64]>): [each(degrees)] => |all| sequence(all.iter().map(curve));
    Hashed(HashMap<usize, f64>): [each(degrees)] => |all| map(all.iter().map(|(k, x)| (k, curve(x))));
    Sorted(BTreeMap<usize, f64>): [each(degrees)] => |all| map(all.iter().map(|(k, x)| (k, curve(x))));

    Deep(Vec<Option<f64>>): [each(each(degrees))] => |all| sequence(all.iter().map(|x| optional(x.map(curve))));
    DeepMap(BTreeMap<usize, Vec<f64>>): [each(each(teleport = 10.0))]
        => |all| map(all.iter().map(|(k, list)| (k, sequence(list.iter().map(leashed)))));

    Skipped(Vec<f64>): [each(skip)] => |all| sequence(all.iter().map(discrete));
    Snapped(Vec<f64>): [each(snap = 0.25)] => |all| unshiftable(sequence(all.iter().map(curve)));
    Rounded(Option<i32>): [each(round)] => |x| optional(x.map(curve));
    Wrapped(Vec<f64>): [each(wrap = 0.0..100.0, teleport = 10.0)]
        => |all| sequence(all.iter().map(|x| curve(x).teleports(x, 10.0, Some(100.0))));
    Aimed(Option<[f64; 2]>): [each(slerp)] => |x| optional(x.map(curve));
    Eased(Vec<f64>): [each(with = eased)] => |all| unshiftable(sequence(all.iter().map(curve)));
}

#[derive(Interpolate, Debug, PartialEq)]
struct Leashed {
    #[interpolate(each(teleport = 10.0))]
    list: Vec<f64>,
    #[interpolate(each(teleport = 10.0))]
    array: [f64; 2],
    #[interpolate(each(teleport = 10.0))]
    maybe: Option<f64>,
    sibling: f64,
}

describe!(Leashed => |it| fields![
    sequence(it.list.iter().map(leashed)),
    fields![leashed(&it.array[0]), leashed(&it.array[1])],
    optional(it.maybe.as_ref().map(leashed)),
    it.sibling,
]);

#[derive(Interpolate)]
struct Slots {
    #[interpolate(each(degrees))]
    plain: SlotMap<DefaultKey, f64>,
    #[interpolate(each(degrees))]
    dense: DenseSlotMap<DefaultKey, f64>,
    #[interpolate(each(degrees))]
    secondary: SecondaryMap<DefaultKey, f64>,
}

describe!(Slots => |it| fields![
    map(it.plain.iter().map(|(k, x)| (k, curve(x)))),
    map(it.dense.iter().map(|(k, x)| (k, curve(x)))),
    map(it.secondary.iter().map(|(k, x)| (k, curve(x)))),
]);

/// Negative values are removed again, so that their slots are reused.
fn slots(values: impl IntoIterator<Item = f64>) -> Slots {
    let (mut plain, mut dense) = (SlotMap::new(), DenseSlotMap::new());
    for x in values {
        let keys = (plain.insert(x), dense.insert(x));
        if x < 0.0 {
            plain.remove(keys.0);
            dense.remove(keys.1);
        }
    }
    Slots { secondary: plain.clone().into_iter().collect(), plain, dense }
}

fn maybe(x: f64) -> Option<f64> {
    (pick(x, 3) > 0).then_some(x)
}

#[test]
fn every_container_keeps_the_laws() {
    hold_nested(|[x]| Maybe(maybe(x)));
    hold(|[x, y]| (Boxed(x.into()), Array([x, y]), Tuple((x, y as f32))));
    hold_nested(|v: [f64; 4]| List(some(v).collect()));
    hold(|v: [f64; 4]| (Ring(some(v).collect()), Slice(some(v).collect())));
    hold(|v: [f64; 4]| {
        let entries = || some(v).map(|x| (pick(x, 3), x));
        (Hashed(entries().collect()), Sorted(entries().collect()))
    });
    hold(|v: [f64; 4]| slots(some(v)));
}

#[test]
fn nested_it_keeps_the_laws() {
    hold(|v: [f64; 5]| Deep(some(v).map(maybe).collect()));
    hold(|v: [f64; 5]| DeepMap(some(v).map(|x| (pick(x, 3), vec![x; pick(x, 4)])).collect()));
}

#[test]
fn every_attribute_in_it_keeps_the_laws() {
    hold(|v: [f64; 4]| (Skipped(some(v).collect()), Snapped(some(v).collect())));
    hold(|v: [f64; 4]| (Wrapped(some(v).collect()), Eased(some(v).collect())));
    hold(|[x, y]| (Rounded(maybe(x).map(|x| x as i32)), Aimed(maybe(x).map(|x| [x, y]))));
    hold(|v @ [_, x, y, sibling]: [f64; 4]| Leashed {
        list: some(v).collect(),
        array: [x, y],
        maybe: maybe(x),
        sibling,
    });
}

#[test]
fn the_attribute_reaches_the_elements_of_every_container() {
    let all = |x: f64| {
        (
            (Maybe(Some(x)), Boxed(x.into()), Array([x; 2]), Tuple((x, x as f32))),
            (List(vec![x; 9]), Ring([x].into()), Slice([x].into()), Deep(vec![None, Some(x)])),
            (Hashed([(1, x)].into()), Sorted([(1, x)].into()), slots([x])),
        )
    };
    for step in [Step::new(0.25), Step::new(0.25).holding()] {
        assert_eq!(all(358.0).interpolate_step(&all(2.0), step).tree(), all(359.0).tree());
    }
    extrapolates(all);
}

#[test]
fn every_attribute_in_it_does_its_job() {
    assert_eq!(Snapped(vec![1.0]).interpolate(&Snapped(vec![2.0]), 0.2).0, [1.0]);
    assert_eq!(Snapped(vec![1.0]).interpolate(&Snapped(vec![2.0]), 0.3).0, [2.0]);
    assert_eq!(Rounded(Some(0)).interpolate(&Rounded(Some(10)), 0.26).0, Some(3));
    assert_eq!(Wrapped(vec![98.0]).interpolate(&Wrapped(vec![2.0]), 0.75).0, [1.0]);
    assert_eq!(Eased(vec![0.0]).interpolate(&Eased(vec![1.0]), 0.5).0, [0.25]);
    let aim = Aimed(Some([1.0, 0.0])).interpolate(&Aimed(Some([0.0, 1.0])), 0.5);
    assert_near(aim, [0.5_f64.sqrt(); 2], 1e-9);
}

#[test]
fn a_teleport_cuts_that_element_alone() {
    let at = |near, far, sibling| Leashed {
        list: vec![near, far],
        array: [far, near],
        maybe: Some(far),
        sibling,
    };
    let (previous, next) = (at(0.0, 0.0, 0.0), at(4.0, 500.0, 100.0));
    assert_eq!(previous.interpolate(&next, 0.5), at(2.0, 500.0, 50.0));
    assert_eq!(previous.interpolate_step(&next, Step::new(0.5).holding()), at(2.0, 0.0, 50.0));
}
