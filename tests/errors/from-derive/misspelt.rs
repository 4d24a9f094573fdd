use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    #[interpolate(skp)] // mistake
    a: f32,
    #[interpolate(teleprot = 5.0)] // mistake
    b: f32,
}

#[derive(TickInput)]
struct Input {
    #[tick_input(detla)] // mistake
    a: f32,
}

fn main() {}
