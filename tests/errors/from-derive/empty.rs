use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    #[interpolate] // mistake
    a: f32,
    #[interpolate()] // mistake
    b: f32,
    #[interpolate("skip")] // mistake
    c: f32,
}

fn main() {}
