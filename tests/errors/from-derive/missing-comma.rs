use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    #[interpolate(wrap = 0.0..9.0 teleport = 1.0)] // mistake
    a: f32,
}

fn main() {}
