//! Pairs sequences in which elements have come, gone or moved.
//!
//! Entities mostly keep their order, so two cursors walk the sequences side by side and step over
//! what was added or removed. Only those *strays* go into a hash table.

use super::table::{Table, hash, scatter};
use super::{AHEAD, Run, Sides};
use crate::blend::Blend;
use alloc::{boxed::Box, vec::Vec};
use core::ops::{Deref, DerefMut};

const NONE: usize = usize::MAX;

/// It is only numbers, so every type on the thread can share its memory.
#[derive(Default)]
pub(super) struct Plan {
    lead_strays: Vec<usize>,
    other_strays: Vec<usize>,
    /// A bit for the hash of each stray so far. An element that shares its key with one must wait
    /// its turn, so it becomes a stray too, as do a few others, to which that does no harm.
    stray_bits: Vec<u64>,
    table: Table,
    indices: Vec<usize>,
}

impl Plan {
    /// Calls `found` with each run from `start` on, and notes the strays between them.
    pub(super) fn follow<T, R: Blend<T>>(
        &mut self,
        sides: &Sides<T, R>,
        start: usize,
        mut found: impl FnMut(Run),
    ) {
        let Self { lead_strays, other_strays, stray_bits: bits, .. } = self;
        let (lead_end, other_end) = (sides.lead.len(), sides.other.len());
        let mask = ((lead_end - start) / 8).clamp(1, 1 << 17).next_power_of_two() - 1;
        let bit = |value: &T| {
            let hash = hash(sides.rule, value);
            // Ids that count up get neighbouring bits, which are then in the cache.
            let place = hash.wrapping_add(scatter(hash >> 12));
            ((place / 64) as usize & mask, 1 << (place % 64))
        };
        lead_strays.clear();
        other_strays.clear();
        bits.clear();
        bits.resize(mask + 1, 0);
        let bits = &mut bits[..=mask];

        let (mut lead, mut other, mut misses, mut marked) = (start, start, 0, (0, 0));
        // With so many strays, the order is of no more help.
        while lead < lead_end && other < other_end && lead_strays.len() <= lead_end / 4 + 16 {
            let mut length = 0;
            if sides.same(lead, other) {
                let added = lead_strays[marked.0..].iter().map(|&at| sides.lead.at(at));
                let removed = other_strays[marked.1..].iter().map(|&at| sides.other.at(at));
                added.chain(removed).map(bit).for_each(|(word, bit)| bits[word] |= bit);
                marked = (lead_strays.len(), other_strays.len());
                length = sides.agreement(lead, other, AHEAD, |value| {
                    let (word, bit) = bit(value);
                    bits[word] & bit == 0
                });
                misses = 0;
            } else {
                misses += 1;
            }
            let (added, removed) = if length > 0 {
                found(Run { lead, other, length });
                (length, length)
            } else {
                let (added, removed) = step_over(sides, lead, other, misses);
                lead_strays.extend(lead..lead + added);
                other_strays.extend(other..other + removed);
                (added, removed)
            };
            (lead, other) = (lead + added, other + removed);
        }
        lead_strays.extend(lead..lead_end);
        other_strays.extend(other..other_end);
    }

    /// After `follow`, calls `found` with each of the lead's strays and its partner.
    pub(super) fn strays<T, R: Blend<T>>(
        &mut self,
        sides: &Sides<T, R>,
        mut found: impl FnMut(usize, Option<usize>),
    ) {
        if !self.lead_strays.is_empty() {
            self.table.fill(sides, &self.other_strays);
        }
        for &index in &self.lead_strays {
            found(index, self.table.take(sides, sides.lead.at(index)));
        }
    }

    /// Readies `partner` for the lead's elements from `start` on.
    pub(super) fn pair_all<T, R: Blend<T>>(&mut self, sides: &Sides<T, R>, start: usize) {
        self.note_pairs(sides, start, sides.lead.len(), |partners, lead, other| {
            partners[lead] = other
        });
    }

    #[inline]
    pub(super) fn partner(&self, index: usize) -> Option<usize> {
        Some(self.indices[index]).filter(|&partner| partner != NONE)
    }

    /// For each of the other side's elements from `start` on, its partner's index or `usize::MAX`.
    pub(super) fn places<T, R: Blend<T>>(
        &mut self,
        sides: &Sides<T, R>,
        start: usize,
    ) -> &mut [usize] {
        self.note_pairs(sides, start, sides.other.len(), |places, lead, other| {
            places[other] = lead
        });
        &mut self.indices
    }

    fn note_pairs<T, R: Blend<T>>(
        &mut self,
        sides: &Sides<T, R>,
        start: usize,
        length: usize,
        note: fn(&mut [usize], usize, usize),
    ) {
        let mut indices = core::mem::take(&mut self.indices);
        indices.clear();
        indices.resize(length, NONE);
        self.follow(sides, start, |run| {
            (0..run.length)
                .for_each(|offset| note(&mut indices, run.lead + offset, run.other + offset));
        });
        self.strays(sides, |lead, other| {
            other.into_iter().for_each(|other| note(&mut indices, lead, other))
        });
        self.indices = indices;
    }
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
    pub(super) fn new() -> Self {
        #[cfg(feature = "std")]
        let spare = SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten();
        #[cfg(not(feature = "std"))]
        let spare = None::<Box<Plan>>;
        Self(spare.or_else(|| Some(Box::default())))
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
