//! `wrap` on integers.

use super::laws::*;
use fixed_loop::Interpolate;
use glam::{I16Vec2, IVec2, ivec2};
use proptest::prelude::*;

attributed! {
    Compass(u16): [wrap = 0..360] => |x| curve(x);
    WiderThanMax(i8): [wrap = -100..100] => |x| curve(x);
    Huge(i64): [wrap = i64::MIN..i64::MAX] => |x| curve(x);
    Byte(u8): [wrap] => |x| curve(x);
    Heading(i16): [wrap] => |x| curve(x);
    Long(i64): [wrap] => |x| curve(x);
    Longest(u128): [wrap] => |x| curve(x);
    Bytes([u8; 2]): [wrap] => |x| curve(x);
    Headings(I16Vec2): [wrap] => |x| curve(x);
    Square(IVec2): [wrap = 0..100] => |x| curve(x);
    Board(IVec2): [wrap = IVec2::ZERO..ivec2(100, 50)] => |x| curve(x);
}

#[test]
fn it_keeps_the_laws() {
    hold_nested(|[x]| (Compass(x as _), Heading(x as _)));
    hold(|[x]| (WiderThanMax(x as _), Huge(x as _), Byte(x as _), Long(x as _), Longest(x as _)));
    hold(|[x, y]| (Bytes([x as _, y as _]), Headings(I16Vec2::new(x as _, y as _))));
    hold(|[x, y]| (Square(ivec2(x as _, y as _)), Board(ivec2(x as _, y as _))));
    extrapolates(|x| (Compass(x as _), Byte(x as _), Longest(x as _), Board(IVec2::splat(x as _))));
}

#[test]
fn it_goes_the_short_way_round_a_range() {
    let compass = |alpha| Compass(350).interpolate(&Compass(10), alpha).0;
    assert_eq!([0.25, 0.5, 0.75, 2.0].map(compass), [355, 0, 5, 30]);
    assert_eq!(Square(ivec2(98, 2)).interpolate(&Square(ivec2(2, 98)), 0.75).0, ivec2(1, 99));
    assert_eq!(Board(ivec2(98, 1)).interpolate(&Board(ivec2(2, 47)), 0.75).0, ivec2(1, 48));
}

#[test]
fn bare_it_goes_round_the_whole_type() {
    assert_eq!(Heading(30_000).interpolate(&Heading(-32_000), 0.5).0, 31_768);
    assert_eq!(Bytes([250, 2]).interpolate(&Bytes([2, 250]), 0.5).0, [254, 254]);
    let headings = |x| Headings(I16Vec2::new(x, -x));
    assert_eq!(headings(30_000).interpolate(&headings(-32_000), 0.5), headings(31_768));
}

#[test]
fn the_widest_types_keep_their_low_bits() {
    let long = |alpha| Long(i64::MAX - 1).interpolate(&Long(i64::MIN + 2), alpha).0;
    assert_eq!([0.25, 0.5, 1.5].map(long), [i64::MAX, i64::MIN, i64::MIN + 4]);
    let huge = |alpha| Huge(i64::MAX - 2).interpolate(&Huge(i64::MIN + 2), alpha).0;
    assert_eq!([0.25, 0.5, 1.5].map(huge), [i64::MAX - 1, i64::MIN, i64::MIN + 4]);
    let longest = |alpha| Longest(1).interpolate(&Longest(u128::MAX - 2), alpha).0;
    assert_eq!([0.25, 0.5, 1.5].map(longest), [0, u128::MAX, u128::MAX - 4]);
    assert_eq!(Longest(0).interpolate(&Longest(3 << 126), 0.5).0, 7 << 125);
}

#[test]
fn a_teleport_is_measured_the_short_way() {
    #[derive(Interpolate)]
    struct Ranged(#[interpolate(wrap = 0..100, teleport = 10)] u8);
    #[derive(Interpolate)]
    struct Bare(#[interpolate(wrap, teleport = 10)] u8);

    assert_eq!([6, 10].map(|to| Ranged(98).interpolate(&Ranged(to), 0.5).0), [2, 10]);
    assert_eq!([6, 10].map(|to| Bare(254).interpolate(&Bare(to), 0.5).0), [2, 10]);
}

/// How far `found` is from the true point on the short way round.
fn error(from: f64, to: f64, alpha: f32, found: f64, period: f64) -> f64 {
    let short = |step: f64| step - (step / period).round() * period;
    short(from + short(to - from) * f64::from(alpha) - found).abs()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn in_a_range_it_is_the_nearest_whole_number(from in -100..100_i8, to in -100..100_i8, alpha in -1.0_f32..9.0) {
        prop_assume!(from.abs_diff(to) != 100, "either way is as short");
        let found = WiderThanMax(from).interpolate(&WiderThanMax(to), alpha).0;
        prop_assert!((-100..100).contains(&found));
        prop_assert!(error(from.into(), to.into(), alpha, found.into(), 200.0) < 0.5001, "{found}");
    }

    #[test]
    fn bare_it_is_the_nearest_whole_number(from: i16, to: i16, alpha in -1.0_f32..9.0) {
        prop_assume!(from.abs_diff(to) != 1 << 15, "either way is as short");
        let found = Heading(from).interpolate(&Heading(to), alpha).0;
        prop_assert!(error(from.into(), to.into(), alpha, found.into(), 65_536.0) < 0.5001, "{found}");
    }
}
