use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    #[interpolate(wrap = 100.0)] // mistake
    a: f32,
    #[interpolate(wrap = 0.0..=1.0)] // mistake
    b: f32,
    #[interpolate(wrap = ..1.0)] // mistake
    c: f32,
}

fn main() {}
