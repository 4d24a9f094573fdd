//! Other crates' types through the laws, with a feature or without one.

#![cfg(test)]

#[path = "../../behaviour/src/blending"]
mod blending {
    #[allow(unused, reason = "the `behaviour` tests use the rest")]
    pub mod laws;
}

mod collections;
mod maths;
mod vehicles;
mod without_a_feature;
