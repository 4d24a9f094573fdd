use super::RATE;
use crate::ms;
use fixed_loop::net::{InputBuffer, Prediction};
use fixed_loop::{Button, FixedLoop, TickInput};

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
