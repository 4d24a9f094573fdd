//! The standard library's cells, ranges and other wrappers, and our own buttons, in a state.

use super::laws::*;
use fixed_loop::{Button, Buttons, Interpolate};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::num::{Saturating, Wrapping};
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

describe!(for[T: Describe + Copy] Cell<T> => |cell| cell.get());
describe!(for[T: Describe] RefCell<T> => |cell| &*cell.borrow());
describe!(for[T: Describe] Range<T> => |range| fields![&range.start, &range.end]);
describe!(for[T: Describe] RangeInclusive<T> => |range| fields![range.start(), range.end()]);
describe!(Cow<'_, [f64]> => |all| sequence(&**all));
describe!(Cow<'_, f64> => |value| **value);
describe!(Result<f64, f32> => |result| sequence([match result {
    Ok(value) => fields![value].keyed("ok"),
    Err(error) => fields![error].keyed("error"),
}]));
describe!(Instant => |&time| curve((time - *START, *START - time)));
describe!(Button => |button| (button.is_down(), button.presses()));
describe!(Buttons<u8> => |keys| discrete(sequence(keys.keys_down())));

#[test]
fn they_keep_the_laws() {
    hold_nested(|[x, y]| (Cell::new(x), RefCell::new(vec![y])));
    hold(|[x, y]| (x..y, x as f32..=y as f32, Cow::<f64>::Owned(x)));
    hold(|[x, y]| (x as u8..y as u8, Saturating(x as i32)));
    hold(|[x, y]| if x > 0.0 { Ok(y) } else { Err(y as f32) });
    hold(|values: [f64; 5]| match pick(values[4], 3) {
        0 => Cow::Borrowed(&[1.0, 2.0][..]),
        _ => some(values).collect(),
    });
    hold(|[x]| *START + Duration::from_nanos((x.abs() * 1e6) as u64));
    extrapolates(|x| (Cell::new(x), RefCell::new(x), x..2.0 * x, Ok::<_, f32>(x)));
}

#[test]
fn buttons_are_discrete() {
    hold(|[x]| {
        let (mut button, mut keys) = (Button::new(), Buttons::new());
        button.set(x > 0.0);
        keys.press(x as u8);
        (button, keys)
    });
}

#[test]
fn an_instant_moves_either_way() {
    let at = |seconds| *START + Duration::from_secs(seconds);
    assert_eq!(
        [0.5, 1.5, -0.5].map(|alpha| at(10).interpolate(&at(14), alpha)),
        [12, 16, 8].map(at)
    );
    assert_eq!(
        [0.5, 1.5, -0.5].map(|alpha| at(14).interpolate(&at(10), alpha)),
        [12, 8, 16].map(at)
    );
}

#[test]
fn what_is_borrowed_stays_borrowed_at_rest() {
    let table = Cow::Borrowed(&[1.0, 2.0][..]);
    assert!(matches!(table.snapshot().interpolate(&table, 0.5), Cow::Borrowed(_)));
    assert_eq!(*table.interpolate(&Cow::Borrowed(&[3.0]), 0.5), [2.0]);
}

#[test]
fn keys_and_attributes_reach_through_them() {
    #[derive(Interpolate, Debug, PartialEq)]
    struct Unit(#[interpolate(key)] u8, f32);
    let units = |all: [(u8, f32); 2]| Vec::from(all.map(|(id, x)| RefCell::new(Unit(id, x))));
    let drawn = units([(1, 0.0), (2, 10.0)]).interpolate(&units([(2, 20.0), (1, 2.0)]), 0.5);
    assert_eq!(drawn, units([(2, 15.0), (1, 1.0)]));

    #[derive(Interpolate, Debug, PartialEq)]
    struct Turret(
        #[interpolate(each(degrees))] Cell<f32>,
        #[interpolate(each(degrees))] Result<f32, String>,
        #[interpolate(each(round))] Range<u8>,
        #[interpolate(wrap)] Wrapping<u8>,
    );
    let turret = |angle, n| Turret(Cell::new(angle), Ok(angle), 0..n, Wrapping(n));
    let expected = Turret(Cell::new(355.0), Ok(355.0), 0..188, Wrapping(252));
    assert_eq!(turret(350.0, 250).interpolate(&turret(10.0, 2), 0.25), expected);
}
