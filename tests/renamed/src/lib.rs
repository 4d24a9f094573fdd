#![cfg(test)]

use timestep::{Interpolate, TickInput};

mod engine {
    pub use timestep as time;
}

#[derive(Interpolate, TickInput)]
#[interpolate(crate = timestep)]
#[tick_input(crate = timestep)]
struct Renamed(#[tick_input(delta)] f32);

#[derive(Interpolate, TickInput)]
#[interpolate(crate = crate::engine::time)]
#[tick_input(crate = "engine::time")]
struct Reexported(
    #[interpolate(teleport = 5.0)]
    #[tick_input(held)]
    f32,
    Renamed,
);

#[test]
fn both_derives_follow_the_path() {
    let at = |x| Reexported(x, Renamed(x));
    let Reexported(held, Renamed(delta)) = at(0.0).interpolate(&at(4.0), 0.5).split(2);
    assert_eq!((held, delta), (2.0, 1.0));
}
