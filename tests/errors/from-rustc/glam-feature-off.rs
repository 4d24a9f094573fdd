use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    a: glam::Vec3, // mistake
}

#[derive(TickInput)]
struct Input {
    #[tick_input(delta)]
    a: glam::Vec2, // mistake
}

fn main() {}
