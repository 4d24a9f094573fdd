use fixed_loop::Interpolate;

struct Texture;

#[derive(Interpolate)]
struct State {
    textures: Vec<Option<Texture>>, // mistake
}

fn main() {}
