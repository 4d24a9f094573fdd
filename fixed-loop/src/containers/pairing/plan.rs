//! Pairs sequences in which elements have come, gone or moved.
//!
//! Entities mostly keep their order, so two cursors walk the sequences side by side and step over
//! what was added or removed. Only those *strays* go into a hash table.

use super::Sides;
use super::table::{Table, hash};
use crate::blend::Blend;
use alloc::{boxed::Box, vec::Vec};
use core::ops::{Deref, DerefMut};

/// Elements that pair one after another, from these two indices on.
#[derive(Clone, Copy)]
struct Run {
    lead: usize,
    other: usize,
    length: usize,
}

/// It is only numbers, so every type on the thread can share its memory.
#[derive(Default)]
pub(super) struct Plan {
    /// In order, and ending with an empty run at the ends of both sequences.
    runs: Vec<Run>,
    /// The first run that isn't behind the index last asked for.
    ahead: usize,
    table: Table,
    spare_runs: Vec<Run>,
    stray_hashes: Vec<u64>,
    places: Vec<usize>,
}

impl Plan {
    #[inline(always)]
    pub(super) fn find<T, R: Blend<T>>(
        &mut self,
        sides: &Sides<T, R>,
        index: usize,
    ) -> (Option<usize>, usize) {
        while self.runs[self.ahead].lead + self.runs[self.ahead].length <= index {
            self.ahead += 1;
        }
        let run = self.runs[self.ahead];
        match index.checked_sub(run.lead) {
            Some(offset) => (Some(run.other + offset), run.length - offset),
            None => (self.table.take(sides, sides.lead.at(index)), 1),
        }
    }

    /// For each of the other side's elements from `start` on, its partner's index or `usize::MAX`.
    pub(super) fn places<T, R: Blend<T>>(
        &mut self,
        sides: &Sides<T, R>,
        start: usize,
    ) -> &mut [usize] {
        self.places.clear();
        self.places.resize(sides.other.len(), usize::MAX);
        for index in start..sides.lead.len() {
            if let (Some(other), _) = self.find(sides, index) {
                self.places[other] = index;
            }
        }
        &mut self.places
    }

    fn make<T, R: Blend<T>>(&mut self, sides: &Sides<T, R>, start: usize) {
        self.follow_order(sides, start);
        let in_runs = self.runs.iter().map(|run| run.length).sum::<usize>();
        let strays = sides.lead.len() + sides.other.len() - 2 * (start + in_runs);
        if in_runs < strays {
            self.runs.drain(..self.runs.len() - 1);
        } else {
            self.expel_twins(sides, start, strays);
        }
        self.table.fill(sides, gaps(&self.runs, start, |run| run.other));
        self.ahead = 0;
    }

    fn follow_order<T, R: Blend<T>>(&mut self, sides: &Sides<T, R>, start: usize) {
        self.runs.clear();
        let (mut lead, mut other, mut misses) = (start, start, 0);
        while lead < sides.lead.len() && other < sides.other.len() {
            let (added, removed) = if sides.same(lead, other) {
                // At least one, so that even a key whose `Eq` changes its mind can't hang this.
                let length = sides.agreement(lead, other, usize::MAX).max(1);
                self.runs.push(Run { lead, other, length });
                misses = 0;
                (length, length)
            } else {
                misses += 1;
                step_over(sides, lead, other, misses)
            };
            (lead, other) = (lead + added, other + removed);
        }
        self.runs.push(Run { lead: sides.lead.len(), other: sides.other.len(), length: 0 });
    }

    /// An element that shares its key with a stray must wait its turn, so it becomes a stray too.
    /// One bit for each hash finds them, with a few others to which that does no harm.
    fn expel_twins<T, R: Blend<T>>(&mut self, sides: &Sides<T, R>, start: usize, strays: usize) {
        let Self { runs, spare_runs, stray_hashes: bits, .. } = self;
        let mask = (4 * strays).min(strays + 4096).next_power_of_two() - 1;
        bits.clear();
        bits.resize(mask + 1, 0);
        let bit = |value| {
            let hash = hash(sides.rule, value);
            ((hash / 64) as usize & mask, 1 << (hash % 64))
        };
        let added = gaps(runs, start, |run| run.lead).map(|index| sides.lead.at(index));
        let removed = gaps(runs, start, |run| run.other).map(|index| sides.other.at(index));
        added.chain(removed).map(bit).for_each(|(word, bit)| bits[word] |= bit);

        core::mem::swap(runs, spare_runs);
        runs.clear();
        for &(mut rest) in spare_runs.iter() {
            let is_suspect = |(word, bit): (usize, u64)| bits[word] & bit != 0;
            while let Some(length) =
                sides.lead.piece(rest.lead, rest.length).iter().map(bit).position(is_suspect)
            {
                runs.push(Run { length, ..rest });
                let past = length + 1;
                rest = Run {
                    lead: rest.lead + past,
                    other: rest.other + past,
                    length: rest.length - past,
                };
            }
            runs.push(rest);
        }
    }
}

/// The indices from `start` on, on one side, that are in no run.
fn gaps(runs: &[Run], start: usize, side: fn(&Run) -> usize) -> impl Iterator<Item = usize> {
    let mut end = start;
    runs.iter().flat_map(move |run| core::mem::replace(&mut end, side(run) + run.length)..side(run))
}

/// How many elements of each side to step over, after `misses` disagreements in a row.
///
/// It looks further ahead the longer the cursors disagree, but ever more rarely, so it gets over a
/// gap of any size while a shuffle still costs a constant for each element.
#[inline]
fn step_over<T, R: Blend<T>>(
    sides: &Sides<T, R>,
    lead: usize,
    other: usize,
    misses: usize,
) -> (usize, usize) {
    if misses.is_power_of_two() {
        for ahead in 1..misses.saturating_add(2).saturating_mul(2) {
            if ahead < sides.other.len() - other && sides.same(lead, other + ahead) {
                return (0, ahead);
            }
            if ahead < sides.lead.len() - lead && sides.same(lead + ahead, other) {
                return (ahead, 0);
            }
        }
    }
    (1, 1)
}

// A stack, since a keyed element may hold keyed elements.
#[cfg(feature = "std")]
std::thread_local! {
    #[allow(clippy::vec_box, reason = "a box keeps every `Pairing` small")]
    static SPARE: core::cell::RefCell<Vec<Box<Plan>>> = const { core::cell::RefCell::new(Vec::new()) };
}

/// A plan in the memory of an earlier one, where there is a thread to keep it.
pub(super) struct Lent(Option<Box<Plan>>);

impl Lent {
    /// Plans from `start` on. The elements before it pair by index.
    pub(super) fn new<T, R: Blend<T>>(sides: &Sides<T, R>, start: usize) -> Self {
        #[cfg(feature = "std")]
        let spare = SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten();
        #[cfg(not(feature = "std"))]
        let spare = None::<Box<Plan>>;
        let mut lent = Self(spare.or_else(|| Some(Box::default())));
        lent.make(sides, start);
        lent
    }
}

impl Deref for Lent {
    type Target = Plan;

    #[inline]
    fn deref(&self) -> &Plan {
        self.0.as_ref().expect("only `drop` takes the plan")
    }
}

impl DerefMut for Lent {
    #[inline]
    fn deref_mut(&mut self) -> &mut Plan {
        self.0.as_mut().expect("only `drop` takes the plan")
    }
}

#[cfg(feature = "std")]
impl Drop for Lent {
    fn drop(&mut self) {
        _ = SPARE.try_with(|spare| spare.borrow_mut().extend(self.0.take()));
    }
}
