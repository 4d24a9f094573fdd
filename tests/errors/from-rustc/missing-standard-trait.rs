use fixed_loop::Interpolate;

struct Texture;

#[derive(Interpolate)]
struct State {
    #[interpolate(skip)]
    a: Texture, // mistake
    #[interpolate(omit)]
    b: Texture, // mistake
    #[interpolate(key)]
    c: f32, // mistake
    #[interpolate(cut)]
    d: Texture, // mistake
}

fn main() {}
