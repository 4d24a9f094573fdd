use super::RATE;
use crate::ms;
use fixed_loop::net::{Correction, Prediction};
use fixed_loop::{FixedLoop, Interpolate, Tick};
use glam::Quat;

fn walk(x: &mut f32, _: &Tick<f32>) {
    *x += 1.0;
}

fn drawn(me: &mut Prediction<f32, ()>) -> f32 {
    let mut drawn = 0.0;
    me.interpolate_into(&mut drawn);
    drawn
}

/// At tick 10, and half-way to the next.
fn walking() -> Prediction<f32, ()> {
    let mut me = Prediction::new(FixedLoop::new(RATE, 0.0));
    me.advance(ms(210), walk);
    me
}

#[test]
fn the_simulation_jumps_and_the_picture_does_not() {
    for tick in [5, 9, 10] {
        let mut me = walking();
        assert!(!me.confirm(2, &2.0, walk) && me.confirm(tick, &(tick as f32 + 10.0), walk));
        assert_eq!(
            (me.game().tick_index(), *me.game().current(), me.game().interpolated()),
            (10, 20.0, 19.5)
        );
        assert_eq!(drawn(&mut me), 9.5);
        assert!([tick, 3, 100_000, u64::MAX].iter().all(|&stale_or_wild| !me.confirm(
            stale_or_wild,
            &-1.0,
            walk
        )));
    }
}

#[test]
fn a_shove_of_thirty_frames_is_drawn_in_small_steps_and_ends_exactly() {
    let (mut me, mut last) = (walking(), 9.5);
    me.confirm(5, &35.0, walk);
    for _ in 0..85 {
        me.advance(ms(20), walk);
        let step = drawn(&mut me) - std::mem::replace(&mut last, drawn(&mut me));
        assert!((0.99..4.0).contains(&step), "{step}");
    }
    assert_eq!(last.to_bits(), me.game().interpolated().to_bits());
}

#[test]
fn joining_is_a_cut() {
    let mut me = walking();
    assert!(me.confirm(100_000, &500.0, walk));
    assert_eq!((me.game().tick_index(), drawn(&mut me)), (100_000, 500.0));
}

#[derive(Interpolate, Clone, Debug, PartialEq)]
struct Ship(
    #[interpolate(teleport = 100.0)] f32,
    #[interpolate(cut)] u8,
    #[interpolate(snap = 0.9)] u8,
);

#[test]
fn cuts_and_teleports_are_judged_once_on_the_recorded_pair() {
    let faded = |records: &[(Ship, Ship)], mut plain: Ship| {
        let mut fade = Correction::new(ms(100));
        records.iter().for_each(|(was, is)| fade.record(was, is));
        fade.apply(ms(0), &mut plain);
        plain
    };
    let at = |x| Ship(x, 0, 0);
    assert_eq!(faded(&[(at(0.0), at(95.0))], Ship(105.0, 0, 7)), Ship(10.0, 0, 7));
    assert_eq!(faded(&[(at(0.0), at(95.0)), (at(95.0), at(190.0))], at(200.0)), at(10.0));
    assert_eq!(faded(&[(at(0.0), at(500.0))], at(505.0)), at(505.0));
    assert_eq!(faded(&[(at(0.0), Ship(50.0, 1, 0))], Ship(55.0, 1, 0)), Ship(55.0, 1, 0));
    assert_eq!(faded(&[(at(0.0), at(50.0))], Ship(55.0, 1, 0)), Ship(55.0, 1, 0));
}

#[test]
fn a_correction_in_every_frame_leaves_a_quaternion_of_unit_length() {
    let (mut fade, turn) = (Correction::new(ms(100)), |angle| Quat::from_rotation_y(angle));
    for angle in (0..20_000).map(|frame| frame as f32 * 0.01) {
        fade.record(&turn(angle), &turn(angle + 0.01));
        let mut drawn = turn(angle + 0.01);
        fade.apply(ms(10), &mut drawn);
        assert!((drawn.length() - 1.0).abs() < 1e-4 && drawn.angle_between(turn(angle)) < 0.15);
    }
}
