//! Much of this is a test by compiling at all.

#![cfg(test)]

mod generics;
mod macros;
mod names;
mod shapes;
