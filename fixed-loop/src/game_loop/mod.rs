//! The loop: time, input and state put together. It reads no clock and starts no thread.

mod checkpoint;
mod controls;
mod double_buffer;
mod fixed_loop;
mod inbox;
mod stepping;
mod stretch;
mod tick;

pub use checkpoint::Checkpoint;
pub use double_buffer::DoubleBuffer;
pub use fixed_loop::FixedLoop;
pub(crate) use stretch::{Stretch, Unbroken};
pub(crate) use tick::Facts;
pub use tick::Tick;
