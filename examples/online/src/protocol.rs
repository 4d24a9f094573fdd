//! What a client and the server tell each other, and the one rule that both run.

use arena::input::Input;
use arena::world::{Ship, World};
use fixed_loop::net::{Moment, Receipt};
use fixed_loop::{Interpolate, Tick, TickInput, TickRate};
use serde::{Deserialize, Serialize};

pub const RATE: TickRate = TickRate::from_hz(60);
pub const TICKS_PER_SNAPSHOT: u64 = 3;
/// So many ticks of input fit in a packet.
pub const MOST_INPUTS: usize = 30;

/// All that the server knows. The world's own ship is unused.
#[derive(Interpolate, Clone, Default, Serialize, Deserialize)]
pub struct Match {
    pub world: World,
    pub ships: [Ship; 2],
    pub shots: [u32; 2],
    pub hits: [u32; 2],
}

#[derive(TickInput, Clone, Default, Serialize, Deserialize)]
pub struct Command {
    pub controls: Input,
    /// The time that was on screen, for the server to judge a shot by.
    #[tick_input(held)]
    pub seen: Option<Moment>,
}

pub type Commands = Vec<(u64, Command)>;

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: u64,
    pub state: Match,
    pub receipt: Receipt,
}

/// A client can't foresee rocks that shove its ship, as it sees them in the past.
pub fn predict(ship: &mut Ship, tick: &Tick<Ship, Command>) {
    arena::rules::steer(ship, &tick.input().controls, tick.dt());
}
