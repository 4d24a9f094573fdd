//! `Button` and `Buttons`.

use fixed_loop::{Button, Buttons, TickInput};
use proptest::prelude::*;

fn counts(button: Button) -> (bool, u32, u32, u32) {
    (button.is_down(), button.presses(), button.releases(), button.repeats())
}

#[test]
fn a_second_press_is_a_repeat_and_polling_never_is() {
    let mut button = Button::new();
    button.release();
    button.press();
    button.press();
    button.set(true);
    assert_eq!(counts(button), (true, 1, 0, 1));
}

#[test]
fn two_keys_for_one_action() {
    let mut keys = Buttons::new();
    keys.press('w');
    keys.press('k');
    keys.release('w');
    assert_eq!(counts(keys.any_of(['w', 'k'])), (true, 1, 0, 0));
    keys.clear();
    keys.release('k');
    assert_eq!(counts(keys.any_of(['w', 'k'])), (false, 0, 1, 0));
}

#[test]
fn no_key_is_dropped() {
    let (mut frame, mut waiting) = (Buttons::new(), Buttons::new());
    (0..500).for_each(|key| frame.press(key));
    waiting.accumulate(&frame);
    let tick = waiting.split(1);
    assert!((0..500).all(|key| counts(tick.get(key)) == (true, 1, 0, 0)));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn input_built_afresh_each_frame_counts_each_hold_once(polls: Vec<(bool, bool)>) {
        let mut waiting = (Button::new(), Buttons::new());
        let (mut seen, mut polled) = (waiting.clone(), Button::new());
        for (down, ticks) in polls {
            let mut fresh = (Button::new(), Buttons::new());
            fresh.0.set(down);
            fresh.1.set('w', down);
            polled.set(down);
            waiting.accumulate(&fresh);
            if ticks {
                seen.accumulate(&waiting.split(1));
            }
        }
        seen.accumulate(&waiting);
        prop_assert_eq!([seen.0, seen.1.get('w')], [polled; 2]);
    }
}
