use fixed_loop::Interpolate;

struct Texture;

#[derive(Interpolate)]
struct State {
    x: f32,
    texture: Texture, // mistake
}

fn main() {}
