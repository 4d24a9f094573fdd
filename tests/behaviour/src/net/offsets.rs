//! A correction moves only what was wrong, and each field in its own space.

use crate::ms;
use fixed_loop::net::{Correction, Prediction};
use fixed_loop::{FixedLoop, Interpolate, Tick, TickRate};
use glam::{Affine2, Quat, Vec2};

const HALF_LIFE: u64 = 150;

fn faded<S: Interpolate>(fade: &mut Correction<S>, millis: u64, mut plain: S) -> S {
    fade.apply(ms(millis), &mut plain);
    plain
}

fn smoothstep(previous: &f32, next: &f32, alpha: f32) -> f32 {
    previous.interpolate(next, alpha * alpha * (3.0 - 2.0 * alpha))
}

#[derive(Interpolate, Clone, Copy, Debug, Default, PartialEq)]
struct Player {
    #[interpolate(teleport = 100.0)]
    x: f32,
    #[interpolate(with = smoothstep)]
    glow: f32,
    #[interpolate(round)]
    health: u8,
    #[interpolate(round)]
    column: i32,
}

fn at(x: f32) -> Player {
    Player { x, ..Player::default() }
}

#[test]
fn a_field_with_no_error_keeps_its_bits() {
    let mut fade = Correction::new(ms(HALF_LIFE));
    let player = |x, glow, health| Player { x, glow, health, column: 0 };
    fade.record(&player(10.0, 0.2, 2), &player(18.0, 0.2, 2));
    for _ in 0..100 {
        let drawn = faded(&mut fade, 16, player(18.0, 0.785, 1));
        assert_eq!((drawn.glow, drawn.health), (0.785, 1));
    }
}

#[test]
fn what_only_a_function_can_blend_goes_straight_to_the_truth() {
    let (mut fade, glowing) = (Correction::new(ms(HALF_LIFE)), |glow| Player { glow, ..at(0.0) });
    fade.record(&glowing(10.0), &glowing(18.0));
    assert_eq!(faded(&mut fade, 0, glowing(18.0)).glow, 18.0);
}

#[test]
fn an_integer_fades_at_its_own_pace_while_others_are_corrected() {
    for frame_ms in [2, 16, 50] {
        let mut fade = Correction::new(ms(HALF_LIFE));
        let mut truth = Player { health: 50, ..at(0.0) };
        fade.record(&Player { health: 100, ..truth }, &truth);
        for frame in 1..2000 / frame_ms {
            let before = truth;
            truth.x += 1e-3;
            truth.column += i32::from(frame * frame_ms % 50 < frame_ms);
            fade.record(&before, &truth);
            let exact = 50.0 + 50.0 * (-((frame * frame_ms) as f32) / HALF_LIFE as f32).exp2();
            let drawn = faded(&mut fade, frame_ms, truth).health;
            assert!((f32::from(drawn) - exact).abs() < 0.51, "{drawn} for {exact}");
        }
    }
}

#[test]
fn an_integer_that_is_corrected_without_end_still_settles() {
    let (mut fade, mut truth) = (Correction::new(ms(HALF_LIFE)), Player { health: 50, ..at(0.0) });
    fade.record(&Player { health: 100, ..truth }, &truth);
    let mut drawn = truth;
    for frame in 0..3000 {
        let before = truth;
        truth.column = frame % 2 * 9;
        fade.record(&before, &truth);
        drawn = faded(&mut fade, 1, truth);
    }
    assert_eq!(drawn.health, 50);
}

#[test]
fn a_tilt_on_a_spinning_body_fades_with_no_pop() {
    let body =
        |tilt, frame| Quat::from_rotation_x(tilt) * Quat::from_rotation_y(0.2 * frame as f32);
    let (mut fade, mut last_tilt) = (Correction::new(ms(HALF_LIFE)), 0.3);
    fade.record(&body(0.3, 0), &body(0.0, 0));
    for frame in 1..120 {
        let error = faded(&mut fade, 16, body(0.0, frame)) * body(0.0, frame).inverse();
        let tilt = error.to_scaled_axis();
        assert!(tilt.y.abs() + tilt.z.abs() < 1e-3, "{tilt}");
        assert!((last_tilt - tilt.x).abs().to_degrees() < 1.3);
        last_tilt = tilt.x;
    }
}

