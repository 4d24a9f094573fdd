use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    #[interpolate(skip = true)] // mistake
    a: f32,
    #[interpolate(teleport)] // mistake
    b: f32,
    #[interpolate(snap(0.3))] // mistake
    c: f32,
}

#[derive(TickInput)]
struct Input {
    #[tick_input(flags)] // mistake
    a: u8,
    #[tick_input(flags(1))] // mistake
    b: u8,
}

fn main() {}
