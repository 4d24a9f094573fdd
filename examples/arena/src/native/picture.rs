//! Pictures of interpolation off beside on, at 10 ticks a second.

use crate::{Result, failed_to};
use arena::draw::{self, Canvas};
use arena::pixels::Pixels;
use arena::world::{SIZE, World};
use arena::{game::Arena, replay::Tape, script::Script};
use fixed_loop::TickRate;
use glam::{Vec2, vec2};
use std::{fs, path::Path, time::Duration};
use tiny_skia::{Pixmap, PixmapPaint, Transform};

/// A GIF counts time in hundredths of a second, so it can show this rate exactly.
const FPS: u32 = 50;
const START: Duration = Duration::from_secs(8);
const GAP: u32 = 6;

/// Half a second of frames laid over each other, as in a long exposure.
pub fn save_trails(path: &Path) -> Result {
    let png = side_by_side(&film(FPS as usize / 2), 1.0).encode_png()?;
    save(path, &png)
}

pub fn save_animation(path: &Path) -> Result {
    let film = film(3 * FPS as usize);
    let frames: Vec<_> = film.chunks(1).map(|frame| side_by_side(frame, 0.5)).collect();
    let (width, height) = (frames[0].width() as u16, frames[0].height() as u16);
    let mut gif = gif::Encoder::new(Vec::new(), width, height, &[])?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    for mut pixmap in frames {
        // With few enough colours the encoder keeps them all, so small shapes don't flicker.
        pixmap
            .data_mut()
            .iter_mut()
            .for_each(|channel| *channel = channel.saturating_add(8) & 0xf0);
        let frame = gif::Frame::from_rgba_speed(width, height, pixmap.data_mut(), 10);
        gif.write_frame(&gif::Frame { delay: (100 / FPS) as u16, ..frame })?;
    }
    save(path, &gif.into_inner()?)
}

/// For each frame, what is drawn with interpolation off and on.
fn film(frames: usize) -> Vec<[World; 2]> {
    let mut scheduler = Arena::start((), Tape::Live);
    scheduler.fixed_loop_mut().set_rate(TickRate::from_hz(10));
    let mut film = Vec::new();
    Script::new(START * 2).play(&mut scheduler, FPS, |scheduler, now| {
        let game = scheduler.fixed_loop();
        film.extend((now >= START).then(|| [game.current().clone(), game.interpolated()]));
        film.len() < frames
    });
    film
}

fn side_by_side(frames: &[[World; 2]], scale: f32) -> Pixmap {
    let size = (SIZE * scale).as_uvec2();
    let mut both = Pixmap::new(2 * size.x + GAP, size.y).expect("the size isn't zero");
    both.fill(tiny_skia::Color::WHITE);
    for (side, title) in ["10 Hz, interpolation off", "10 Hz, interpolation on"].iter().enumerate()
    {
        let mut canvas = Pixels::new(size);
        draw::backdrop(&mut canvas);
        for (index, frame) in (1..).zip(frames) {
            draw::world(&mut canvas, &frame[side], if index == frames.len() { 1.0 } else { 0.13 });
        }
        draw::rectangle(&mut canvas, Vec2::ZERO, vec2(SIZE.x, 44.0), draw::GRID);
        canvas.text(vec2(14.0, 14.0), 16.0, draw::TEXT, title);
        let (left, paint) = (side as i32 * (size.x + GAP) as i32, PixmapPaint::default());
        both.draw_pixmap(left, 0, canvas.pixmap.as_ref(), &paint, Transform::identity(), None);
    }
    both
}

fn save(path: &Path, bytes: &[u8]) -> Result {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, bytes)).map_err(failed_to("write", path))?;
    println!("Interpolation off beside on: {}", path.display());
    Ok(())
}
