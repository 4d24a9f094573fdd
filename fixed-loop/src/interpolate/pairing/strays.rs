//! Pairs the elements that are out of order, through a hash table of indices.
//!
//! A library map would be typed by the key and borrow from the state, so it couldn't be kept from
//! one frame to the next. This one is only numbers, and is shared by every type on the thread.

use super::Sequence;
use crate::interpolate::{Interpolate, blend_or_copy_into};
use alloc::vec::Vec;
use core::hash::Hasher;
use core::ops::Range;

const EMPTY: usize = usize::MAX;
/// Marks a slot whose elements all have partners. It still names one, to compare keys with.
const SPENT: usize = 1 << (usize::BITS - 1);

#[derive(Default)]
pub(super) struct Strays {
    previous: Vec<usize>,
    next: Vec<usize>,
    /// For each key, the first free element of the previous sequence that has it.
    slots: Vec<usize>,
    /// For each element of the previous sequence, the following one with its key. It is filled in
    /// only once a key repeats.
    twins: Vec<usize>,
}

impl Strays {
    /// Lends an empty `Strays`, with the memory of an earlier one where there is a thread to keep it.
    pub(super) fn with(job: impl FnOnce(&mut Self)) {
        // A stack, since a keyed element may hold keyed elements.
        #[cfg(feature = "std")]
        std::thread_local!(static SPARE: core::cell::RefCell<Vec<Strays>> = const { core::cell::RefCell::new(Vec::new()) });

        #[cfg(feature = "std")]
        if let Ok(spare) = SPARE.try_with(|spare| spare.borrow_mut().pop()) {
            let mut strays = spare.unwrap_or_default();
            strays.previous.clear();
            strays.next.clear();
            job(&mut strays);
            return SPARE.with_borrow_mut(|spare| spare.push(strays));
        }
        job(&mut Self::default());
    }

    #[inline]
    pub(super) fn add(&mut self, previous: Range<usize>, next: Range<usize>) {
        self.previous.extend(previous);
        self.next.extend(next);
    }

    pub(super) fn blend<T: Interpolate, S: Sequence<T> + ?Sized>(
        &mut self,
        previous: &S,
        next: &S,
        alpha: f32,
        out: &mut [T],
    ) {
        if self.next.is_empty() {
            return;
        }
        self.index(previous);
        for &to in &self.next {
            let slot = find_slot(&mut self.slots, previous, &next[to]);
            let partner = (*slot < SPENT).then(|| {
                let from = *slot;
                *slot = self
                    .twins
                    .get(from)
                    .copied()
                    .filter(|&twin| twin != EMPTY)
                    .unwrap_or(from | SPENT);
                &previous[from]
            });
            blend_or_copy_into(partner, &next[to], alpha, &mut out[to]);
        }
    }

    fn index<T: Interpolate, S: Sequence<T> + ?Sized>(&mut self, previous: &S) {
        self.twins.clear();
        self.slots.clear();
        self.slots.resize((2 * self.previous.len()).next_power_of_two(), EMPTY);
        // Backwards, so that equal keys are handed out in their order.
        for &from in self.previous.iter().rev() {
            let twin =
                core::mem::replace(find_slot(&mut self.slots, previous, &previous[from]), from);
            if twin != EMPTY {
                self.twins.resize(previous.len(), EMPTY);
                self.twins[from] = twin;
            }
        }
    }
}

/// The slot for `value`'s key, which is empty if the key is new. At most half the slots are full.
#[inline]
fn find_slot<'a, T: Interpolate, S: Sequence<T> + ?Sized>(
    slots: &'a mut [usize],
    previous: &S,
    value: &T,
) -> &'a mut usize {
    let mut hasher = KeyHasher(0);
    value.hash_key(&mut hasher);
    let mask = slots.len() - 1;
    let mut at = hasher.finish() as usize & mask;
    while slots[at] != EMPTY && !previous[slots[at] & !SPENT].same_key(value) {
        at = (at + 1) & mask;
    }
    &mut slots[at]
}

/// Multiplies into 128 bits and folds the halves, so every bit of a key reaches the low bits.
struct KeyHasher(u64);

impl KeyHasher {
    #[inline]
    fn fold(word: u64) -> u64 {
        const GOLDEN_RATIO: u128 = 0x9E37_79B9_7F4A_7C15;
        let product = u128::from(word) * GOLDEN_RATIO;
        product as u64 ^ (product >> 64) as u64
    }
}

impl Hasher for KeyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = Self::fold(self.0 ^ u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        Self::fold(self.0)
    }
}
