use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    #[interpolate(bounce)] // mistake
    a: f32,
}

#[derive(TickInput)]
struct Input {
    #[tick_input(banana)] // mistake
    a: f32,
}

fn main() {}
