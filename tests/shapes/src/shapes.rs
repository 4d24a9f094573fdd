//! Every shape of struct and enum.

use fixed_loop::{Button, Interpolate, TickInput};
use std::cell::Cell;

#[derive(Interpolate, TickInput, Debug, PartialEq)]
struct Unit;

#[derive(Interpolate, TickInput, Debug, PartialEq)]
struct EmptyTuple();

#[derive(Interpolate, TickInput, Debug, PartialEq)]
struct EmptyBraces {}

#[derive(Interpolate, Debug, PartialEq)]
enum Never {}

#[test]
fn types_with_no_fields() {
    let empty = || (Unit.split(1), EmptyTuple().split(1), EmptyBraces {}.split(1), None::<Never>);
    assert_eq!(empty().interpolate(&empty(), 0.5), empty());
}

#[test]
fn enums_of_one_and_many_variants() {
    #[derive(Interpolate, Debug, PartialEq)]
    enum One {
        Only(f32),
    }

    #[derive(Interpolate, Debug, PartialEq)]
    #[repr(u8)]
    enum Many {
        Unit = 7,
        Tuple(f32, One),
        Named { x: f32 },
    }

    let tuple = |x| Many::Tuple(x, One::Only(x));
    assert_eq!(tuple(0.0).interpolate(&tuple(2.0), 0.5), tuple(1.0));
    assert_eq!(Many::Unit.interpolate(&Many::Named { x: 2.0 }, 0.5), Many::Named { x: 2.0 });
}

#[test]
fn fields_that_are_configured_out() {
    #[derive(Interpolate, TickInput)]
    struct Configured(
        #[cfg(not(test))] NoSuchType,
        #[cfg_attr(test, interpolate(skip), tick_input(held))] f32,
    );

    assert_eq!(Configured(0.0).interpolate(&Configured(2.0), 0.5).split(2).0, 2.0);
}

#[test]
fn packed_structs() {
    #[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
    #[repr(C, packed)]
    struct State<T: Copy>(#[interpolate(key)] u8, T, #[interpolate(degrees)] f32);

    #[derive(TickInput, Default)]
    #[repr(C, packed(2))]
    struct Input(#[tick_input(pulse)] bool, #[tick_input(delta)] i64, Button);

    let mut out = State(0, 0.0, 0.0);
    State(1, 0.0_f64, 10.0).interpolate_into(&State(1, 2.0, 30.0), 0.5, &mut out);
    assert_eq!(out, State(1, 1.0, 20.0));

    let mut input = Input(true, 9, Button::default());
    assert_eq!(({ input.split(3).1 }, { input.1 }), (3, 6));
}

#[test]
fn types_with_drop() {
    thread_local!(static DROPS: Cell<u32> = const { Cell::new(0) });

    #[derive(Interpolate, TickInput)]
    struct Guard(#[tick_input(events)] String);

    impl Drop for Guard {
        fn drop(&mut self) {
            DROPS.set(DROPS.get() + 1);
        }
    }

    let (previous, next, mut out) = (Guard("a".into()), Guard("b".into()), Guard("c".into()));
    previous.interpolate_into(&next, 0.5, &mut out);
    out.accumulate(&previous);
    assert_eq!((out.0.as_str(), DROPS.get()), ("ba", 0));
}
