//! Rules: ways to blend and copy a value, apart from its type.
//!
//! Every field attribute of [`derive@crate::Interpolate`] is a rule, and a field with none follows
//! [`Own`]. Write a [`Blend`] of your own for what no attribute covers, such as another crate's
//! container, and name it in `#[interpolate(rule = …)]`. [`pairs`] matches up two sequences as a
//! `Vec`'s blend does.

pub use crate::containers::pairing::pairs::{Pair, pairs};
pub use crate::interpolate::Own;
pub use crate::rule::{Blend, Step};
