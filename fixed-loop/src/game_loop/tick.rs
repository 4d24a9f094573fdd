//! What one tick is told.

use super::DoubleBuffer;
use crate::interpolate::Interpolate;

/// What one tick is told, beside the state that it changes.
///
/// ```
/// use fixed_loop::{Button, FixedLoop, Tick, TickRate};
///
/// fn fall(height: &mut f32, tick: &Tick<f32, Button>) {
///     let speed = if tick.input().is_down() { 1.0 } else { 8.0 };
///     *height -= speed * tick.dt();
/// }
///
/// let mut game = FixedLoop::new(TickRate::from_hz(4), 100.0);
/// game.tick_once(fall);
/// assert_eq!(*game.current(), 98.0);
/// ```
#[derive(Debug)]
pub struct Tick<'a, S, I = ()> {
    input: &'a I,
    previous: &'a S,
    dt: f32,
    index: u64,
}

impl<'a, S, I> Tick<'a, S, I> {
    /// Keeps the current state as the previous one.
    #[inline]
    pub(super) fn begin(
        buffer: &'a mut DoubleBuffer<S>,
        input: &'a I,
        dt: f32,
        index: u64,
    ) -> (&'a mut S, Self)
    where
        S: Interpolate,
    {
        buffer.cut();
        (&mut buffer.current, Self { input, previous: &buffer.previous, dt, index })
    }

    /// This tick's share of the input.
    #[must_use]
    pub fn input(&self) -> &'a I {
        self.input
    }

    /// The state as this tick found it, without its `omit` fields.
    #[must_use]
    pub fn previous(&self) -> &'a S {
        self.previous
    }

    /// The length of a tick in seconds. Speed never changes it.
    #[must_use]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The number of this tick, from 0.
    #[must_use]
    pub fn index(&self) -> u64 {
        self.index
    }
}

impl<S, I> Clone for Tick<'_, S, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, I> Copy for Tick<'_, S, I> {}
