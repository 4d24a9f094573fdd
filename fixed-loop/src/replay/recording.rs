//! Each tick's input, and the state wherever the inputs alone don't lead to it.

use crate::game_loop::{Facts, Stretch, Tick};
use crate::time::TickRate;
use alloc::vec::Vec;
use core::ops::Range;

/// All that it takes to run a game's ticks again, for a [`Replay`](super::Replay).
///
/// With the `serde` feature it can be stored. One that is empty, damaged in its form, cut short or
/// of a later version is refused on loading.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording<S, I = ()> {
    pub(super) inputs: Vec<I>,
    /// In order. The first is that of the first input.
    pub(super) starts: Vec<Start<S>>,
}

/// The beginning of a stretch of ticks that follow from each other.
#[derive(Clone, Debug)]
pub(super) struct Start<S> {
    /// How many inputs come before it.
    pub(super) place: usize,
    pub(super) tick_index: u64,
    pub(super) rate: TickRate,
    pub(super) state: S,
    pub(super) stretch: Stretch,
}

/// The stretch isn't stored, and a recording equals itself once loaded.
impl<S: PartialEq> PartialEq for Start<S> {
    fn eq(&self, other: &Self) -> bool {
        (self.place, self.tick_index, self.rate, &self.state)
            == (other.place, other.tick_index, other.rate, &other.state)
    }
}

impl<S, I> Recording<S, I> {
    /// One with no tick.
    #[must_use]
    pub const fn new() -> Self {
        Self { inputs: Vec::new(), starts: Vec::new() }
    }

    /// Adds a tick. Call it before the tick changes the state.
    ///
    /// It keeps the input. It keeps the state too at the first tick, and whenever something may have
    /// come between two ticks: `current_mut`, `edit_both`, `restore`, a new rate or index, or another loop.
    pub fn push(&mut self, state: &S, tick: &Tick<'_, S, I>)
    where
        S: Clone,
        I: Clone,
    {
        let (place, Facts { index, rate, stretch, .. }) = (self.inputs.len(), tick.facts);
        let follows_on = |start: &Start<S>| {
            start.facts(place).index == index && start.rate == rate && start.stretch == stretch
        };
        if !self.starts.last().is_some_and(follows_on) {
            self.starts.push(Start {
                place,
                tick_index: index,
                rate,
                state: state.clone(),
                stretch,
            });
        }
        self.inputs.push(tick.input().clone());
    }

    /// Its ticks, counted on from the first one's index. They go on counting where the game's own
    /// index jumped, as at a `restore`.
    #[must_use]
    pub fn ticks(&self) -> Range<u64> {
        let length = self.inputs.len() as u64;
        let first = self.starts.first().map_or(0, |start| start.tick_index.min(u64::MAX - length));
        first..first + length
    }

    /// Whether it has no tick, and so can't be replayed.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    /// Each tick's input, and its state if that doesn't follow from the tick before.
    #[cfg(feature = "serde")]
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Facts, &I, Option<&S>)> {
        self.inputs.iter().enumerate().map(|(place, input)| {
            let start = self.start_of(place);
            (start.facts(place), input, (start.place == place).then_some(&start.state))
        })
    }

    /// The latest start at or before a place.
    pub(super) fn start_of(&self, place: usize) -> &Start<S> {
        &self.starts[self.starts.partition_point(|start| start.place <= place) - 1]
    }

    /// Where the stretch that holds a place ends.
    pub(super) fn end_of(&self, place: usize) -> usize {
        let next = self.starts.get(self.starts.partition_point(|start| start.place <= place));
        next.map_or(self.inputs.len(), |start| start.place)
    }
}

impl<S> Start<S> {
    /// Those of the tick at a place in its stretch.
    pub(super) fn facts(&self, place: usize) -> Facts {
        let index = self.tick_index.wrapping_add((place - self.place) as u64);
        Facts { index, rate: self.rate, dt: self.rate.dt(), stretch: self.stretch, is_rerun: true }
    }
}

impl<S, I> Default for Recording<S, I> {
    fn default() -> Self {
        Self::new()
    }
}
