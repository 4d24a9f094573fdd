//! What the player does. Hosts write it event by event, and ticks see each event once.

use fixed_loop::{Button, Buttons, TickInput};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

#[derive(TickInput, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub keys: Buttons<Key>,
    /// A position: every tick sees the latest.
    #[tick_input(held)]
    pub cursor: Vec2,
    /// A movement, 120 to a notch: the ticks share it.
    #[tick_input(delta)]
    pub wheel: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    /// In lower case.
    Character(char),
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Escape,
    Mouse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Down(Key),
    Up(Key),
    Cursor(Vec2),
    Wheel(i32),
    /// The key-ups that follow will go to another window.
    FocusLost,
}

impl Key {
    /// From the name of a key's position, which is the same in winit and in a browser.
    pub fn from_code(code: &str) -> Option<Self> {
        Some(match code {
            "ArrowUp" => Self::Up,
            "ArrowDown" => Self::Down,
            "ArrowLeft" => Self::Left,
            "ArrowRight" => Self::Right,
            "Space" => Self::Space,
            "Enter" => Self::Enter,
            "Escape" => Self::Escape,
            _ => {
                let name = code.strip_prefix("Key").or(code.strip_prefix("Digit"))?;
                Self::Character(name.chars().next()?.to_ascii_lowercase())
            }
        })
    }
}

impl Input {
    pub fn write(&mut self, event: Event) {
        match event {
            Event::Down(key) => self.keys.press(key),
            Event::Up(key) => self.keys.release(key),
            Event::Cursor(position) => self.cursor = position,
            Event::Wheel(by) => self.wheel = self.wheel.saturating_add(by),
            Event::FocusLost => self.keys.release_all(),
        }
    }

    pub fn fire(&self) -> Button {
        self.keys.any_of([Key::Mouse, Key::Space])
    }

    /// Of length 1, or zero.
    pub fn thrust(&self) -> Vec2 {
        let push = |arrow, letter| {
            let button = self.keys.any_of([arrow, Key::Character(letter)]);
            // A tap that is over before the tick still nudges the ship.
            f32::from(button.is_down() || button.just_pressed())
        };
        let across = push(Key::Right, 'd') - push(Key::Left, 'a');
        vec2(across, push(Key::Down, 's') - push(Key::Up, 'w')).normalize_or_zero()
    }

    pub fn typed(&self, character: char) -> bool {
        self.keys.just_pressed(Key::Character(character))
    }
}
