use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct World {
    #[interpolate(by_index, skip)] // mistake
    a: Vec<f32>,
    #[interpolate(by_index, each(key = |pair| pair.0))] // mistake
    b: Vec<(u8, f32)>,
}

fn main() {}
