//! A steady frame allocates nothing.

use crate::{frames_at, ms};
use fixed_loop::{
    Buttons, DeltaSplit, FixedLoop, Game, Interpolate, Scheduler, Smoothing, Tick, TickInput,
    TickRate, View, blend::Step,
};
use std::collections::{BTreeMap, HashMap, VecDeque};

#[derive(Interpolate)]
struct World {
    entities: Vec<Entity>,
    trail: VecDeque<f32>,
    scores: HashMap<String, f32>,
    paths: BTreeMap<u8, Vec<f32>>,
    boss: Option<Box<Entity>>,
    mode: Mode,
    #[interpolate(skip)]
    log: Vec<String>,
}

#[derive(Interpolate)]
struct Entity {
    #[interpolate(key)]
    id: u32,
    name: String,
    x: f32,
}

#[derive(Interpolate)]
enum Mode {
    Talking(String),
}

#[derive(TickInput, Default)]
struct Input {
    keys: Buttons<u16>,
    #[tick_input(delta)]
    look: f32,
    #[tick_input(events)]
    text: String,
}

fn new_loop(split: DeltaSplit) -> FixedLoop<World, Input> {
    let entity = |id| Entity { id, name: "rock".into(), x: 0.0 };
    let world = World {
        entities: (0..100).map(entity).collect(),
        trail: [0.0; 9].into(),
        scores: [("red".into(), 1.0), ("blue".into(), 2.0)].into(),
        paths: [(1, vec![0.0; 5])].into(),
        boss: Some(Box::new(entity(0))),
        mode: Mode::Talking("hello".into()),
        log: vec!["started".into()],
    };
    let mut game = FixedLoop::<_, Input>::new(TickRate::from_hz(60), world);
    (0..20).for_each(|key| game.input_mut().keys.press(key));
    game.with_delta_split(split).with_smoothing(Smoothing::Adaptive)
}

struct Churn;

impl Game for Churn {
    type State = World;
    type Input = Input;

    fn tick(&mut self, world: &mut World, tick: &Tick<World, Input>) {
        world.entities.reverse();
        world.entities.iter_mut().for_each(|entity| entity.x += tick.input().look);
        world.trail.rotate_left(1);
    }

    fn draw(&mut self, _: &World, _: &View<World, Input>) {}
}

fn play(input: &mut Input, frame: u64) {
    input.look += 1.0;
    input.keys.set(99, frame % 2 == 0);
}

fn allocations_once_warm(mut frame: impl FnMut(u64)) -> u64 {
    let warm_up = allocation_counter::measure(|| (0..30).for_each(&mut frame));
    assert!(warm_up.count_total > 0, "the counter must be counting");
    allocation_counter::measure(|| (30..300).for_each(&mut frame)).count_total
}

#[test]
fn in_the_loop() {
    for (split, fps) in
        [(DeltaSplit::Even, 144.0), (DeltaSplit::ByTime, 144.0), (DeltaSplit::ByTime, 25.0)]
    {
        let (mut game, mut frames) = (new_loop(split), frames_at(fps));
        let mut drawn = game.interpolated();
        let count = allocations_once_warm(|frame| {
            play(game.input_mut(), frame);
            game.advance(frames.next().unwrap(), |world, tick| Churn.tick(world, tick));
            game.interpolate_into(&mut drawn);
        });
        assert_eq!(count, 0, "{split:?} at {fps} fps");
    }
}

#[test]
fn in_the_scheduler() {
    let mut scheduler = Scheduler::new(new_loop(DeltaSplit::Even), Churn);
    let count = allocations_once_warm(|frame| {
        play(scheduler.input_mut(), frame);
        scheduler.on_ticker(ms(frame * 7));
        scheduler.on_frame(ms(frame * 7 + 1));
    });
    assert_eq!(count, 0);
}

/// How often a warm loop allocates, when each tick moves the first element to the end.
fn allocations_while_rotating<T: Interpolate>(elements: Vec<T>) -> u64 {
    let mut game = FixedLoop::<_>::new(TickRate::from_hz(100), elements);
    let mut drawn = Vec::new();
    allocations_once_warm(|_| {
        game.advance(ms(13), |elements, _| elements.rotate_left(1));
        game.interpolate_into(&mut drawn);
    })
}

