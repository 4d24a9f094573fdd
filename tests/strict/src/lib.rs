//! Generated code raises no lint, and emits no `#[allow]`, which `forbid` would reject.

#![forbid(warnings, missing_docs, unused, rust_2018_idioms, future_incompatible)]
#![forbid(unused_qualifications, unused_results, trivial_casts, trivial_numeric_casts)]
#![forbid(clippy::all, clippy::pedantic, clippy::nursery)]
#![forbid(clippy::panic, clippy::unwrap_used, clippy::wildcard_enum_match_arm)]

use fixed_loop::{Button, Interpolate, TickInput};

/// No attributes.
#[derive(Interpolate)]
pub struct Plain<T>(pub f32, pub T);

/// No fields.
#[derive(Interpolate, TickInput)]
pub struct Unit;

/// No variants.
#[derive(Interpolate)]
pub enum Never {}

/// Every attribute.
#[derive(Interpolate)]
pub enum State {
    /// A unit variant.
    Idle,
    /// Blended fields.
    Moving(
        #[interpolate(key)] u32,
        #[interpolate(round)] i32,
        #[interpolate(radians)] f32,
        #[interpolate(degrees)] f64,
        #[interpolate(wrap = -1.0..1.0, teleport = 0.5)] f32,
        #[interpolate(with = Interpolate::interpolate)] f32,
    ),
    /// Copied fields.
    Resting(
        #[interpolate(cut)] f32,
        #[interpolate(skip)] String,
        #[interpolate(snap)] u8,
        #[interpolate(omit)] Vec<u8>,
    ),
    /// Deprecated.
    #[deprecated]
    Old(f32),
}

/// Every attribute.
#[derive(TickInput)]
pub struct Input(
    pub Button,
    #[tick_input(held)] pub f32,
    #[tick_input(delta)] pub f32,
    #[tick_input(pulse)] pub bool,
    #[tick_input(events)] pub String,
    #[tick_input(flags(keep = 1))] pub [u8; 4],
    #[tick_input(skip)] pub u8,
    #[tick_input(with = Button)] pub Button,
);

/// Fields that can't be borrowed, or shouldn't be used.
#[derive(Interpolate, TickInput)]
#[repr(C, packed)]
pub struct Awkward {
    /// Deprecated.
    #[deprecated]
    #[tick_input(delta)]
    pub old: f32,
}
