//! Controls that are used in the middle of a game.

use crate::ms;
use fixed_loop::ButtonChange::{Press, Release};
use fixed_loop::{Button, Buttons, DeltaSplit, FixedLoop, Smoothing, TickRate};
use std::time::Duration;

const RATE: TickRate = TickRate::from_hz(100);

#[test]
fn ticks_that_are_owed_wait_out_a_hit_stop() {
    let mut game = FixedLoop::<()>::new(RATE, ());
    game.add_time(ms(40));
    assert!(game.next_tick().is_some());
    game.set_speed(0.0);
    assert!(game.next_tick().is_none() && !game.skip_tick());
    assert_eq!(game.advance(ms(50), |(), _| panic!("time stands still")).ticks(), 0);
    assert_eq!((game.ticks_owed(), game.until_next_tick()), (3, RATE.period()));
    game.set_speed(1.0);
    assert_eq!(game.advance(Duration::ZERO, |(), _| ()).ticks(), 3);
}

#[test]
fn a_waiting_press_outlasts_a_new_split() {
    let mut game = FixedLoop::<(), Button>::new(RATE, ());
    game.input_mut().press();
    game.add_time(ms(1));
    let mut game = game.with_delta_split(DeltaSplit::ByTime);
    assert!(game.pending_input().just_pressed());
    let mut presses = 0;
    game.advance(ms(30), |(), tick| presses += tick.input().presses());
    assert_eq!(presses, 1);
}

#[test]
fn moving_the_origin_leaves_the_steps_even() {
    let (mut game, mut origin) = (FixedLoop::<f64>::new(RATE, 0.0), 0.0);
    for frame in 1..40 {
        game.advance(ms(4), |x, _| *x += 10.0);
        if frame % 7 == 0 {
            game.edit_both(|x| *x -= 1000.0);
            origin += 1000.0;
        }
        let expected = f64::from(frame * 4 - 10).max(0.0);
        assert!((game.interpolated() + origin - expected).abs() < 1e-4, "frame {frame}");
    }
}

#[test]
fn a_tick_sees_the_order_of_keys_from_several_frames() {
    for order in [[('f', Press), ('^', Release)], [('^', Release), ('f', Press)]] {
        let mut game = FixedLoop::<(), Buttons<char>>::new(RATE, ());
        game.input_mut().press('^');
        game.tick_once(|(), _| ());
        for (key, change) in order {
            game.input_mut().set(key, change == Press);
            game.add_time(ms(1));
        }
        assert!(game.take_input().changes().eq(order));
    }
}

#[test]
fn frames_forget_what_was_taken_over_4096_takes_ago() {
    for (takes, seen) in [(4096, 4096), (4100, 4)] {
        let mut game = FixedLoop::<(), Button>::new(RATE, ());
        for _ in 0..takes {
            game.input_mut().press();
            game.input_mut().release();
            assert_eq!(game.take_input().presses(), 1);
        }
        game.add_time(ms(1));
        assert_eq!(game.frame_input().presses(), seen);
    }
}

#[test]
fn setters_take_effect_at_once() {
    let mut game = FixedLoop::<()>::new(RATE, ());
    game.set_catch_up_limit(ms(30));
    assert_eq!(game.advance(ms(100), |(), _| ()).dropped(), ms(70));
    game.set_smoothing(Smoothing::Average(2));
    let ticks = [10, 30].map(|elapsed| game.advance(ms(elapsed), |(), _| ()).ticks());
    assert_eq!(ticks, [1, 2]);
}

#[test]
fn the_into_twins_reuse_memory() {
    let mut game = FixedLoop::<Vec<f32>>::new(RATE, vec![0.0; 9]);
    let (mut saved, mut drawn) = (game.checkpoint(), game.extrapolated());
    game.advance(ms(15), |xs, _| xs.fill(2.0));
    let counts = allocation_counter::measure(|| {
        game.checkpoint_into(&mut saved);
        game.extrapolate_into(&mut drawn);
    });
    assert_eq!((counts.count_total, saved, drawn), (0, game.checkpoint(), vec![3.0; 9]));
    assert_eq!(game.into_current(), [2.0; 9]);
}
