use fixed_loop::Interpolate;

#[derive(Interpolate)]
#[interpolate(remote = [f32; 2])] // mistake
struct Array(f32, f32);

#[derive(Interpolate)]
struct OnField(#[interpolate(remote = f32)] f32); // mistake

#[derive(Interpolate, Clone)]
#[interpolate(skip)]
struct Discrete(#[interpolate(radians)] f32); // mistake

fn main() {}
