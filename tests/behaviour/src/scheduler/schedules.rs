//! The scheduler, with time fed in by hand.

use crate::ms;
use fixed_loop::Schedule::{self, Auto, Joined, Split};
use fixed_loop::{Button, FixedLoop, Frame, Game, Scheduler, Smoothing, Tick, TickRate, View};
use proptest::{prelude::*, sample::select};
use std::{mem::take, time::Duration};

/// Its state counts ticks.
#[derive(Default)]
struct Probe {
    /// A letter for each tick, update and draw.
    calls: String,
    tick_presses: u32,
    update_presses: u32,
    drawn: f64,
    in_next_update: Option<fn(&mut Frame<Button>)>,
}

impl Game for Probe {
    type State = f64;
    type Input = Button;

    fn tick(&mut self, ticks: &mut f64, tick: &Tick<f64, Button>) {
        *ticks += 1.0;
        self.calls.push('t');
        self.tick_presses += tick.input().presses();
    }

    fn update(&mut self, _: &mut f64, frame: &mut Frame<Button>) {
        self.calls.push('u');
        self.update_presses += frame.input().presses();
        self.in_next_update.take().inspect(|act| act(frame));
    }

    fn draw(&mut self, ticks: &f64, _: &View<f64, Button>) {
        self.calls.push('d');
        self.drawn = *ticks;
    }
}

fn new(hz: u32, smoothing: Smoothing) -> Scheduler<Probe> {
    Scheduler::new(
        FixedLoop::new(TickRate::from_hz(hz), 0.0).with_smoothing(smoothing),
        Probe::default(),
    )
}

/// At 100 Hz on a 50 Hz display, settled at 100 ms.
fn settled(schedule: Schedule) -> Scheduler<Probe> {
    let mut scheduler = new(100, Smoothing::Off);
    scheduler.set_schedule(schedule);
    for now in (0..6).map(|frame| ms(frame * 20)) {
        assert_eq!(scheduler.schedule(), None);
        scheduler.on_ticker(now);
        scheduler.on_frame(now);
    }
    assert_eq!(calls(&mut scheduler), "dddddd");
    scheduler
}

fn calls(scheduler: &mut Scheduler<Probe>) -> String {
    take(&mut scheduler.game_mut().calls)
}

fn on_ticker(scheduler: &mut Scheduler<Probe>, now: u64) -> String {
    scheduler.on_ticker(ms(now));
    calls(scheduler)
}

fn on_frame(scheduler: &mut Scheduler<Probe>, now: u64) -> String {
    scheduler.on_frame(ms(now));
    calls(scheduler)
}

#[test]
fn each_schedule_runs_its_callbacks_on_its_wake_ups() {
    let cases = [
        (Schedule::Frame, None, ["", "tttud"], 2.5),
        (Joined, None, ["tutu", "d"], 2.0),
        (Joined, Some(true), ["tutu", "tud"], 2.5),
        (Split, None, ["tt", "tud"], 2.5),
        (Split, Some(false), ["tt", "ud"], 2.0),
    ];
    for (schedule, interpolation, expected, drawn) in cases {
        let mut scheduler = settled(schedule);
        scheduler.set_interpolation(interpolation);
        assert_eq!([on_ticker(&mut scheduler, 120), on_frame(&mut scheduler, 135)], expected);
        assert_eq!(scheduler.game().drawn, drawn, "{schedule:?}");
    }
}

#[test]
fn auto_chooses_by_the_display_and_is_not_fooled_by_ragged_frames() {
    let cases = [
        (60.0, 120, Joined),
        (60.0, 60, Joined),
        (62.5, 60, Joined),
        (64.0, 60, Split),
        (60.0, 30, Split),
        (144.0, 120, Split),
    ];
    let raggedness = [
        [1.0; 5],
        [9.0, 1.0, 1.0, 1.0, 1.0],
        [1.0, 1.9, 0.1, 1.0, 1.0],
        [0.1, 1.0, 1.0, 0.0, 1.0],
        [4.0, 1.0, 30.0, 1.0, 1.0],
    ];
    for ((display_hz, hz, expected), frames) in
        cases.iter().flat_map(|case| raggedness.map(|frames| (*case, frames)))
    {
        let (mut scheduler, mut now) = (new(hz, Smoothing::Off), ms(5_000));
        scheduler.on_frame(now);
        for refreshes in frames {
            now += Duration::from_secs_f64(refreshes / display_hz);
            scheduler.on_frame(now);
        }
        assert_eq!(scheduler.schedule(), Some(expected), "{display_hz} Hz, {frames:?}");
    }
}

#[test]
fn resettling_finds_a_new_monitor_and_owes_nothing() {
    let mut scheduler = settled(Auto);
    scheduler.resettle();
    assert!((0..6).all(|frame| on_frame(&mut scheduler, 9_000 + frame * 4) == "d"));
    assert_eq!(
        (scheduler.schedule(), on_ticker(&mut scheduler, 9_030).as_str()),
        (Some(Split), "t")
    );
}

#[test]
fn queued_wake_ups_run_what_the_clock_says_once() {
    let mut scheduler = settled(Split);
    assert_eq!((0..50).map(|_| on_ticker(&mut scheduler, 300)).collect::<String>(), "t".repeat(20));
    assert_eq!(on_ticker(&mut scheduler, 150), "");
}

