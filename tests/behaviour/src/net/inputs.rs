use super::RATE;
use crate::ms;
use fixed_loop::net::{InputBuffer, Prediction};
use fixed_loop::{Button, FixedLoop, Tick, TickInput};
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
fn a_vanished_client_holds_until_it_is_silenced_and_brings_no_pile() {
    let mut inputs = InputBuffer::new(RATE);
    assert!(!inputs.insert(u64::MAX, Button::new()));
    inputs.insert(0, taps().next().unwrap());
    assert!((0..1000).map(|tick| inputs.take(tick)).all(|input| input.is_down()));
    assert_eq!(inputs.silent_for(), ms(20_000));
    inputs.silence();
    assert!(inputs.take(1000).just_released() && inputs.take(1001) == Button::new());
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
