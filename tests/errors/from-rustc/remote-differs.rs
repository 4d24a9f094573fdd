use fixed_loop::Interpolate;

struct Pose {
    x: f32,
    y: f32,
}

#[derive(Interpolate)]
#[interpolate(remote = Pose)] // mistake
struct Lacks {
    x: f32,
}

#[derive(Interpolate)]
#[interpolate(remote = Pose)]
struct Mistypes {
    x: f32,
    y: f64, // mistake
}

fn main() {}
