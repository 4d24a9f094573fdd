//! What `Smoothing::Adaptive` promises, on seeded simulated displays.

use fixed_loop::{Accumulator, Smoothing, TickRate};
use pacing::meter::{Meter, WARM_UP};
use pacing::{display::Display, schedules};
use std::time::Duration;

const FRAMES: usize = WARM_UP + 20_000;
const ONE_FRAME_MS: f64 = 1e3 / 60.0;

#[track_caller]
fn assert_gain(least: f64, displays: impl IntoIterator<Item = Display>) {
    for (display, seed) in displays.into_iter().flat_map(|display| [(display, 11), (display, 12)]) {
        let [off, adaptive] = [Smoothing::Off, Smoothing::Adaptive]
            .map(|smoothing| Meter::of(smoothing, display.frames(seed).take(FRAMES)));
        let (gain, drift) = (off.judder() / adaptive.judder(), adaptive.drift());
        assert!(gain >= least, "a gain of {gain:.2} with seed {seed} on {display:?}");
        assert!(drift < ONE_FRAME_MS, "a drift of {drift:.2} ms with seed {seed} on {display:?}");
    }
}

#[test]
fn the_meter_finds_the_judder_that_theory_predicts() {
    // The difference of two errors, each uniform in ±2 ms, has a variance of 2 × 4 / 3.
    let judder =
        |smoothing| Meter::of(smoothing, Display::new(59.94, 2.0).frames(1).take(FRAMES)).judder();
    let expected = (8.0_f64 / 3.0).sqrt();
    assert!((judder(Smoothing::Off) / expected - 1.0).abs() < 0.02);
    assert!((judder(Smoothing::Average(6)) * 6.0 / expected - 1.0).abs() < 0.02);
}

#[test]
fn clock_error_on_slow_displays() {
    let rates = [59.94, 60.0, 72.0, 75.0];
    assert_gain(50.0, rates.into_iter().flat_map(|hz| [0.5, 2.0].map(|e| Display::new(hz, e))));
}

#[test]
fn clock_error_on_fast_displays() {
    let rates = [120.0, 143.86, 165.0, 240.0];
    assert_gain(50.0, rates.into_iter().flat_map(|hz| [0.25, 1.0].map(|e| Display::new(hz, e))));
}

#[test]
fn a_clock_in_whole_milliseconds() {
    let coarse = |hz| Display { clock_step: 1.0, ..Display::new(hz, 0.0) };
    assert_gain(50.0, [59.94, 60.0, 75.0, 120.0, 144.0, 240.0].map(coarse));
}

#[test]
fn dropped_frames() {
    assert_gain(
        40.0,
        [60.0, 75.0, 144.0].map(|hz| Display { dropped: 0.02, ..Display::new(hz, 1.0) }),
    );
}

#[test]
fn late_readings() {
    assert_gain(40.0, [59.94, 75.0].map(|hz| Display { late: 0.01, ..Display::new(hz, 0.5) }));
}

#[test]
fn a_change_of_monitor() {
    let moves = [(60.0, 144.0), (144.0, 60.0), (60.0, 75.0), (120.0, 60.0), (60.0, 120.0)];
    let change = |(from, to)| Display { change: Some((FRAMES / 2, to)), ..Display::new(from, 1.0) };
    assert_gain(5.0, moves.map(change));
}

#[test]
fn a_gain_without_a_steady_refresh() {
    let displays = [(90.0, 0.5, 0.4), (60.0, 1.0, 0.05), (144.0, 0.25, 0.2), (300.0, 0.1, 0.1)];
    let variable = |(hz, error, variable)| Display { variable, ..Display::new(hz, error) };
    assert_gain(1.25, displays.map(variable));
}

#[test]
fn no_harm_under_a_limiter_a_swelling_load_or_hitches() {
    let steady = Display { variable: 0.002, ..Display::new(90.0, 0.0) };
    let limited = |fps| Display { variable: 0.3, limit: Some(fps), ..Display::new(140.0, 0.25) };
    let others = [
        Display { wave: 0.5, ..steady },
        Display { dropped: 0.02, ..steady },
        Display { stalls: 0.002, ..steady },
    ];
    assert_gain(0.95, [60.0, 117.0, 140.0].map(limited).into_iter().chain(others));
    // The first slow frame passes for a hitch, and is the only judder that there is.
    assert_gain(0.85, [Display { change: Some((FRAMES / 2, 30.0)), ..steady }]);
}

