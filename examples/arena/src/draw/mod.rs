//! Drawing, on any surface that can fill a polygon, stroke a line and write text.

mod hud;
mod scene;

use glam::{Vec2, vec2};
pub use hud::Hud;
pub use scene::{backdrop, ship, surroundings, world};

pub const SPACE: Color = Color([14, 17, 30, 255]);
pub const GRID: Color = Color([32, 39, 62, 255]);
pub const TEXT: Color = Color([222, 228, 242, 255]);
pub const SHIP: Color = Color([80, 230, 200, 255]);
pub const FLAME: Color = Color([255, 200, 90, 255]);

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }
}

/// What a host provides. Coordinates are the world's.
pub trait Canvas {
    fn polygon(&mut self, corners: &[Vec2], color: Color);
    fn line(&mut self, points: &[Vec2], width: f32, color: Color);
    /// Each character takes a square of side `size`, and `at` is the top left of the first.
    fn text(&mut self, at: Vec2, size: f32, color: Color, text: &str);
}

/// For running with no picture.
impl Canvas for () {
    fn polygon(&mut self, _: &[Vec2], _: Color) {}
    fn line(&mut self, _: &[Vec2], _: f32, _: Color) {}
    fn text(&mut self, _: Vec2, _: f32, _: Color, _: &str) {}
}

pub fn rectangle(canvas: &mut impl Canvas, at: Vec2, size: Vec2, color: Color) {
    canvas.polygon(&[at, at + vec2(size.x, 0.0), at + size, at + vec2(0.0, size.y)], color);
}
