use fixed_loop::{Interpolate, TickInput};

#[derive(Interpolate)]
struct State {
    #[interpolate(via)] // mistake
    a: f32,
    #[interpolate(via = 3)] // mistake
    b: f32,
    #[interpolate(via = f64 radians)] // mistake
    c: f32,
    #[interpolate(omit, via = f64)] // mistake
    d: f32,
    #[interpolate(skip, flatten)] // mistake
    e: f32,
    #[interpolate(rule = "Own")] // mistake
    f: f32,
}

#[derive(TickInput)]
struct Input {
    #[tick_input(delta, via = 3)] // mistake
    a: f32,
}

fn main() {}
