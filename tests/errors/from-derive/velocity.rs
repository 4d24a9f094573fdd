use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    speed: f32,
    #[interpolate(omit)]
    hidden: f32,
    #[interpolate(velocity = sped)] // mistake
    a: f32,
    #[interpolate(velocity = b)] // mistake
    b: f32,
    #[interpolate(velocity = hidden)] // mistake
    c: f32,
    #[interpolate(velocity = self.speed)] // mistake
    d: f32,
    #[interpolate(round, velocity = speed)] // mistake
    e: i32,
    #[interpolate(slerp, velocity = speed)] // mistake
    f: [f32; 2],
    #[interpolate(snap, velocity = speed)] // mistake
    g: f32,
    #[interpolate(with = Interpolate::interpolate, velocity = speed)] // mistake
    h: f32,
    #[interpolate(rule = fixed_loop::blend::Own, velocity = speed)] // mistake
    i: f32,
    #[interpolate(each(radians), velocity = speed)] // mistake
    j: Vec<f32>,
}

fn main() {}
