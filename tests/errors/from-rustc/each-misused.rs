use fixed_loop::Interpolate;
use std::collections::BTreeMap;

#[derive(Interpolate)]
struct State {
    #[interpolate(each(radians))]
    a: f32, // mistake
    #[interpolate(each(radians))]
    b: Vec<u8>, // mistake
    #[interpolate(each(key = |value| value.0))]
    c: BTreeMap<u8, (u8, f32)>, // mistake
    #[interpolate(each(key = |value| value.1))]
    d: Vec<(u8, f32)>, // mistake
    #[interpolate(each(with = Interpolate::interpolate))]
    e: f64, // mistake
    #[interpolate(each(key = |value| value.0))]
    f: u16, // mistake
    #[interpolate(each(key = |value| value.id))] // mistake
    g: Vec<(u8, f32)>,
}

fn main() {}
