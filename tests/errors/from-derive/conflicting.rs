use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    #[interpolate(skip, snap)] // mistake
    a: f32,
    #[interpolate(skip, teleport = 1.0)] // mistake
    b: f32,
    #[interpolate(degrees, teleport = 90.0)] // mistake
    c: f32,
}

#[derive(TickInput)]
struct Input {
    #[tick_input(held, delta)] // mistake
    a: f32,
}

fn main() {}
