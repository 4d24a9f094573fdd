use fixed_loop::Interpolate;

fn mix(a: f32, _: f32, _: f32) -> f32 {
    a
}

#[derive(Interpolate)]
struct State {
    #[interpolate(with = mix)] // mistake
    a: f32,
}

fn main() {}
