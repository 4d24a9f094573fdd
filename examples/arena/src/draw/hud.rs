//! The score, the keys, and a graph of frame times.

use super::{Canvas, FLAME, GRID, SHIP, TEXT, rectangle};
use crate::world::{SIZE, World};
use fixed_loop::FrameClock;
use glam::{Vec2, vec2};
use std::collections::VecDeque;

const KEYS: [&str; 2] = [
    "WASD fly   mouse aim   click fire   wheel spread   Esc pause   M slow motion",
    "Try 1, then I:   1 2 3 4 tick at 10 30 60 120 Hz   I interpolation   C schedule",
];
const GRAPH: Vec2 = vec2(200.0, 60.0);
const GRAPH_FRAMES: usize = 100;
const GRAPH_MILLISECONDS: f32 = 40.0;

#[derive(Default)]
pub struct Hud {
    pub status: String,
    clock: FrameClock,
    drawn_time: f64,
    /// For each frame, how far the clock and the drawn time moved, in milliseconds.
    frames: VecDeque<[f32; 2]>,
}

impl Hud {
    pub fn draw(&mut self, canvas: &mut impl Canvas, world: &World) {
        canvas.text(vec2(12.0, 12.0), 24.0, TEXT, &world.score.to_string());
        canvas.text(vec2(12.0, 46.0), 8.0, SHIP, &self.status);
        for (line, y) in KEYS.iter().zip([32.0, 18.0]) {
            canvas.text(vec2(12.0, SIZE.y - y), 8.0, TEXT.faded(0.75), line);
        }

        let drawn = world.time - std::mem::replace(&mut self.drawn_time, world.time);
        if self.frames.len() == GRAPH_FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back([self.clock.lap().as_secs_f32() * 1e3, drawn as f32 * 1e3]);
        self.draw_graph(canvas);
    }

    fn draw_graph(&self, canvas: &mut impl Canvas) {
        let corner = vec2(SIZE.x - GRAPH.x - 12.0, 12.0);
        rectangle(canvas, corner, GRAPH, GRID.faded(0.7));
        for (series, (name, color)) in [("clock", FLAME), ("drawn", SHIP)].into_iter().enumerate() {
            let point = |(frame, times): (usize, &[f32; 2])| {
                let height = (times[series] / GRAPH_MILLISECONDS).clamp(0.0, 1.0);
                corner + vec2(frame as f32 / GRAPH_FRAMES as f32, 1.0 - height) * GRAPH
            };
            canvas.line(&self.frames.iter().enumerate().map(point).collect::<Vec<_>>(), 1.0, color);
            let latest = self.frames.back().map_or(0.0, |times| times[series]);
            let at = corner + vec2(0.0, GRAPH.y + 5.0 + 12.0 * series as f32);
            canvas.text(at, 8.0, color, &format!("{name} {latest:5.2} ms a frame"));
        }
    }
}
