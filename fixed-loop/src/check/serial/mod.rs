//! The checks that see a state through serde. `walk` is the one serializer, and it feeds either sink:
//! that of `checksum`, or the `tree` that `differences` compares.

mod checksum;
mod determinism;
mod differences;
mod tree;
mod walk;

pub use checksum::checksum;
pub use determinism::{Divergence, determinism};
pub use differences::{Difference, differences};
