//! The loop's parts, for an engine that keeps the time and runs the ticks itself.
//!
//! [`FixedLoop`](crate::FixedLoop) is built from the same parts.

pub use crate::input::InputQueue;
pub use crate::time::Smoother;
