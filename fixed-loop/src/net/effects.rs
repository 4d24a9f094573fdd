//! Sounds and sparks that play once, however often their tick is run.

use alloc::collections::VecDeque;

/// An effect is remembered for so many ticks, which is more than any rollback goes.
const MEMORY: u64 = 1024;
/// Each list drops its oldest past this, so that a game that never drains or ticks stays bounded.
const MOST: usize = 1 << 16;
/// An effect is compared with so many, in each of the places where its twin may be.
const SEARCH: usize = 64;

/// Plays each effect once, though a rollback runs its tick again or moves it by a few ticks.
///
/// Two equal effects in one timeline are two. One from before the tick that a rollback went to is
/// never cancelled. To take linear time, it looks for an effect's twin among only 64 of the oldest and
/// 64 near its own place, so in a larger crowd one that has moved may play again.
///
/// ```
/// use fixed_loop::net::{Effect, Effects};
///
/// let mut sounds = Effects::new();
/// sounds.begin_tick(3);
/// sounds.emit("hit");
/// assert!(sounds.drain().eq([Effect::Play("hit")]));
///
/// // After a rollback, it happens a tick later.
/// sounds.begin_tick(3);
/// sounds.begin_tick(4);
/// sounds.emit("hit");
/// assert_eq!(sounds.drain().count(), 0);
/// ```
#[derive(Clone, Debug)]
pub struct Effects<E> {
    tolerance: u64,
    tick: u64,
    /// Those of this timeline, by tick.
    played: VecDeque<(u64, E)>,
    /// Those that were rolled back, by tick. `None` for one that has happened again in this tick.
    undone: VecDeque<(u64, Option<E>)>,
    /// Where in those the next twin most likely is.
    place: usize,
    /// The last effect of each kind from just before the rollback. It may happen again a little later, and
    /// is then the same one.
    doubted: VecDeque<(u64, E)>,
    /// The latest tick that has run.
    newest: u64,
    news: VecDeque<Effect<E>>,
}

/// What to do about an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect<E> {
    /// It is new.
    Play(E),
    /// It was played on a wrong guess. Stop it, if it still lasts.
    Cancel(E),
}

impl<E: PartialEq + Clone> Effects<E> {
    /// With a tolerance of 8 ticks.
    #[must_use]
    pub fn new() -> Self {
        let (played, undone, doubted, news) = Default::default();
        Self { tolerance: 8, tick: 0, played, undone, place: 0, doubted, newest: 0, news }
    }

    /// Sets how many ticks a rollback may move an effect that is still the same one. It is
    /// cancelled once the timeline is that far past it.
    #[must_use]
    pub fn with_tolerance(self, ticks: u32) -> Self {
        Self { tolerance: ticks.into(), ..self }
    }

    /// Call it on every run of a tick, before [`emit`](Self::emit).
    pub fn begin_tick(&mut self, tick: u64) {
        self.undone.retain(|(_, effect)| effect.is_some());
        if tick <= self.tick {
            self.roll_back(tick);
        }
        if tick > self.newest || self.newest - tick > MEMORY {
            self.newest = tick;
            self.doubted.clear();
        }
        self.tick = tick;
        let forgotten = self.played.partition_point(|(at, _)| tick - at > MEMORY);
        self.played.drain(..forgotten);
        self.cancel(|last_chance| last_chance < tick);
        self.place = self.undone.partition_point(|(at, _)| *at < tick);
    }

    fn roll_back(&mut self, tick: u64) {
        let kept = self.played.partition_point(|(at, _)| *at < tick);
        let just_before =
            self.played.range(..kept).rev().take_while(|(at, _)| tick - at <= self.tolerance);
        let later = self.played.range(kept..).take(SEARCH);
        self.doubted.clear();
        for (at, effect) in just_before.take(SEARCH) {
            if self.doubted.iter().chain(later.clone()).all(|(_, other)| other != effect) {
                self.doubted.push_back((*at, effect.clone()));
            }
        }
        for (at, effect) in self.played.drain(kept..).rev() {
            // An effect far in the future belongs to a timeline that was abandoned.
            if at - tick <= MEMORY && self.undone.len() < MOST {
                self.undone.push_front((at, Some(effect)));
            }
        }
        if !self.undone.iter().is_sorted_by_key(|(at, _)| *at) {
            self.undone.make_contiguous().sort_by_key(|(at, _)| *at);
        }
    }

    /// Says that an effect happens in this tick.
    pub fn emit(&mut self, effect: E) {
        if !self.take_twin(&effect) {
            push(&mut self.news, Effect::Play(effect.clone()));
        }
        push(&mut self.played, (self.tick, effect));
    }

    /// Finds the run in which this effect was played already, if there was one.
    fn take_twin(&mut self, effect: &E) -> bool {
        let end =
            self.undone.partition_point(|(at, _)| *at <= self.tick.saturating_add(self.tolerance));
        let near = self.place.saturating_sub(SEARCH / 4).max(SEARCH);
        // The oldest, not the nearest, or it would leave an older one with no match.
        let mut places = (0..SEARCH).chain(near..near + SEARCH).take_while(|&place| place < end);
        if let Some(place) = places.find(|&place| self.undone[place].1.as_ref() == Some(effect)) {
            (self.undone[place].1, self.place) = (None, self.place.max(place + 1));
            return true;
        }
        let is_twin = |(at, other): &(u64, E)| self.tick - at <= self.tolerance && other == effect;
        self.doubted.iter().position(is_twin).and_then(|place| self.doubted.remove(place)).is_some()
    }

    /// Forgets every effect, and cancels none: for a new level, whose ticks may start again from 0.
    ///
    /// ```
    /// let mut sounds = fixed_loop::net::Effects::new();
    /// for _level in 0..2 {
    ///     sounds.clear();
    ///     sounds.begin_tick(0);
    ///     sounds.emit("fanfare");
    ///     assert_eq!(sounds.drain().count(), 1);
    /// }
    /// ```
    pub fn clear(&mut self) {
        *self = Self { tolerance: self.tolerance, ..Self::new() };
    }

    /// What to play and cancel, in order. Call it after a frame's ticks.
    pub fn drain(&mut self) -> impl Iterator<Item = Effect<E>> {
        let tick = self.tick;
        self.cancel(|last_chance| last_chance <= tick);
        self.news.drain(..)
    }

    fn cancel(&mut self, is_past: impl Fn(u64) -> bool) {
        let count =
            self.undone.partition_point(|(at, _)| is_past(at.saturating_add(self.tolerance)));
        let cancelled = self.undone.drain(..count).filter_map(|(_, effect)| effect);
        cancelled.for_each(|effect| push(&mut self.news, Effect::Cancel(effect)));
    }
}

impl<E: PartialEq + Clone> Default for Effects<E> {
    fn default() -> Self {
        Self::new()
    }
}

fn push<T>(list: &mut VecDeque<T>, item: T) {
    if list.len() == MOST {
        list.pop_front();
    }
    list.push_back(item);
}
