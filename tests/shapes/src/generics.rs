//! The bounds that the derives infer.

use fixed_loop::{Button, Buttons, Interpolate, TickInput};
use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
    marker::PhantomData,
    rc::Rc,
};

/// Implements nothing.
struct Opaque;

#[derive(Clone)]
struct OnlyClone;

fn blends<T: Interpolate>() {}
fn is_input<T: TickInput>() {}

#[derive(Interpolate)]
struct Everything<'a, T: Copy = f32, const N: usize = 2>
where
    T: Default,
{
    name: &'a str,
    values: [T; N],
}

#[derive(Interpolate)]
struct Markers<T>(PhantomData<T>, Rc<T>);

#[derive(Interpolate)]
struct Skipped<T>(#[interpolate(skip)] Vec<T>);

#[derive(Interpolate)]
struct Omitted<T>(#[interpolate(omit)] Option<T>);

#[derive(Interpolate)]
struct Marked<K, A, P>(
    #[interpolate(key)] K,
    #[interpolate(radians)] A,
    #[interpolate(wrap = 0.0..1.0, teleport = 0.5)] P,
);

trait Space {
    type Point;
}

impl Space for Opaque {
    type Point = f64;
}

#[derive(Interpolate)]
struct Associated<S: Space>(S::Point, Vec<<S as Space>::Point>);

#[derive(Interpolate)]
struct Mapped<K: Clone + Ord + Hash, V>(HashMap<K, V>, BTreeMap<K, Self>);

#[derive(Interpolate)]
#[interpolate(bound = "S::Point: Interpolate")]
struct Bounded<S: Space>(Associated<S>);

#[derive(TickInput)]
struct Controls<K, D, H, const N: usize> {
    keys: Buttons<K>,
    pad: [Button; N],
    #[tick_input(delta)]
    look: D,
    #[tick_input(held)]
    cursor: H,
}

const _: [fn(); 9] = [
    blends::<Everything<'_>>,
    blends::<Markers<OnlyClone>>,
    blends::<Skipped<OnlyClone>>,
    blends::<Omitted<Opaque>>,
    blends::<Marked<String, f64, f32>>,
    blends::<Associated<Opaque>>,
    blends::<Mapped<std::net::Ipv4Addr, f32>>,
    blends::<Bounded<Opaque>>,
    is_input::<Controls<char, i16, OnlyClone, 256>>,
];

#[test]
fn recursive_types() {
    #[derive(Interpolate, Debug, PartialEq)]
    struct Tree<T>(T, Vec<Tree<T>>, Option<Box<Self>>);

    let leaf = |x| Tree(x, vec![], None);
    let tree = |x: f32| Tree(x, vec![leaf(x)], Some(Box::new(leaf(x))));
    assert_eq!(tree(0.0).interpolate(&tree(2.0), 0.5), tree(1.0));
}

/// Each compiles only if a bound goes on the whole type, or only if it doesn't.
mod whole_or_not {
    use super::*;
    use std::collections::HashSet;

    type Shared<T> = Rc<T>;
    type Children<T> = Vec<Node<T>>;

    #[derive(Interpolate)]
    struct Unbounded<K, V>(HashMap<K, V>, HashSet<K>);

    #[derive(Interpolate)]
    struct Aliased<T>(Shared<T>, Option<Rc<T>>);

    #[derive(Interpolate)]
    struct Nested<K: Clone + Ord, V>(Vec<BTreeMap<K, Vec<V>>>);

    #[derive(Interpolate)]
    struct Node<T>(T, Children<T>);

    #[derive(Interpolate)]
    struct Room<T: Copy>(Vec<T>, Vec<Door<T>>);

    #[derive(Interpolate)]
    struct Door<T: Copy>(Option<Box<Room<T>>>);

    #[derive(Interpolate)]
    struct Reached<A, T, V>(
        #[interpolate(each(each(radians)))] Vec<Option<A>>,
        #[interpolate(each(key = |pair| pair.0))] Vec<(u8, T)>,
        #[interpolate(via = [T; 2])] (T, T),
        #[interpolate(velocity = 4)] V,
        V,
        #[interpolate(each(each(key = |pair| pair.0)))] Option<Vec<(u8, Self)>>,
    );

    const _: [fn(); 6] = [
        blends::<Unbounded<std::net::Ipv4Addr, f32>>,
        blends::<Aliased<OnlyClone>>,
        blends::<Nested<std::net::Ipv4Addr, f32>>,
        blends::<Node<f32>>,
        blends::<Room<f32>>,
        blends::<Reached<f32, f64, [f32; 2]>>,
    ];
}

#[test]
fn a_range_that_shows_its_type_needs_no_bound() {
    #[derive(fixed_loop::Interpolate)]
    struct Laps<A, B, C>(
        #[interpolate(wrap = 0.0..1.0_f64)] A,
        #[interpolate(wrap = 0.0..core::f64::consts::TAU)] B,
        #[interpolate(wrap = 0..360_u16)] C,
    );

    let (previous, next) = (Laps(0.875, 1.0, 350_u16), Laps(0.125, 2.0, 30));
    let Laps(a, b, c) = fixed_loop::Interpolate::interpolate(&previous, &next, 0.75);
    assert_eq!((a, b, c), (0.0625, 1.75, 20));
}
