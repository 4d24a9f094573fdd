use fixed_loop::Interpolate;

#[derive(Interpolate)]
struct State {
    #[interpolate(each)] // mistake
    a: Vec<f32>,
    #[interpolate(each())] // mistake
    b: Vec<f32>,
    #[interpolate(each(radain))] // mistake
    c: Vec<f32>,
    #[interpolate(each(each(radians, degrees)))] // mistake
    d: Vec<Vec<f32>>,
    #[interpolate(each(omit))] // mistake
    e: Vec<f32>,
    #[interpolate(each(cut))] // mistake
    f: Vec<f32>,
    #[interpolate(each(velocity = a))] // mistake
    g: Vec<f32>,
    #[interpolate(each(key))] // mistake
    h: Vec<u32>,
    #[interpolate(key = |pair| pair.0)] // mistake
    i: Vec<(u32, f32)>,
    #[interpolate(radians, each(degrees))] // mistake
    j: [f32; 2],
}

fn main() {}
