use fixed_loop::Interpolate;

#[derive(Interpolate)]
#[interpolate(crate = 1)] // mistake
#[interpolate(bound = "T Clone")] // mistake
struct State<T>(T);

fn main() {}