#[test]
fn it_locks_after_one_short_frame_under_a_low_catch_up_limit() {
    let mut smoother = fixed_loop::plugin::Smoother::new(Smoothing::Adaptive);
    smoother.set_catch_up_limit(Duration::from_millis(10));
    _ = smoother.smooth(Duration::from_millis(1));
    let drawn = Display::new(60.0, 1.0).frames(1).map(|frame| smoother.smooth(frame.elapsed));
    let drawn: Vec<_> = drawn.take(400).collect();
    assert!(drawn[200..].iter().all(|time| time.as_micros().abs_diff(16_667) < 30));
}

#[test]
fn drift_stays_under_a_frame_for_hours() {
    let display = Display { dropped: 0.01, late: 0.01, stalls: 1e-4, ..Display::new(59.94, 2.0) };
    let meter = Meter::of(Smoothing::Adaptive, display.frames(3).take(3 * 3600 * 60));
    assert!(meter.drift() < ONE_FRAME_MS, "{} ms", meter.drift());
}

#[test]
fn sixty_ticks_on_sixty_hertz_run_one_a_frame() {
    for (hz, error, seed) in
        (0..6).flat_map(|seed| [(60.0, 0.5, seed), (60.0, 2.0, seed), (59.94, 1.0, seed)])
    {
        let meter =
            Meter::of(Smoothing::Adaptive, Display::new(hz, error).frames(seed).take(FRAMES));
        assert!(meter.uneven() < 0.01, "{} at {hz} Hz ±{error} ms, seed {seed}", meter.uneven());
    }
}

#[test]
fn a_stall_is_clamped_once_and_not_smeared() {
    for smoothing in [Smoothing::Average(6), Smoothing::Adaptive] {
        // At this rate a tick is a microsecond, so ticks measure drawn time.
        let mut accumulator =
            Accumulator::new(TickRate::from_hz(1_000_000)).with_smoothing(smoothing);
        let mut frames = Display::new(60.0, 0.5).frames(1).map(|frame| frame.elapsed);
        frames.by_ref().take(500).for_each(|elapsed| _ = accumulator.advance(elapsed));

        let stall = accumulator.advance(Duration::from_secs(5));
        assert_eq!((stall.ticks(), stall.dropped()), (250_000, Duration::from_millis(4_750)));
        for due in frames.take(50).map(|elapsed| accumulator.advance(elapsed)) {
            assert!(
                due.ticks().abs_diff(16_667) < 400 && due.dropped().is_zero(),
                "{smoothing:?}: {due:?}"
            );
        }
    }
}

#[test]
fn any_frame_times_stay_near_the_clock() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut meter = Meter::new(Smoothing::Adaptive);
    for _ in 0..500 {
        let (base, spread) = (random.u64(..1 << 28) >> random.u32(..28), 1 << random.u32(..26));
        for _ in 0..random.usize(1..200) {
            let elapsed = Duration::from_nanos(base + random.u64(..spread));
            meter.add(pacing::Frame { elapsed, shown: Some(elapsed) });
        }
    }
    assert!(meter.drift() < 12.1, "{} ms", meter.drift());
}

#[test]
fn auto_is_smooth_where_drawing_the_latest_tick_judders() {
    use fixed_loop::Schedule::{Auto, Frame, Joined, Split};
    for display in [59.94, 60.0, 75.0, 90.0, 120.0].map(|hz| Display::new(hz, 0.5)) {
        for schedule in [Auto, Frame, Split] {
            let judder = schedules::judder(display, 120, schedule, None);
            assert!(judder < 0.01, "{schedule:?} has {judder} ms on {display:?}");
        }
    }
    assert!(schedules::judder(Display::new(75.0, 0.5), 120, Joined, None) > 1.0);
}