#[test]
fn a_teleport_ends_only_its_own_error_and_motion_ends_none() {
    let mut fade = Correction::new(ms(HALF_LIFE));
    fade.record(&[at(0.0); 2], &[at(40.0); 2]);
    for frame in 1..10 {
        let x = 40.0 + 60.0 * frame as f32;
        let jumper = if frame < 4 { x } else { x + 500.0 };
        let [runner, drawn] = faded(&mut fade, 16, [at(x), at(jumper)]);
        let error = 40.0 * (-16.0 * frame as f32 / HALF_LIFE as f32).exp2();
        assert!((x - runner.x - error).abs() < 1e-3);
        assert_eq!(drawn.x, if frame < 4 { runner.x } else { jumper });
    }
}

#[test]
fn a_correction_that_is_a_teleport_ends_the_error_before_it() {
    let mut fade = Correction::new(ms(HALF_LIFE));
    fade.record(&at(0.0), &at(40.0));
    fade.record(&at(40.0), &at(900.0));
    assert_eq!(faded(&mut fade, 0, at(900.0)), at(900.0));
}

#[test]
fn an_integer_at_the_end_of_its_type_goes_on_evenly() {
    let (mut fade, with) = (Correction::new(ms(HALF_LIFE)), |health| Player { health, ..at(0.0) });
    let (mut truth, mut drawn) = (100, 100);
    for _ in 0..40 {
        fade.record(&with(truth), &with(100 - truth));
        truth = 100 - truth;
        assert!(faded(&mut fade, 0, with(truth)).health.abs_diff(drawn) <= 1);
        drawn = faded(&mut fade, 50, with(truth)).health;
        assert!(drawn <= 100);
    }
}

#[test]
fn a_nan_leaves_no_trace() {
    #[derive(Interpolate, Debug, PartialEq)]
    struct Lap(#[interpolate(wrap = 0.0..100.0)] f32);

    let mut fade = Correction::new(ms(HALF_LIFE));
    fade.record(&Lap(f32::NAN), &Lap(40.0));
    assert_eq!(faded(&mut fade, 16, Lap(41.0)), Lap(41.0));
    fade.clear();
    fade.record(&Lap(33.0), &Lap(41.0));
    faded(&mut fade, 0, Lap(f32::NAN));
    assert_eq!(faded(&mut fade, HALF_LIFE, Lap(42.0)), Lap(38.0));
}

#[test]
fn an_error_in_size_never_becomes_a_turn() {
    #[derive(Interpolate)]
    struct Body(Affine2, #[interpolate(slerp)] Vec2);

    let (mut fade, body) = (Correction::new(ms(HALF_LIFE)), |size, aim| {
        Body(Affine2::from_scale(Vec2::splat(size)), aim)
    });
    fade.record(&body(0.5, Vec2::ZERO), &body(1.0, Vec2::X));
    for size in [1.0, 0.6, 0.3, 0.0, 0.3, 1.0] {
        let Body(pose, aim) = faded(&mut fade, 16, body(size, Vec2::Y));
        assert!(pose.x_axis.y.abs() < 1e-6 && aim.x == 0.0, "{pose}, {aim}");
    }
}

#[test]
fn at_a_high_rate_motion_is_no_teleport() {
    let mut fade = Correction::new(ms(HALF_LIFE)).with_rate(TickRate::from_hz(250));
    fade.record(&at(0.0), &at(40.0));
    assert!(faded(&mut fade, 16, at(400.0)).x < 370.0);
}

#[test]
fn a_prediction_sees_a_teleport_among_several_ticks() {
    let mut me = Prediction::new(FixedLoop::<_, ()>::new(TickRate::from_hz(100), at(0.0)));
    let run = |player: &mut Player, tick: &Tick<Player>| {
        player.x += if tick.index() == 6 { 150.0 } else { 0.0 }
    };
    let mut drawn = at(0.0);
    me.advance(ms(45), run);
    me.confirm(2, &at(40.0), run);
    me.interpolate_into(&mut drawn);
    assert_eq!(drawn.x, 0.0);
    me.advance(ms(50), run);
    me.interpolate_into(&mut drawn);
    assert_eq!(drawn.x, 190.0);
}