#[derive(Interpolate)]
enum Thing {
    Spark,
    Rock(#[interpolate(key)] u32, f32),
    Sign(#[interpolate(key)] u32, String),
    Snake(#[interpolate(key)] u32, Vec<f32>),
}

#[test]
fn when_strings_of_many_lengths_reorder() {
    let name = |id| "long".repeat(id as usize);
    assert_eq!(allocations_while_rotating((0..7).map(name).collect()), 0);
    let entity = |id| Entity { id, name: name(id), x: 0.0 };
    assert_eq!(allocations_while_rotating((0..7).map(entity).collect()), 0);
}

#[test]
fn when_mixed_variants_reorder() {
    let things = vec![Thing::Rock(1, 0.0), Thing::Spark, Thing::Rock(2, 5.0)];
    assert_eq!(allocations_while_rotating(things), 0);
}

fn things_that_own_memory() -> Vec<Thing> {
    let sign = |id, text: &str| Thing::Sign(id, text.into());
    let snake = Thing::Snake(3, vec![0.0; 9]);
    vec![sign(1, "in"), Thing::Rock(2, 0.0), snake, Thing::Spark, sign(4, "this way out")]
}

#[test]
fn when_mixed_variants_that_own_memory_stay_in_place() {
    let mut game = FixedLoop::<_>::new(TickRate::from_hz(100), things_that_own_memory());
    let mut drawn = Vec::new();
    let count = allocations_once_warm(|_| {
        game.advance(ms(13), |_, _| {});
        game.interpolate_into(&mut drawn);
    });
    assert_eq!(count, 0);
}

#[test]
fn when_mixed_variants_that_own_memory_reorder() {
    assert_eq!(allocations_while_rotating(things_that_own_memory()), 0);
}

#[test]
fn through_attributes_and_steps() {
    #[derive(Interpolate)]
    struct Convoy {
        #[interpolate(each(key = |named| named.0))]
        names: Vec<(u8, String)>,
        #[interpolate(each(each(radians)))]
        turrets: BTreeMap<u8, Vec<f32>>,
        #[interpolate(each(via = [f32; 2], teleport = 5.0))]
        trucks: VecDeque<(f32, f32)>,
        #[interpolate(flatten)]
        leader: Entity,
    }
    let convoy = |order: [u8; 3]| Convoy {
        names: order.map(|id| (id, "long".repeat(id.into()))).into(),
        turrets: order.map(|id| (id, vec![0.0; id.into()])).into(),
        trucks: order.map(|id| (f32::from(id) * 4.0, 0.0)).into(),
        leader: Entity { id: order[0].into(), name: "first".into(), x: 0.0 },
    };
    let (previous, next, mut drawn) = (convoy([1, 2, 3]), convoy([3, 1, 2]), convoy([1, 1, 1]));
    let count = allocations_once_warm(|frame| {
        let step = Step::new((frame % 7) as f32 / 4.0).over(TickRate::from_hz(20), 1);
        let step = if frame % 2 == 0 { step.holding() } else { step };
        previous.interpolate_step_into(&next, step, &mut drawn);
    });
    assert_eq!(count, 0);
}

#[test]
fn in_a_slot_map_whose_omitted_fields_are_costly_to_clone() {
    #[derive(Interpolate, Clone)]
    struct Unit(f32, #[interpolate(omit)] Vec<u32>);

    let mut units = slotmap::SlotMap::new();
    let keys: Vec<_> = (0..100).map(|_| units.insert(Unit(0.0, vec![1, 2, 3]))).collect();
    let mut game = FixedLoop::<_>::new(TickRate::from_hz(100), units);
    let mut drawn = slotmap::SlotMap::new();
    let count = allocations_once_warm(|_| {
        game.advance(ms(13), |units, _| units.values_mut().for_each(|unit| unit.0 += 1.0));
        game.interpolate_into(&mut drawn);
    });
    assert_eq!(count, 0);
    assert_eq!((game.current()[keys[0]].1.len(), drawn[keys[0]].1.len()), (3, 0));
}
