//! Ticks outside the accumulator: stepping, checkpoints and arrears.

use crate::ms;
use fixed_loop::{Button, FixedLoop, Interpolate, Tick, TickRate};
use proptest::prelude::*;

const RATE: TickRate = TickRate::from_hz(100);

#[test]
fn stepping_leaves_time_alone() {
    let mut game = FixedLoop::<u32, Button>::new(RATE, 0);
    game.add_time(ms(25));
    game.input_mut().press();
    game.tick_with(&100, |total, tick| *total += tick.input());
    game.tick_once(|total, tick| *total += tick.input().presses());
    assert_eq!(
        (*game.current(), game.tick_index(), game.ticks_owed(), game.alpha()),
        (101, 2, 2, 0.5)
    );
    assert!(!game.take_input().just_pressed());
}

#[test]
fn a_checkpoint_holds_both_states_the_index_and_omitted_fields() {
    #[derive(Interpolate, Clone, Default, Debug, PartialEq)]
    struct World(f32, #[interpolate(omit)] u64);

    let mut game = FixedLoop::<World>::new(RATE, World::default());
    let play = |game: &mut FixedLoop<World>, time| {
        game.advance(time, |world, tick| *world = World(tick.previous().0 + 2.0, tick.index()));
    };
    play(&mut game, ms(35));
    let saved = game.checkpoint();
    play(&mut game, ms(50));
    game.restore(&saved);
    assert_eq!((game.current(), saved.current()), (&World(6.0, 2), &World(6.0, 2)));
    assert_eq!((game.interpolated().0, game.tick_index()), (5.0, 3));
}

#[test]
fn ticks_left_unrun_are_owed_up_to_the_limit() {
    let mut game = FixedLoop::<()>::new(RATE, ());
    let due = [200, 200, 0].map(|frame| game.add_time(ms(frame)));
    assert_eq!(
        due.map(|due| (due.ticks(), due.dropped())),
        [(20, ms(0)), (25, ms(150)), (25, ms(0))]
    );
}

fn count(ticks: &mut f32, _: &Tick<f32>) {
    *ticks += 1.0;
}

#[test]
fn the_picture_waits_while_ticks_are_skipped_even_through_a_rollback() {
    let mut game = FixedLoop::<f32>::new(RATE, 0.0);
    let start = game.checkpoint();
    game.advance(ms(25), count);
    for frame in 0..9 {
        game.add_time(ms(7));
        while game.skip_tick() {}
        if frame == 4 {
            game.restore(&start);
            (0..2).for_each(|_| game.tick_with(&(), count));
        }
        assert_eq!(game.interpolated(), 2.0);
        assert!(game.alpha() > 0.999);
    }
    game.advance(ms(7), count);
    assert_eq!((game.interpolated(), game.alpha()), (2.5, 0.5));
}

#[test]
fn a_tick_may_run_before_it_is_struck_off() {
    let mut game = FixedLoop::<f32>::new(RATE, 0.0);
    game.add_time(ms(25));
    while game.ticks_owed() > 0 {
        game.tick_with(&(), count);
        game.skip_tick();
    }
    assert_eq!(game.interpolated(), 1.5);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_picture_never_goes_back(calls in prop::collection::vec((0..12, 0..40_u8), 0..200)) {
        let (mut game, mut latest) = (FixedLoop::<f32>::new(RATE, 0.0), [0.0; 2]);
        for (call, number) in calls {
            match call {
                0 | 1 => _ = game.add_time(ms(number.into())),
                2 => _ = game.advance(ms(number.into()), count),
                3 => _ = game.skip_tick(),
                4 => game.tick_with(&(), count),
                5 => game.tick_once(count),
                6 => _ = game.next_tick().map(|(ticks, tick)| count(ticks, &tick)),
                7 => game.pause(),
                8 => game.resume(),
                9 => game.set_rate(TickRate::from_hz(1 + 7 * u32::from(number))),
                10 => game.set_speed(f32::from(number / 4) / 2.0),
                _ => game.set_tick_index(number.into()),
            }
            let drawn = [game.interpolated(), game.extrapolated()];
            prop_assert!(drawn[0] >= latest[0] && drawn[1] >= latest[1], "{:?}, then {:?}", latest, drawn);
            latest = drawn;
        }
    }
}

#[test]
fn a_cut_blends_nothing() {
    let mut game = FixedLoop::<f32>::new(RATE, 0.0);
    game.advance(ms(15), |x, _| *x = 500.0);
    game.cut();
    assert_eq!((game.interpolated(), game.extrapolated()), (500.0, 500.0));
}

#[test]
fn the_last_tick_index_is_no_overflow() {
    let mut game = FixedLoop::<()>::new(RATE, ());
    game.set_tick_index(u64::MAX);
    assert_eq!(game.tick_once(|(), tick| tick.index()), u64::MAX);
}
