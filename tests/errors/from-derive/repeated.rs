use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    #[interpolate(skip, skip)] // mistake
    a: f32,
}

fn main() {}
