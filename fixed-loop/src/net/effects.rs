//! Sounds and sparks that play once, however often their tick is run.

use alloc::collections::VecDeque;

/// An effect is remembered for so many ticks, which is more than any rollback goes.
const MEMORY: u64 = 1024;
/// Each list drops its oldest past this, so that a game that never drains or ticks stays bounded.
const MOST: usize = 1 << 16;

/// Plays each effect once, though a rollback runs its tick again or moves it by a few ticks.
///
/// Two equal effects in one timeline are two. Only ticks that are run again are judged: under a
/// [`Prediction`](super::Prediction), an effect from before the confirmed tick stands.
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
    /// Those that were rolled back and haven't happened again, by tick.
    undone: VecDeque<(u64, E)>,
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
        let (played, undone, news) = Default::default();
        Self { tolerance: 8, tick: 0, played, undone, news }
    }

    /// Sets how many ticks a rollback may move an effect that is still the same one. It is
    /// cancelled once the timeline is that far past it.
    #[must_use]
    pub fn with_tolerance(self, ticks: u32) -> Self {
        Self { tolerance: ticks.into(), ..self }
    }

    /// Call it on every run of a tick, before [`emit`](Self::emit).
    pub fn begin_tick(&mut self, tick: u64) {
        self.tick = tick;
        let kept = self.played.partition_point(|(at, _)| *at < tick);
        for effect in self.played.drain(kept..).rev() {
            // From much later, it is of a timeline that won't come back.
            if effect.0 - tick <= MEMORY && self.undone.len() < MOST {
                self.undone.insert(self.undone.partition_point(|(at, _)| *at < effect.0), effect);
            }
        }
        let forgotten = self.played.partition_point(|(at, _)| tick - at > MEMORY);
        self.played.drain(..forgotten);
        self.cancel(|last_chance| last_chance < tick);
    }

    /// Says that an effect happens in this tick.
    pub fn emit(&mut self, effect: E) {
        let in_reach = |(at, _): &&(u64, E)| *at <= self.tick.saturating_add(self.tolerance);
        // The oldest, not the nearest, or it would leave an older one with no match.
        match self.undone.iter().take_while(in_reach).position(|(_, undone)| *undone == effect) {
            Some(index) => _ = self.undone.remove(index),
            None => push(&mut self.news, Effect::Play(effect.clone())),
        }
        push(&mut self.played, (self.tick, effect));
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
        self.undone
            .drain(..count)
            .for_each(|(_, effect)| push(&mut self.news, Effect::Cancel(effect)));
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
