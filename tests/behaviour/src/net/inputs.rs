use super::RATE;
use crate::ms;
use fixed_loop::net::{InputBuffer, Prediction};
use fixed_loop::{Button, Buttons, FixedLoop, Tick, TickInput};
use std::collections::VecDeque;

/// A press, a release, a press, and so on.
fn taps() -> impl Iterator<Item = Button> {
    let mut button = Button::new();
    std::iter::repeat_with(move || {
        button.set(!button.is_down());
        button.split(1)
    })
}

#[test]
fn late_input_arrives_once_in_any_order_and_the_newest_is_held() {
    let taps: Vec<_> = taps().take(3).collect();
    for order in [[0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]] {
        for takes_after in 0..3 {
            let (mut inputs, mut presses) = (InputBuffer::<Button>::new(RATE), 0);
            _ = inputs.take(7);
            for (count, index) in order.into_iter().enumerate() {
                assert!(
                    inputs.insert(5 + index as u64, taps[index])
                        && !inputs.insert(5 + index as u64, taps[index])
                );
                presses += if count == takes_after { inputs.take(8).presses() } else { 0 };
            }
            let last = inputs.take(9);
            assert_eq!(
                (presses + last.presses(), last.is_down()),
                (2, true),
                "{order:?}, {takes_after}"
            );
        }
    }
}

#[test]
fn a_vanished_client_is_let_go_after_a_second_and_brings_no_pile() {
    let mut inputs = InputBuffer::new(RATE);
    assert!(!inputs.insert(u64::MAX, Button::new()));
    inputs.insert(0, taps().next().unwrap());
    let mut silenced = inputs.clone();
    assert!((0..=50).all(|tick| inputs.take(tick).is_down()) && inputs.take(51).just_released());
    assert!((52..1002).all(|tick| inputs.take(tick) == Button::new()));
    assert_eq!(inputs.silent_for(), ms(20_040));
    assert!(silenced.take(0).is_down());
    silenced.silence();
    assert!(silenced.take(1).just_released());
    assert!(
        !(1..100)
            .zip(taps())
            .chain([(1103, Button::new())])
            .any(|(tick, tap)| inputs.insert(tick, tap))
    );
}

#[test]
fn with_two_seconds_unacknowledged_it_stands_still() {
    let mut me = Prediction::new(FixedLoop::<(), Button>::new(RATE, ()));
    (0..500).for_each(|_| _ = me.advance(ms(33), |(), _| ()));
    assert_eq!((me.game().tick_index(), me.unacknowledged().count()), (100, 100));

    let mut inputs = InputBuffer::new(RATE);
    me.unacknowledged().take(10).for_each(|(tick, input)| _ = inputs.insert(tick, *input));
    _ = inputs.take(50);
    me.acknowledge(inputs.receipt());
    assert_eq!(me.unacknowledged().next().map(|(tick, _)| tick), Some(10));
    assert!(me.advance(ms(33), |(), _| ()).ticks() > 0);
}

