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
    /// Rules that nest.
    Nesting(
        #[interpolate(each(each(radians)))] Vec<Option<f32>>,
        #[interpolate(each(key = |pair| pair.0))] Vec<(u8, f32)>,
        #[interpolate(via = Mirror, flatten)] Pose,
        #[interpolate(rule = fixed_loop::blend::Own)] f32,
        #[interpolate(velocity = 3, teleport = 1)] f32,
        #[interpolate(wrap)] u8,
        #[interpolate(by_index, each(radians))] Vec<f32>,
    ),
    /// Deprecated.
    #[deprecated]
    Old(f32),
}

/// As if from another crate.
#[derive(Clone, Copy)]
pub struct Pose(pub f32);

#[derive(Interpolate)]
#[interpolate(remote = Pose)]
struct Mirror(#[interpolate(teleport = 1.0)] f32);

/// Discrete.
#[derive(Interpolate, Clone)]
#[interpolate(skip)]
pub struct Handle<T>(pub T);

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
    #[tick_input(delta, via = [f32; 2])] pub (f32, f32),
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
