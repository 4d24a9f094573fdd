use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    #[interpolate(round)]
    a: f32, // mistake
    #[interpolate(radians)]
    b: u8, // mistake
    #[interpolate(wrap = 0..9)]
    c: char, // mistake
    #[interpolate(slerp)]
    d: f32, // mistake
    #[interpolate(teleport = 1.0)]
    e: String, // mistake
}

fn main() {}