#[test]
fn after_either_end_loses_time_the_lead_is_back_within_twenty_seconds() {
    let idle = |(): &mut (), _: &Tick<(), Button>| ();
    for server_freezes in [true, false] {
        for lost in [3, 6, 10, 45, 250] {
            let mut me = Prediction::new(FixedLoop::new(RATE, ()));
            let (mut inputs, mut tick) = (InputBuffer::new(RATE), 0);
            // A turn is a tick long, and a packet takes two.
            let (mut up, mut down) = (VecDeque::new(), VecDeque::new());
            let (frozen, mut leads) = (600..600 + lost, Vec::new());
            for turn in 0..frozen.end + 1000 {
                if !(server_freezes && frozen.contains(&turn)) {
                    let arrived = up.partition_point(|&(due, _, _)| due <= turn);
                    up.drain(..arrived).for_each(|(_, tick, input)| _ = inputs.insert(tick, input));
                    _ = inputs.take(tick);
                    tick += 1;
                    if tick % 3 == 0 {
                        down.push_back((turn + 2, tick, inputs.receipt()));
                    }
                }
                if server_freezes || !frozen.contains(&turn) {
                    let arrived = down.partition_point(|&(due, _, _)| due <= turn);
                    for (_, tick, receipt) in down.drain(..arrived) {
                        me.confirm(tick, &(), idle);
                        me.acknowledge(receipt);
                    }
                    me.advance(ms(20), idle);
                    up.extend(me.unacknowledged().map(|(tick, input)| (turn + 2, tick, *input)));
                }
                leads.push(me.game().tick_index() as i64 - tick as i64);
            }
            let (before, after) = (leads[599], leads[leads.len() - 1]);
            let case = format!("{lost} ticks lost, by the server: {server_freezes}");
            assert!(before >= 2 && (after - before).abs() <= 1, "{before} then {after}: {case}");
            let most = *leads[frozen.end..].iter().max().unwrap();
            assert!(most <= before.max(leads[frozen.end]) + 4, "it leapt to {most}: {case}");
        }
    }
}

#[test]
fn late_input_with_gaps_neither_lets_go_of_a_key_nor_loses_a_press() {
    let mut held = Button::new();
    held.press();
    held.clear();
    let taps: Vec<_> = taps().take(3).collect();
    for (sent, presses, releases) in [([held; 3], 0, 0), ([taps[0], taps[1], taps[2]], 2, 1)] {
        let mut inputs = InputBuffer::<Button>::new(RATE);
        _ = inputs.take(4);
        let mut all = Vec::new();
        for (tick, arrivals) in (5..).zip([&[1, 3][..], &[2], &[]]) {
            arrivals.iter().for_each(|&late| _ = inputs.insert(late, sent[late as usize - 1]));
            all.push(inputs.take(tick));
        }
        let count = |of: fn(&Button) -> u32| all.iter().map(of).sum::<u32>();
        assert_eq!([count(|b| b.presses()), count(|b| b.releases())], [presses, releases]);
    }
}

#[test]
fn crowds_of_keys_are_joined_in_linear_time() {
    thread_local!(static COMPARISONS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });

    #[derive(Clone, Copy, Eq)]
    struct Key(u64);

    impl PartialEq for Key {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }

    for are_presses in [false, true] {
        let mut inputs = InputBuffer::new(RATE);
        _ = inputs.take(99);
        for tick in 0..30 {
            let mut keys = Buttons::new();
            (0..1024).for_each(|key| keys.press(Key(tick * 1024 + key)));
            (!are_presses).then(|| keys.clear());
            inputs.insert(tick, keys);
        }
        COMPARISONS.set(0);
        let joined = inputs.take(100);
        assert!(COMPARISONS.get() < 30 * 1024, "{}", COMPARISONS.get());
        assert_eq!(joined.keys_pressed().count(), if are_presses { 30 * 1024 } else { 0 });
        assert!(joined.keys_down().map(|key| key.0).eq(29 * 1024..30 * 1024));
    }
}

#[test]
fn inputs_keep_their_ticks_when_a_tick_panics() {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    let count = |total: &mut u32, tick: &Tick<u32, Button>| *total += tick.input().presses();
    let fail = |_: &mut u32, _: &Tick<u32, Button>| std::panic::resume_unwind(Box::new(()));
    let mut me = Prediction::<u32, Button>::new(FixedLoop::new(RATE, 0));
    me.input_mut().press();
    me.advance(ms(100), count);
    assert!(catch_unwind(AssertUnwindSafe(|| me.advance(ms(20), fail))).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| me.confirm(2, &7, fail))).is_err());
    me.advance(ms(20), count);
    let sent: Vec<_> = me.unacknowledged().map(|(tick, input)| (tick, input.presses())).collect();
    assert_eq!(sent, [(0, 1), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0)]);
    assert_eq!((me.game().tick_index(), *me.game().current()), (7, 7));
}
