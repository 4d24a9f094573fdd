use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    #[interpolate(with = mix)] // mistake
    a: f32,
}

#[derive(TickInput)]
struct Input {
    #[tick_input(with = latch)] // mistake
    a: f32,
}

fn main() {}
