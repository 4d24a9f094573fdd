//! Running a game from two sources of wake-ups. It reads no clock and starts no thread.

mod cadence;
mod game;
mod game_clock;
mod schedule;
mod settings;
mod settle;
mod wake;

pub use game::{Frame, Game, View};
pub use schedule::Schedule;
pub use wake::Scheduler;
