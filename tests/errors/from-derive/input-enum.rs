use fixed_loop::TickInput;

#[derive(TickInput)]
enum Input { // mistake
    Jump,
}

fn main() {}
