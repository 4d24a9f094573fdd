use fixed_loop::{Interpolate, TickInput};

#[derive(Clone)]
struct Texture;

#[derive(Interpolate)]
struct State {
    #[interpolate(rule = Texture)]
    a: f32, // mistake
    #[interpolate(flatten)]
    b: Texture, // mistake
    #[interpolate(via = f32)]
    c: Texture, // mistake
    #[interpolate(velocity = a)]
    d: [f32; 2], // mistake
    #[interpolate(wrap, velocity = a)]
    e: i16, // mistake
}

#[derive(Interpolate)]
#[interpolate(skip)] // mistake
struct NotClone;

#[derive(TickInput)]
struct Input {
    #[tick_input(delta, via = f32)]
    a: Texture, // mistake
}

fn main() {}
