//! Arena's drawing, on a 2D context.

use arena::draw::{Canvas, Color};
use glam::Vec2;
use web_sys::CanvasRenderingContext2d;

pub struct Context(pub CanvasRenderingContext2d);

impl Context {
    fn trace(&self, points: &[Vec2]) {
        self.0.begin_path();
        points.iter().for_each(|point| self.0.line_to(point.x.into(), point.y.into()));
    }
}

impl Canvas for Context {
    fn polygon(&mut self, corners: &[Vec2], color: Color) {
        self.trace(corners);
        self.0.set_fill_style_str(&css(color));
        self.0.fill();
    }

    fn line(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.trace(points);
        self.0.set_line_width(width.into());
        self.0.set_stroke_style_str(&css(color));
        self.0.stroke();
    }

    fn text(&mut self, at: Vec2, size: f32, color: Color, text: &str) {
        // A monospace character is about 0.6 as wide as its font's size.
        self.0.set_font(&format!("{}px monospace", size / 0.6));
        self.0.set_fill_style_str(&css(color));
        _ = self.0.fill_text(text, at.x.into(), (at.y + size).into());
    }
}

fn css(Color(channels): Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(channels))
}
