//! Impls for other crates' types, which the orphan rule forbids users to write.

#[allow(unused, reason = "each maths crate's feature uses some of it")]
mod adapt;
#[cfg(any(feature = "glam-027", feature = "glam-032", feature = "glam-033", feature = "glam-034"))]
mod glam;
#[allow(unused, reason = "each maths crate's feature uses some of it")]
mod shapes;
#[cfg(feature = "slotmap")]
mod slotmap;
