use fixed_loop::TickInput;

struct Texture;

#[derive(TickInput)]
struct Input {
    #[tick_input(delta)]
    a: bool, // mistake
    #[tick_input(pulse)]
    b: f32, // mistake
    #[tick_input(events)]
    c: u8, // mistake
    #[tick_input(flags(keep = 1.0))]
    d: f32, // mistake
    #[tick_input(held)]
    e: Texture, // mistake
}

fn main() {}
