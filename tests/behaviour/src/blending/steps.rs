//! `Step`: states that are several ticks apart, and holding what doesn't blend.

use fixed_loop::{Interpolate, TickRate, blend::Step};

const RATE: TickRate = TickRate::from_hz(20);

#[test]
fn a_step_tells_what_it_was_built_from() {
    let parts = |step: Step| (step.alpha(), step.ticks(), step.seconds(), step.is_holding());
    assert_eq!(parts(Step::new(0.25)), (0.25, 1, None, false));
    assert_eq!(parts(Step::new(0.25).over(RATE, 10)), (0.25, 10, Some(0.5), false));
    assert_eq!(parts(Step::new(0.25).over(RATE, 0)), (0.25, 1, Some(0.05), false));
    assert_eq!(
        parts(Step::new(0.25).holding().over(RATE, 10).with_alpha(2.0)),
        (2.0, 10, Some(0.5), true)
    );
}

#[test]
fn a_teleport_distance_is_for_each_tick() {
    #[derive(Interpolate)]
    struct Runner(#[interpolate(teleport = 20.0)] f32);

    let halfway = |to, ticks| {
        let step = Step::new(0.5).over(RATE, ticks);
        vec![Some(Runner(0.0))].interpolate_step(&vec![Some(Runner(to))], step).remove(0).unwrap().0
    };
    assert_eq!([0, 1, 2, 6].map(|ticks| halfway(30.0, ticks)), [30.0, 30.0, 15.0, 15.0]);
    assert_eq!([120.0, 121.0].map(|to| halfway(to, 6)), [60.0, 121.0]);
}

#[test]
fn holding_shows_nothing_early() {
    #[derive(Interpolate, Debug, PartialEq)]
    struct World {
        x: f32,
        health: u8,
        bullets: Vec<f32>,
    }
    let world = |x, health, bullets: &[f32]| World { x, health, bullets: bullets.into() };
    let at = |step| world(0.0, 100, &[]).interpolate_step(&world(10.0, 0, &[7.0]), step);
    assert_eq!(at(Step::new(0.9)), world(9.0, 0, &[7.0]));
    assert_eq!(at(Step::new(0.9).holding()), world(9.0, 100, &[]));
    assert_eq!(at(Step::new(1.0).holding()), world(10.0, 0, &[7.0]));
    assert_eq!(at(Step::new(1.5).holding()), world(15.0, 0, &[7.0]));
}

#[test]
fn snap_keeps_its_threshold_under_holding() {
    #[derive(Interpolate)]
    struct Frame(#[interpolate(snap = 0.25)] u8);

    let at = |alpha| Frame(1).interpolate_step(&Frame(2), Step::new(alpha).holding()).0;
    assert_eq!([0.24, 0.25].map(at), [1, 2]);
}

#[test]
fn functions_and_impls_that_take_an_alpha_see_only_that() {
    #[derive(Clone)]
    struct ByHand(f32);

    impl Interpolate for ByHand {
        fn interpolate(&self, _: &Self, alpha: f32) -> Self {
            Self(alpha)
        }
    }

    #[derive(Interpolate)]
    struct Both(ByHand, #[interpolate(with = ByHand::interpolate)] ByHand);

    let end = Both(ByHand(9.0), ByHand(9.0));
    let drawn = end.interpolate_step(&end, Step::new(0.25).over(RATE, 6).holding());
    assert_eq!((drawn.0.0, drawn.1.0), (0.25, 0.25));
}

#[test]
fn omit_is_left_alone_by_every_step() {
    #[derive(Interpolate, Debug, PartialEq)]
    struct World(#[interpolate(cut)] u8, #[interpolate(omit)] u8);

    for (next, step) in [(1, Step::new(0.5).holding()), (2, Step::new(0.5).over(RATE, 3).holding())]
    {
        let mut out = World(9, 3);
        World(1, 7).interpolate_step_into(&World(next, 8), step, &mut out);
        assert_eq!(
            [out, World(1, 7).interpolate_step(&World(next, 8), step)],
            [World(1, 3), World(1, 0)]
        );
    }
}
