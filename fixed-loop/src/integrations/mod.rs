//! Impls for other crates' types, which the orphan rule forbids users to write.

#[cfg(any(feature = "glam-027", feature = "glam-032", feature = "glam-033", feature = "glam-034"))]
mod glam;
#[cfg(feature = "slotmap")]
mod slotmap;
