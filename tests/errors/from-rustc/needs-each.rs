use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    #[interpolate(radians)]
    a: Option<f32>, // mistake
    #[interpolate(teleport = 1.0)]
    b: Vec<f32>, // mistake
    #[interpolate(via = [f32; 2])]
    c: Vec<(f32, f32)>, // mistake
}

fn main() {}
