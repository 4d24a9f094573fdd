use fixed_loop::Interpolate;

#[derive(Interpolate)]
#[interpolate(omit)] // mistake
enum State {
    #[interpolate(snap)] // mistake
    Idle,
    Moving(#[interpolate(crate = fixed_loop)] f32), // mistake
}

fn main() {}
