//! Counting ticks.

use crate::{frames_at, ms};
use fixed_loop::{Accumulator, FixedLoop, FrameClock, Smoothing, TickRate};
use proptest::{prelude::*, sample::select};
use std::time::Duration;

fn at(hz: u32) -> Accumulator {
    Accumulator::new(TickRate::from_hz(hz))
}

fn outcome(accumulator: &mut Accumulator, elapsed: Duration) -> (u32, Duration) {
    let due = accumulator.advance(elapsed);
    (due.ticks(), due.dropped())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, ..crate::seeded() })]

    #[test]
    fn a_day_of_uneven_frames_gives_exactly_the_ticks_due(ticks in 1..240_000_u32, seconds in 1..1002_u32, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        for (ticks, seconds) in [(60, 1), (ticks, seconds)] {
            let mut accumulator = Accumulator::new(TickRate::from_ratio(ticks, seconds));
            let (mut nanos, mut count) = (0, 0);
            while nanos < 24 * 3600 * 1_000_000_000 {
                let frame = random.u64(..200_000_000);
                nanos += u128::from(frame);
                count += u128::from(accumulator.advance(Duration::from_nanos(frame)).ticks());
                prop_assert_eq!(count, nanos * u128::from(ticks) / (u128::from(seconds) * 1_000_000_000));
            }
        }
    }
}

fn any_duration() -> impl Strategy<Value = Duration> {
    let any_size =
        (any::<u64>(), 0..64).prop_map(|(nanos, shift)| Duration::from_nanos(nanos >> shift));
    prop_oneof![4 => any_size, 1 => select(&[Duration::ZERO, Duration::MAX][..])]
}

fn any_rate() -> impl Strategy<Value = TickRate> {
    let part = || (any::<u32>(), 0..32_u32).prop_map(|(part, shift)| (part >> shift).max(1));
    prop_oneof![
        (part(), part()).prop_map(|(ticks, seconds)| TickRate::from_ratio(ticks, seconds)),
        any_duration()
            .prop_map(|period| TickRate::from_period(period.max(Duration::from_nanos(1)))),
    ]
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn nothing_overflows_and_alpha_stays_below_one(
        limit in any_duration(),
        smoothing in select(&[Smoothing::Off, Smoothing::Average(0), Smoothing::Average(usize::MAX), Smoothing::Adaptive][..]),
        steps in prop::collection::vec((any_rate(), prop::num::f32::ANY, any_duration()), 20),
    ) {
        let mut game = FixedLoop::<()>::new(steps[0].0, ()).with_catch_up_limit(limit).with_smoothing(smoothing);
        for (rate, speed, elapsed) in steps {
            game.set_rate(rate);
            game.set_speed(speed);
            let due = game.add_time(elapsed).ticks();
            // Below this, a speed is zero, and what is owed waits.
            prop_assert_eq!(due, if speed >= 0.5_f32.powi(32) { game.ticks_owed() } else { 0 });
            prop_assert!((0.0..1.0).contains(&game.alpha()));
            prop_assert_eq!(game.until_next_tick().is_zero(), due > 0);
        }
    }

    #[test]
    fn until_next_tick_is_the_least_wait_that_brings_one(hz in 1..500_u32, speed in 0.1_f32..4.0, nanos in 0..100_000_000_u64) {
        let mut accumulator = at(hz);
        accumulator.set_speed(speed);
        _ = accumulator.advance(Duration::from_nanos(nanos));
        let (wait, instant) = (accumulator.until_next_tick(), Duration::from_nanos(1));
        prop_assert_eq!([wait - instant, instant].map(|step| accumulator.advance(step).ticks()), [0, 1]);
    }
}

#[test]
fn a_laptop_wakes() {
    let mut accumulator = at(100);
    assert_eq!(outcome(&mut accumulator, ms(3_600_000)), (25, ms(3_599_750)));
    assert_eq!(outcome(&mut accumulator, ms(10)), (1, ms(0)));
}

#[test]
fn a_long_frame_is_cut_unless_the_limit_is_lifted() {
    assert_eq!(outcome(&mut at(100), ms(600)), (25, ms(350)));
    assert_eq!(outcome(&mut at(100).with_catch_up_limit(Duration::MAX), ms(600)), (60, ms(0)));
}

