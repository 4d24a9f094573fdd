//! What is on the heap stays there. A failure here overflows the stack, which aborts the test run.

use crate::ms;
use fixed_loop::{FixedLoop, Interpolate, TickRate, blend::Step};
use std::collections::{BTreeMap, HashMap, VecDeque};

const STACK: usize = 128 << 10;

/// So many `f32`s are twice the stack.
const LENGTH: usize = STACK / 2;

type Field = Box<[f32; LENGTH]>;

fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().ok().unwrap()
}

fn on_a_small_stack(run: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, run).unwrap();
    });
}

/// Runs a tick from `previous` to `next`, and reads both ways of drawing half of it.
fn halfway<T: Interpolate + Send>(previous: T, next: T, read: fn(&T) -> f32) -> [f32; 2] {
    let mut found = [0.0; 2];
    on_a_small_stack(|| {
        let mut game = FixedLoop::<_>::new(TickRate::from_hz(10), previous);
        let mut next = Some(next);
        game.advance(ms(150), |state, _| *state = next.take().unwrap());
        let mut drawn = game.interpolated();
        found[0] = read(&drawn);
        game.interpolate_into(&mut drawn);
        found[1] = read(&drawn);
    });
    found
}

/// Also appears from nothing, and is held as it goes.
#[track_caller]
fn stays_on_the_heap<T: Interpolate + Send + Sync>(make: fn(f32) -> T, read: fn(&T) -> f32) {
    assert_eq!(halfway(make(0.0), make(4.0), read), [2.0; 2]);
    let (present, mut drawn, mut held) = (Some(make(4.0)), None, None);
    on_a_small_stack(|| {
        None.interpolate_into(&present, 0.5, &mut drawn);
        held = present
            .interpolate_step(&None, Step::new(0.5).over(TickRate::from_hz(10), 1).holding());
    });
    assert_eq!([drawn, held].map(|value| read(&value.unwrap())), [4.0; 2]);
}

#[test]
fn a_grid_of_integers() {
    let grid = |tile| boxed::<[u32; 2048], 2048>([tile; 2048]);
    assert_eq!(halfway(grid(0), grid(4), |grid| grid[2047][2047] as f32), [4.0; 2]);
}

#[test]
fn millions_of_floats() {
    assert_eq!(halfway(boxed::<f32, 4_000_000>(0.0), boxed(4.0), |all| all[3_999_999]), [2.0; 2]);
}

/// One element at a time does pass through the stack, so a row that big needs its own box.
#[test]
fn rows_that_are_each_bigger_than_the_stack() {
    stays_on_the_heap(|x| Box::new([boxed::<_, LENGTH>(x), boxed(x)]), |rows| rows[1][LENGTH - 1]);
}

#[test]
fn an_array_of_derived_structs() {
    #[derive(Interpolate, Clone)]
    struct Cell(f32, u32, String);

    stays_on_the_heap(
        |x| boxed::<_, { LENGTH / 4 }>(Cell(x, 0, String::new())),
        |cells| cells[9].0,
    );
}

#[test]
fn in_every_container() {
    fn field(x: f32) -> Field {
        boxed(x)
    }
    stays_on_the_heap(|x| Some(field(x)), |it| it.as_ref().unwrap()[9]);
    stays_on_the_heap(|x| Box::new(([field(x)], 1)), |it| it.0[0][9]);
    stays_on_the_heap(|x| vec![field(x)], |it| it[0][9]);
    stays_on_the_heap(|x| VecDeque::from([field(x)]), |it| it[0][9]);
    stays_on_the_heap(|x| Box::<[_]>::from([field(x)]), |it| it[0][9]);
    stays_on_the_heap(|x| HashMap::from([(1, field(x))]), |it| it[&1][9]);
    stays_on_the_heap(|x| BTreeMap::from([(1, field(x))]), |it| it[&1][9]);
    let slots = |x| {
        let mut map = slotmap::SlotMap::new();
        map.insert(field(x));
        map
    };
    stays_on_the_heap(slots, |it| it.values().next().unwrap()[9]);
}

#[test]
fn under_attributes() {
    #[derive(Interpolate)]
    enum Level {
        Sea(#[interpolate(each(each(degrees)))] Field, #[interpolate(skip)] Field),
    }
    stays_on_the_heap(|x| Level::Sea(boxed(x), boxed(0.0)), |Level::Sea(waves, _)| waves[9]);
}

/// An unoptimised build has bigger frames, to clone too, so it gets more stack.
#[test]
fn a_deep_tree_of_rotations() {
    #[derive(Interpolate, Clone, Default)]
    struct Node(glam::Quat, glam::Mat4, f32, Vec<Node>);

    let tree = |x| {
        let leaf = Node { 2: x, ..Node::default() };
        (0..400).fold(leaf.clone(), |below, _| Node {
            3: vec![below, leaf.clone(), leaf.clone(), leaf.clone(), leaf.clone()],
            ..leaf
        })
    };
    let stack = if cfg!(debug_assertions) { 256 << 20 } else { 1 << 20 };
    let run = move || {
        let (previous, next) = (tree(0.0), tree(4.0));
        let mut drawn = previous.interpolate(&next, 0.25);
        previous.interpolate_into(&next, 0.5, &mut drawn);
        std::iter::successors(Some(&drawn), |node| node.3.first()).last().unwrap().2
    };
    assert_eq!(
        std::thread::Builder::new().stack_size(stack).spawn(run).unwrap().join().unwrap(),
        2.0
    );
}
