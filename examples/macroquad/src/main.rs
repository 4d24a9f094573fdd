//! Click to throw, and topple the crates. The physics runs at only 30 Hz: hold Space to see that.

mod world;

use fixed_loop::{FixedLoop, FrameClock, Smoothing, TickRate};
use macroquad::prelude::*;
use std::time::Duration;
use world::{BALL_RADIUS, CRATE_HALF, HAND, Input, LEDGE, LEDGE_HALF, SIZE, World};

fn window() -> Conf {
    Conf { window_title: "Topple".into(), window_width: 800, window_height: 500, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    let mut game = FixedLoop::<World, Input>::new(TickRate::from_hz(30), World::new())
        .with_smoothing(Smoothing::Adaptive);
    let mut clock = FrameClock::new();
    let mut blended = World::default();

    while !is_key_pressed(KeyCode::Escape) {
        let scale = (screen_width() / SIZE.x).min(screen_height() / SIZE.y);
        let input = game.input_mut();
        input.aim = Vec2::from(mouse_position()) / scale;
        // Polling alone would miss a click that begins and ends within one frame.
        if is_mouse_button_pressed(MouseButton::Left) {
            input.throw.release();
            input.throw.press();
        }
        input.throw.set(is_mouse_button_down(MouseButton::Left));

        // macroquad's clock, which it has in a browser too.
        let elapsed = clock.lap_at(Duration::try_from_secs_f64(get_time()).unwrap_or_default());
        game.advance(elapsed, |world, tick| world.tick(tick.input(), tick.dt()));

        game.interpolate_into(&mut blended);
        let shown = if is_key_down(KeyCode::Space) { game.current() } else { &blended };
        draw(shown, game.frame_input().aim, scale);
        next_frame().await;
    }
    println!("{} throws toppled {} crates", game.current().throws, game.current().toppled);
}

fn draw(world: &World, aim: Vec2, scale: f32) {
    let pixels = |metres: rapier2d::math::Vector| Vec2::from(metres.to_array()) * scale;
    let rectangle = |centre: Vec2, half: Vec2, rotation, color| {
        let style = DrawRectangleParams { offset: Vec2::splat(0.5), rotation, color };
        draw_rectangle_ex(centre.x, centre.y, 2.0 * half.x, 2.0 * half.y, style);
    };

    clear_background(Color::from_hex(0x0e111e));
    rectangle(pixels(LEDGE), pixels(LEDGE_HALF), 0.0, GRAY);
    let hand = pixels(HAND);
    let tip = hand + (aim * scale - hand).normalize_or_zero() * scale;
    draw_line(hand.x, hand.y, tip.x, tip.y, 6.0, LIGHTGRAY);
    for body in &world.bodies {
        let (at, angle) = (pixels(body.pose.translation), body.pose.rotation.angle());
        if body.is_crate {
            rectangle(at, Vec2::splat(CRATE_HALF * scale), angle, Color::from_hex(0xffc85a));
        } else {
            draw_circle(at.x, at.y, BALL_RADIUS * scale, Color::from_hex(0x50e6c8));
        }
    }
    draw_text(
        format!("{} crates, {} throws", world.toppled, world.throws),
        12.0,
        32.0,
        32.0,
        WHITE,
    );
    draw_text(
        "Click to throw. Hold Space to see the bare ticks. Esc quits.",
        12.0,
        56.0,
        16.0,
        GRAY,
    );
}
