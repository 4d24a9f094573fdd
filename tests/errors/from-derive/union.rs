use fixed_loop::Interpolate;

#[derive(Interpolate)]
union State { // mistake
    x: f32,
}

#[derive(Interpolate)]
struct NoSecondError(State);

fn main() {}