#[test]
fn slow_ticks_leave_no_debt() {
    let (mut accumulator, mut elapsed) = (at(100), ms(10));
    let ticks = [20, 20, 20, 20, 20, 20, 0, 0].map(|cost| {
        let ticks = accumulator.advance(elapsed).ticks();
        elapsed = (ms(cost) * ticks).max(ms(10));
        ticks
    });
    assert_eq!(ticks, [1, 2, 4, 8, 16, 25, 25, 1]);
}

#[test]
fn speed_is_limited_and_never_changes_dt() {
    let mut game = FixedLoop::<()>::new(TickRate::from_hz(64), ());
    game.set_speed(2000.0);
    let mut steps = Vec::new();
    game.advance(ms(250), |(), tick| steps.push(tick.dt()));
    assert_eq!(steps, [1.0 / 64.0; 16]);
}

#[test]
fn an_hour_of_ntsc_frames() {
    let mut accumulator = at(60);
    let ticks: u32 =
        frames_at(59.94).take(215_784).map(|frame| accumulator.advance(frame).ticks()).sum();
    assert_eq!(ticks, 216_000);
}

#[test]
fn a_nanosecond_short_of_a_tick() {
    let mut accumulator = at(20);
    assert_eq!(accumulator.advance(Duration::from_nanos(49_999_999)).ticks(), 0);
    assert!(accumulator.alpha() < 1.0);
}

#[test]
fn a_clock_that_steps_back() {
    let (mut accumulator, mut clock) = (at(100), FrameClock::new());
    assert_eq!(
        [1000, 995, 1010].map(|now| accumulator.advance(clock.lap_at(ms(now))).ticks()),
        [0, 0, 1]
    );
}

#[test]
fn a_period_longer_than_the_limit() {
    let mut accumulator = at(1);
    assert_eq!([ms(1000); 3].map(|frame| outcome(&mut accumulator, frame)), [(1, ms(0)); 3]);
}

#[test]
fn absurd_times_and_speeds() {
    assert_eq!(outcome(&mut at(100), Duration::MAX), (25, Duration::MAX - ms(250)));
    for (speed, ticks) in [(-1.0, 0), (f32::NAN, 0), (f32::NEG_INFINITY, 0), (f32::INFINITY, 25)] {
        let mut accumulator = at(100);
        accumulator.set_speed(speed);
        assert_eq!([ms(0), ms(10)].map(|frame| accumulator.advance(frame).ticks()), [0, ticks]);
    }
}

#[test]
fn pause_speed_and_rate_leave_the_picture_where_it_was() {
    let mut game = FixedLoop::<f32>::new(TickRate::from_hz(100), 0.0);
    game.advance(Duration::from_micros(12_500), |x, _| *x += 4.0);
    game.pause();
    for _ in 0..100 {
        game.advance(ms(16), |x, _| *x += 4.0);
        assert_eq!((game.alpha(), game.interpolated()), (0.25, 1.0));
    }
    game.resume();
    game.set_speed(0.5);
    game.set_rate(TickRate::from_ratio(60_000, 1_001));
    assert_eq!((game.alpha(), game.interpolated(), game.extrapolated()), (0.25, 1.0, 5.0));
}

#[test]
fn a_zero_rate_is_an_error() {
    let zeros = [
        TickRate::try_from_hz(0),
        TickRate::try_from_ratio(0, 1),
        TickRate::try_from_ratio(1, 0),
        TickRate::try_from_period(ms(0)),
    ];
    assert!(zeros.iter().all(Result::is_err));
}

#[test]
#[should_panic = "above zero"]
fn a_zero_rate_panics_at_construction() {
    _ = TickRate::from_hz(0);
}

#[test]
fn the_least_catch_up_limit_is_two_whole_ticks_at_any_rate() {
    for rate in (1..=300).map(TickRate::from_hz) {
        let mut game =
            fixed_loop::FixedLoop::<()>::new(rate, ()).with_catch_up_limit(Duration::ZERO);
        for _ in 0..2 {
            assert_eq!(game.add_time(Duration::from_secs(5)).ticks(), 2, "{rate}");
        }
    }
}
