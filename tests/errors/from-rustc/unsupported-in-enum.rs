use fixed_loop::Interpolate;

struct Texture;

#[derive(Interpolate)]
enum State {
    Idle,
    Shown(Texture), // mistake
}

fn main() {}
