use fixed_loop::Interpolate;

struct Texture;

#[derive(Interpolate)]
struct Sprite {
    #[interpolate(flatten)]
    texture: Texture, // mistake
}

fn main() {}
