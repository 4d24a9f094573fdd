use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    #[interpolate(snap = 1)] // mistake
    a: f32,
    #[interpolate(wrap = 0.0..100)] // mistake
    b: f32,
    #[interpolate(teleport = 5_usize)] // mistake
    c: f32,
}

#[derive(TickInput)]
struct Input {
    #[tick_input(flags(keep = 1.0))] // mistake
    a: u8,
}

fn main() {}
