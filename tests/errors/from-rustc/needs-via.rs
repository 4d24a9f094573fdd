use fixed_loop::Interpolate;
use glam::Vec3;

#[derive(Interpolate)]
struct State {
    #[interpolate(teleport = 1.0)]
    a: Vec3, // mistake
    #[interpolate(velocity = speed)]
    b: Vec3, // mistake
    #[interpolate(skip)]
    speed: Vec3,
}

fn main() {}
