//! Arena's world for two players. Read it in this order:
//!
//! 1. [`protocol`]: what crosses the wire.
//! 2. [`server`]: the truth, and the rewind that judges shots.
//! 3. [`client`]: your ship predicted, and each of the rest drawn from what came of it.
//! 4. [`session`]: all three on loopback, through renet and a bad [`link`].
//!
//! [`clocks`] compares the snapshot clock with a well-known one, on simulated links.

pub mod client;
pub mod clocks;
pub mod link;
pub mod protocol;
pub mod server;
pub mod session;
