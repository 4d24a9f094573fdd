mod corrections;
mod effects;
mod inputs;
mod limits;
mod offsets;
mod snapshots;
mod stalls;

const RATE: fixed_loop::TickRate = fixed_loop::TickRate::from_hz(50);
