//! A script on a bad link, with the remedies off and then on.

use crate::{Result, bot, draw, link, output};
use arena::draw::{Canvas, GRID, TEXT, backdrop, rectangle};
use arena::{pixels::Pixels, world::SIZE, world::offset};
use glam::{Vec2, vec2};
use online::{client::Remedies, session::Session};
use std::time::Duration;
use tiny_skia::{Pixmap, PixmapPaint, Transform};

const FPS: u32 = 60;
const FRAMES: u32 = 40 * FPS;
const WARM_UP: u32 = 3 * FPS;
/// These frames are laid over each other, as in a long exposure.
const EXPOSED: std::ops::Range<u32> = 600..640;

pub fn play() -> Result {
    println!(
        "{} s at {FPS} fps, over UDP with 80 ± 28 ms each way and 10% loss, as the first player sees it.\n",
        FRAMES / FPS
    );
    println!(
        "| remedies | uneven frames of the rocks | own ship's longest step | own ship's distance from its input | hits | bytes a second, down / up |"
    );
    println!("|---|---|---|---|---|---|");
    let mut both =
        Pixmap::new(2 * SIZE.x as u32 + 6, SIZE.y as u32).ok_or("the picture has no size")?;
    both.fill(tiny_skia::Color::WHITE);
    let unfaded = Remedies { fading: false, ..Remedies::all(true) };
    for (name, remedies, left) in [
        ("off", Remedies::all(false), Some(0)),
        ("on, but no fading", unfaded, None),
        ("on", Remedies::all(true), Some(SIZE.x as i32 + 6)),
    ] {
        let canvas = run(name, remedies)?;
        if let Some(left) = left {
            both.draw_pixmap(
                left,
                0,
                canvas.pixmap.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
        }
    }
    let path = output("online.png")?;
    both.save_png(&path)?;
    println!("\nThe remedies off beside on: {}", path.display());
    Ok(())
}

fn run(name: &str, remedies: Remedies) -> Result<Pixels> {
    let (mut session, mut canvas) =
        (Session::new(link(4), remedies)?, Pixels::new(SIZE.as_uvec2()));
    backdrop(&mut canvas);
    let (mut uneven, mut longest, mut distance, mut before) = (0, 0.0_f32, 0.0, 0.0);
    for frame in 0..FRAMES {
        let (last, now) = (session.clients[0].drawn.clone(), session.now);
        session.clients.iter_mut().for_each(|client| bot::play(client, before, now));
        before = now;
        session.frame(Duration::from_secs(1) / FPS);

        let client = &session.clients[0];
        if frame >= WARM_UP {
            let rocks = last.world.enemies.iter().zip(&client.drawn.world.enemies);
            for ((was, is), truth) in rocks.zip(&session.server.game.current().world.enemies) {
                let moved = offset(was.body.position, is.body.position).length() * FPS as f32;
                uneven += u32::from(!(0.5..=1.5).contains(&(moved / truth.body.velocity.length())));
            }
            let ship = client.drawn.world.ship.body.position;
            longest = longest.max(offset(last.world.ship.body.position, ship).length());
            distance += offset(client.me.game().interpolated().body.position, ship).length();
        }
        if EXPOSED.contains(&frame) {
            draw(&mut canvas, client, if frame + 1 == EXPOSED.end { 1.0 } else { 0.1 });
        }
    }
    let (score, counted) = (session.server.connections[0].score, (FRAMES - WARM_UP) as f32);
    let rocks = session.server.game.current().world.enemies.len() as f32;
    let (uneven, distance) = (100.0 * uneven as f32 / counted / rocks, distance / counted);
    let [down, up] = session.bytes_a_second();
    println!(
        "| {name} | {uneven:.1}% | {longest:.0} px | {distance:.0} px | {} of {} | {down:.0} / {up:.0} |",
        score.hits, score.shots
    );
    if score.shots == 0 {
        return Err("nothing reached the server: is UDP blocked on loopback?".into());
    }
    rectangle(&mut canvas, Vec2::ZERO, vec2(SIZE.x, 44.0), GRID);
    canvas.text(
        vec2(14.0, 14.0),
        16.0,
        TEXT,
        &format!("80 ms each way, 10% loss, remedies {name}"),
    );
    Ok(canvas)
}
