//! The pause menu. It reads the frame's input, which no tick sees during a pause.

use crate::draw::{self, Canvas};
use crate::input::{Input, Key};
use crate::world::SIZE;
use fixed_loop::Frame;
use glam::{Vec2, vec2};

type Action = fn(&mut Frame<Input>);

const ITEMS: [(&str, Action); 4] = [
    ("Resume", |frame| frame.resume()),
    ("Step one tick (N)", |frame| frame.tick_once()),
    ("Slow motion (M)", toggle_slow_motion),
    ("Quit (Q)", |frame| frame.exit()),
];
const ITEM_SIZE: Vec2 = vec2(320.0, 36.0);

#[derive(Default)]
pub struct Menu {
    chosen: usize,
    cursor: Vec2,
}

pub fn toggle_slow_motion(frame: &mut Frame<Input>) {
    frame.set_speed(if frame.speed() < 1.0 { 1.0 } else { 0.25 });
}

impl Menu {
    pub fn update(&mut self, frame: &mut Frame<Input>) {
        let input = frame.input();
        let moved = std::mem::replace(&mut self.cursor, input.cursor) != input.cursor;
        if input.keys.just_pressed(Key::Escape) || input.typed('p') {
            self.chosen = 0;
            return if frame.is_paused() { frame.resume() } else { frame.pause() };
        }
        if !frame.is_paused() {
            return;
        }
        let under_cursor = (0..ITEMS.len())
            .find(|&item| (input.cursor - centre(item)).abs().cmplt(ITEM_SIZE / 2.0).all());
        let clicked = under_cursor.is_some() && input.keys.just_pressed(Key::Mouse);
        let steps = |key| input.keys.presses(key) as usize;
        self.chosen = match under_cursor {
            Some(item) if moved || clicked => item,
            _ => {
                (self.chosen + steps(Key::Down) + steps(Key::Up) * (ITEMS.len() - 1)) % ITEMS.len()
            }
        };
        if clicked || input.keys.just_pressed(Key::Enter) {
            ITEMS[self.chosen].1(frame);
        }
        let step = input.keys.get(Key::Character('n'));
        (0..step.presses() + step.repeats()).for_each(|_| frame.tick_once());
        if input.typed('q') {
            frame.exit();
        }
    }

    pub fn draw(&self, canvas: &mut impl Canvas) {
        for (item, (label, _)) in ITEMS.iter().enumerate() {
            let chosen = item == self.chosen;
            let (back, ink) =
                if chosen { (draw::TEXT, draw::SPACE) } else { (draw::GRID, draw::TEXT) };
            draw::rectangle(canvas, centre(item) - ITEM_SIZE / 2.0, ITEM_SIZE, back.faded(0.85));
            canvas.text(centre(item) - vec2(label.len() as f32 * 8.0, 8.0), 16.0, ink, label);
        }
    }
}

fn centre(item: usize) -> Vec2 {
    SIZE / 2.0 + vec2(0.0, (item as f32 - 1.5) * (ITEM_SIZE.y + 6.0))
}
