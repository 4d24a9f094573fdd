//! Which states a replay keeps, so that a seek and a rewind are both quick in fixed memory.
//!
//! A quarter of them are spread evenly over the whole recording, and stay. The rest are a ladder that
//! leads down from the last of those to the present. Were its radix 10, then at 2,345 ticks on it would have
//! 1,000 and 2,000; 2,100 to 2,300; 2,310 to 2,340; and 2,341 to 2,345. Going back, each tick is run
//! about once for each of those digits.

use alloc::collections::BTreeMap;

#[derive(Clone, Debug)]
pub(super) struct Checkpoints<S> {
    /// The state that the tick at each place finds.
    states: BTreeMap<usize, S>,
    spacing: usize,
    radix: usize,
    /// How many states the ladder may have, and has.
    most_rungs: usize,
    rungs: usize,
}

impl<S: Clone> Checkpoints<S> {
    pub(super) fn new(ticks: usize, most: usize) -> Self {
        // The replay itself works on two states.
        let (spread, most_rungs) = (most / 4, (most - most / 4).saturating_sub(2));
        let spacing = ticks.div_ceil(spread + 1).max(1);
        let fits = |&radix: &usize| (radix - 1) * (spacing.ilog(radix) as usize + 1) <= most_rungs;
        let radix = (2..=most_rungs.min(64)).rev().find(fits).unwrap_or(2);
        Self { states: BTreeMap::new(), spacing, radix, most_rungs, rungs: 0 }
    }

    pub(super) fn latest(&self, up_to: usize) -> Option<(usize, &S)> {
        self.states.range(..=up_to).next_back().map(|(&place, state)| (place, state))
    }

    /// Drops the ladder's states that are of no use for going back from `goal`.
    pub(super) fn aim_at(&mut self, goal: usize) {
        let (count, (spacing, radix)) = (self.states.len(), (self.spacing, self.radix));
        self.states.retain(|&place, _| is_wanted(place, goal, spacing, radix));
        self.rungs -= count - self.states.len();
    }

    /// Keeps a state that is passed on the way to `goal`, if it is wanted.
    #[inline]
    pub(super) fn offer(&mut self, place: usize, state: &S, goal: usize) {
        let is_rung = place % self.spacing != 0;
        let has_room = !is_rung || self.rungs < self.most_rungs;
        if has_room
            && is_wanted(place, goal, self.spacing, self.radix)
            && !self.states.contains_key(&place)
        {
            self.states.insert(place, state.clone());
            self.rungs += usize::from(is_rung);
        }
    }
}

#[inline]
fn is_wanted(place: usize, goal: usize, spacing: usize, radix: usize) -> bool {
    let (offset, mut block) = (place % spacing, radix);
    if offset == 0 || place > goal || goal - place >= spacing - offset {
        return offset == 0;
    }
    while offset % block == 0 {
        block = block.saturating_mul(radix);
    }
    offset / block == (goal % spacing) / block
}
