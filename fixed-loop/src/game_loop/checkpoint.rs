//! A saved moment of the game.

/// Both states and the tick index, from [`FixedLoop::checkpoint`](crate::FixedLoop::checkpoint).
///
/// The states are clones, so `omit` fields roll back too. Time and waiting input aren't part of it.
///
/// ```
/// use fixed_loop::{FixedLoop, TickRate};
///
/// let mut game = FixedLoop::<u32>::new(TickRate::from_hz(60), 7);
/// let saved = game.checkpoint();
/// game.tick_once(|score, _| *score += 1);
/// game.restore(&saved);
/// assert_eq!((*game.current(), game.tick_index()), (7, 0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Checkpoint<S> {
    pub(super) tick_index: u64,
    pub(super) previous: S,
    pub(super) current: S,
}

impl<S> Checkpoint<S> {
    /// A moment from elsewhere, such as a server. `tick_index` is that of the tick that comes next.
    ///
    /// ```
    /// # use fixed_loop::{Checkpoint, FixedLoop, TickRate};
    /// let mut game = FixedLoop::<f32>::new(TickRate::from_hz(60), 0.0);
    /// game.restore(&Checkpoint::new(500, 9.0, 10.0));
    /// assert_eq!((game.tick_index(), *game.current()), (500, 10.0));
    /// ```
    #[must_use]
    pub const fn new(tick_index: u64, previous: S, current: S) -> Self {
        Self { tick_index, previous, current }
    }

    /// The state after the last tick.
    #[must_use]
    pub fn current(&self) -> &S {
        &self.current
    }

    /// The state before the last tick.
    #[must_use]
    pub fn previous(&self) -> &S {
        &self.previous
    }

    /// The index of the tick that comes next.
    #[must_use]
    pub fn tick_index(&self) -> u64 {
        self.tick_index
    }
}
