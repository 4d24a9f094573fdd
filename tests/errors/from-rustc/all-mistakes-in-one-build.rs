use fixed_loop::Interpolate;

struct Texture;

#[derive(Interpolate)]
struct State {
    #[interpolate(skp)] // mistake
    a: Texture,
    b: Texture, // mistake
}

fn main() {}
