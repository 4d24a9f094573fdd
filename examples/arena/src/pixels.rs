//! A canvas in memory, drawn by tiny-skia.

use crate::draw::{Canvas, Color};
use crate::world::SIZE;
use glam::{UVec2, Vec2, vec2};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

/// The world is stretched to fill it.
pub struct Pixels {
    pub pixmap: Pixmap,
    transform: Transform,
}

impl Pixels {
    pub fn new(size: UVec2) -> Self {
        let pixmap = Pixmap::new(size.x.max(1), size.y.max(1)).expect("the size isn't zero");
        let scale = size.as_vec2() / SIZE;
        Self { pixmap, transform: Transform::from_scale(scale.x, scale.y) }
    }

    fn fill(&mut self, path: Option<Path>, paint: &Paint) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, paint, FillRule::Winding, self.transform, None);
        }
    }
}

impl Canvas for Pixels {
    fn polygon(&mut self, corners: &[Vec2], color: Color) {
        // An upright rectangle is sharper, and far quicker, without anti-aliasing.
        let upright = matches!(corners, [a, b, c, _] if a.y == b.y && b.x == c.x);
        self.fill(path(corners), &Paint { anti_alias: !upright, ..paint(color) });
    }

    fn line(&mut self, points: &[Vec2], width: f32, color: Color) {
        if let Some(path) = path(points) {
            let stroke = Stroke { width, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint(color), &stroke, self.transform, None);
        }
    }

    fn text(&mut self, at: Vec2, size: f32, color: Color, text: &str) {
        let (mut dots, dot) = (PathBuilder::new(), size / 8.0);
        for (index, byte) in text.bytes().enumerate() {
            let rows = font8x8::legacy::BASIC_LEGACY[usize::from(byte & 0x7F)];
            for bit in (0..64).filter(|bit| rows[bit / 8] >> (bit % 8) & 1 == 1) {
                let corner = at + vec2((index * 8 + bit % 8) as f32, (bit / 8) as f32) * dot;
                Rect::from_xywh(corner.x, corner.y, dot, dot).inspect(|&dot| dots.push_rect(dot));
            }
        }
        self.fill(dots.finish(), &Paint { anti_alias: false, ..paint(color) });
    }
}

fn path(points: &[Vec2]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn paint(Color([red, green, blue, alpha]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
