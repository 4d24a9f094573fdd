use fixed_loop::TickInput;

#[derive(TickInput)]
struct Input {
    a: bool, // mistake
    b: f32, // mistake
    c: [bool; 4], // mistake
}

fn main() {}
