use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    #[interpolate(wrap = 0..100)]
    a: f32, // mistake
    #[interpolate(wrap)]
    b: f64, // mistake
    #[interpolate(wrap = 0.0..100.0, teleport = 5)]
    c: u8, // mistake
}

fn main() {}
