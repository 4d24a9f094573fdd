//! Each `#[tick_input(…)]` attribute.

use fixed_loop::{Button, TickInput};
use proptest::prelude::*;
use std::collections::VecDeque;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Key: u8 {
        const DOWN = 1;
        const CHANGED = 2;
    }
}

mod peak {
    pub fn accumulate(peak: &mut u8, newer: &u8) {
        *peak = *newer.max(peak);
    }

    pub fn split(peak: &mut u8, _: u32) -> u8 {
        std::mem::take(peak)
    }

    pub fn clear(peak: &mut u8) {
        *peak = 0;
    }
}

#[derive(TickInput, Clone, Default, Debug, PartialEq)]
struct All {
    #[tick_input(held)]
    cursor: i32,
    #[tick_input(delta)]
    scroll: (f32, i8),
    #[tick_input(pulse)]
    quit: bool,
    #[tick_input(pulse)]
    resized: Option<u32>,
    #[tick_input(events)]
    text: String,
    #[tick_input(events)]
    orders: VecDeque<u8>,
    #[tick_input(flags(keep = Key::DOWN))]
    keys: [Key; 2],
    #[tick_input(skip)]
    cache: u32,
    #[tick_input(with = peak)]
    pressure: u8,
}

fn two_frames() -> All {
    let mut all = All {
        cursor: 1,
        scroll: (1.0, 100),
        quit: true,
        resized: Some(1),
        text: "a".into(),
        orders: [1].into(),
        keys: [Key::all(), Key::empty()],
        cache: 7,
        pressure: 9,
    };
    all.accumulate(&All {
        cursor: 2,
        scroll: (3.0, 100),
        quit: false,
        resized: Some(2),
        text: "b".into(),
        orders: [2].into(),
        keys: [Key::empty(), Key::all()],
        cache: 8,
        pressure: 3,
    });
    all
}

fn what_is_held() -> All {
    All { cursor: 2, keys: [Key::empty(), Key::DOWN], ..All::default() }
}

#[test]
fn two_frames_split_over_two_ticks() {
    let mut all = two_frames();
    let first = All {
        scroll: (2.0, 63),
        quit: true,
        resized: Some(2),
        text: "ab".into(),
        orders: [1, 2].into(),
        keys: [Key::CHANGED, Key::all()],
        pressure: 9,
        ..what_is_held()
    };
    assert_eq!(
        all.ticks(2).collect::<Vec<_>>(),
        [first, All { scroll: (2.0, 64), ..what_is_held() }]
    );
    assert_eq!(all, All { cache: 7, ..what_is_held() });
}

#[test]
fn clear_keeps_what_is_held() {
    let mut all = two_frames();
    all.clear();
    assert_eq!(all, All { cache: 7, ..what_is_held() });
}

#[test]
fn zero_ticks_left_takes_it_all_and_no_ticks_take_nothing() {
    assert_eq!(two_frames().split(0), two_frames().split(1));
    let mut all = two_frames();
    assert_eq!((all.ticks(0).count(), all), (0, two_frames()));
}

#[derive(TickInput)]
struct Nested(Button, [Motion; 1]);

#[derive(TickInput)]
struct Motion(#[tick_input(delta)] i64);

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn integer_shares_add_up_and_differ_by_at_most_one(total in prop_oneof![Just(7), Just(-7), Just(i64::MIN), any::<i64>()], ticks in 1..40_u32) {
        let shares: Vec<_> = Motion(total).ticks(ticks).map(|share| share.0).collect();
        prop_assert_eq!(shares.iter().sum::<i64>(), total);
        prop_assert!(shares.iter().all(|a| shares.iter().all(|b| a.abs_diff(*b) <= 1)));
    }

    #[test]
    fn any_fraction_conserves_the_delta_and_takes_the_press(total: i64, fraction in prop_oneof![0.0_f32..1.0, prop::num::f32::ANY]) {
        let mut rest = Nested(Button::new(), [Motion(total)]);
        rest.0.press();
        let share = rest.split_fraction(fraction);
        prop_assert_eq!(share.1[0].0 + rest.1[0].0, total);
        prop_assert_eq!((share.0.presses(), rest.0.presses()), (1, 0));
    }
}
