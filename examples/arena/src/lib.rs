//! A small top-down game on fixed-loop. Read it in this order:
//!
//! 1. [`world`]: the state, and how each field blends.
//! 2. [`input`]: what the player does, and how it reaches the ticks.
//! 3. [`rules`]: one tick.
//! 4. [`game`]: the three callbacks that the scheduler runs.
//!
//! Nothing here knows about windows. A host gives it a [`draw::Canvas`] and sends it events.

#[cfg(feature = "native")]
pub mod desktop;
pub mod draw;
pub mod game;
pub mod input;
pub mod menu;
#[cfg(feature = "native")]
pub mod pixels;
pub mod replay;
pub mod rules;
pub mod script;
pub mod world;
