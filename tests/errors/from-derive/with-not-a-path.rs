use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    #[interpolate(with = |a, _, _| *a)] // mistake
    a: f32,
}

#[derive(TickInput)]
struct Input {
    #[tick_input(with = 3)] // mistake
    a: f32,
}

fn main() {}