#[test]
fn late_wake_ups_do_not_add_up() {
    let (mut scheduler, mut random) = (new(120, Smoothing::Off), fastrand::Rng::with_seed(1));
    (0..6).for_each(|frame| scheduler.on_frame(ms(frame * 20)));
    scheduler.set_schedule(Joined);
    (0..1200).for_each(|wake| scheduler.on_ticker(ms(100 + wake * 1000 / 120 + random.u64(..8))));
    scheduler.on_ticker(ms(10_100));
    assert_eq!(scheduler.fixed_loop().tick_index(), 1200);
}

#[test]
fn a_menu_keeps_updating_and_its_click_fires_no_gun() {
    for schedule in [Schedule::Frame, Joined, Split] {
        let mut scheduler = settled(schedule);
        scheduler.fixed_loop_mut().pause();
        assert_eq!([on_ticker(&mut scheduler, 500), on_frame(&mut scheduler, 520)], ["", "ud"]);
        scheduler.input_mut().press();
        scheduler.game_mut().in_next_update = Some(|frame| frame.resume());
        on_frame(&mut scheduler, 540);
        on_ticker(&mut scheduler, 560);
        on_frame(&mut scheduler, 560);
        let Probe { tick_presses, update_presses, .. } = *scheduler.game();
        assert_eq!((scheduler.fixed_loop().tick_index(), tick_presses, update_presses), (2, 0, 1));
    }
}

#[test]
fn nothing_runs_after_exit() {
    let mut scheduler = settled(Joined);
    scheduler.game_mut().in_next_update = Some(|frame| frame.exit());
    assert_eq!([on_ticker(&mut scheduler, 150), on_frame(&mut scheduler, 160)], ["tu", ""]);
    assert!(scheduler.has_exited());
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Ticker,
    Frame,
    Tap,
    Schedule(Schedule),
    Interpolation(bool),
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_tick_or_press_is_lost_or_doubled_as_settings_change(
        events in prop::collection::vec((0..2_000_u64, prop_oneof![
            4 => select(&[Event::Ticker, Event::Frame, Event::Tap][..]),
            1 => select(&[Auto, Schedule::Frame, Joined, Split][..]).prop_map(Event::Schedule),
            1 => any::<bool>().prop_map(Event::Interpolation),
        ]), 0..200),
    ) {
        let (mut scheduler, mut now, mut taps) = (settled(Auto), ms(100), 0);
        for (micros, event) in events {
            now += Duration::from_micros(micros);
            match event {
                Event::Ticker => scheduler.on_ticker(now),
                Event::Frame => scheduler.on_frame(now),
                Event::Schedule(schedule) => scheduler.set_schedule(schedule),
                Event::Interpolation(on) => scheduler.set_interpolation(on),
                Event::Tap => {
                    scheduler.input_mut().press();
                    scheduler.input_mut().release();
                    taps += 1;
                }
            }
        }
        now += ms(20);
        scheduler.on_ticker(now);
        scheduler.on_frame(now);
        prop_assert_eq!(u128::from(scheduler.fixed_loop().tick_index()), (now - ms(100)).as_millis() / 10);
        prop_assert_eq!((scheduler.game().tick_presses, scheduler.game().update_presses), (taps, taps));
    }

    #[test]
    fn drawn_time_never_runs_backwards(schedule in select(&[Auto, Schedule::Frame, Split][..]), seed: u64) {
        let (mut scheduler, mut random) = (new(120, Smoothing::Adaptive), fastrand::Rng::with_seed(seed));
        scheduler.set_schedule(schedule);
        scheduler.set_interpolation(true);
        for frame in 1..200 {
            let before = scheduler.game().drawn;
            scheduler.on_ticker(Duration::from_micros(frame * 16_667 + random.u64(..8_000)));
            scheduler.on_frame(Duration::from_micros(frame * 16_667 + random.u64(..2_000)));
            prop_assert!(scheduler.game().drawn >= before);
        }
    }
}

#[test]
fn in_slow_motion_auto_updates_every_frame_and_never_draws_backwards() {
    for (hz, speed) in [(50, 0.5), (50, 0.1), (100, 0.1), (100, 0.01)] {
        let mut scheduler = new(hz, Smoothing::Off);
        for frame in 0..100 {
            if frame == 50 {
                assert!(!scheduler.interpolation());
                scheduler.fixed_loop_mut().set_speed(speed);
            }
            let before = scheduler.game().drawn;
            on_ticker(&mut scheduler, frame * 20 + 1);
            let calls = on_frame(&mut scheduler, frame * 20 + 1);
            assert!(scheduler.game().drawn >= before, "{hz} Hz at {speed}, frame {frame}");
            assert!(frame < 50 || calls.ends_with("ud"));
        }
        assert!(scheduler.interpolation());
    }
}

#[test]
fn a_new_rate_does_not_apply_to_the_time_before_it() {
    let mut scheduler = settled(Joined);
    scheduler.fixed_loop_mut().set_rate(TickRate::from_hz(1));
    (120..=1000).step_by(20).for_each(|now| _ = on_frame(&mut scheduler, now));
    scheduler.fixed_loop_mut().set_rate(TickRate::from_hz(100));
    assert_eq!(on_ticker(&mut scheduler, 1005), "tu");
}

#[test]
fn after_an_exit_the_ticker_may_sleep_and_the_parts_come_back() {
    let mut scheduler = settled(Joined);
    scheduler.game_mut().in_next_update = Some(|frame| frame.exit());
    assert_eq!(on_ticker(&mut scheduler, 1100), "tu");
    assert_eq!((scheduler.until_next_tick(ms(2000)), scheduler.dropped()), (ms(10), ms(750)));
    let (fixed_loop, probe) = scheduler.into_parts();
    assert_eq!((fixed_loop.into_current(), probe.drawn), (1.0, 0.0));
}
