//! Finds the partners of elements that are out of order, through a hash table of indices.
//!
//! A library map would be typed by the key and borrow from the state, so it couldn't be kept from
//! one frame to the next.

use super::Sides;
use crate::blend::Blend;
use alloc::vec::Vec;
use core::hash::Hasher;

const EMPTY: usize = usize::MAX;
/// Marks a slot whose elements all have partners. It still names one, to compare keys with.
const SPENT: usize = 1 << (usize::BITS - 1);

#[derive(Default)]
pub(super) struct Table {
    /// For each key, the first free element of the other side that has it.
    slots: Vec<usize>,
    /// For each element of the other side, the following one with its key. It is filled in only
    /// once a key repeats.
    twins: Vec<usize>,
}

impl Table {
    /// Starts afresh with these elements of the other side.
    pub(super) fn fill<T, R: Blend<T>>(&mut self, sides: &Sides<T, R>, strays: &[usize]) {
        self.twins.clear();
        self.slots.clear();
        self.slots.resize((2 * strays.len()).next_power_of_two(), EMPTY);
        // Backwards, so that equal keys are handed out in their order.
        for &stray in strays.iter().rev() {
            let twin =
                core::mem::replace(slot(&mut self.slots, sides, sides.other.at(stray)), stray);
            if twin != EMPTY {
                self.twins.resize(sides.other.len(), EMPTY);
                self.twins[stray] = twin;
            }
        }
    }

    /// The first element with `value`'s key that has no partner yet.
    #[inline]
    pub(super) fn take<T, R: Blend<T>>(&mut self, sides: &Sides<T, R>, value: &T) -> Option<usize> {
        let slot = slot(&mut self.slots, sides, value);
        let partner = Some(*slot).filter(|&index| index < SPENT)?;
        let twin = self.twins.get(partner).copied().filter(|&twin| twin != EMPTY);
        *slot = twin.unwrap_or(partner | SPENT);
        Some(partner)
    }
}

/// The slot for `value`'s key, which is empty if the key is new. At most half the slots are full.
#[inline]
fn slot<'a, T, R: Blend<T>>(
    slots: &'a mut [usize],
    sides: &Sides<T, R>,
    value: &T,
) -> &'a mut usize {
    let mask = slots.len() - 1;
    let mut at = scatter(scatter(hash(sides.rule, value))) as usize & mask;
    while slots[at] != EMPTY && !sides.rule.same_key(sides.other.at(slots[at] & !SPENT), value) {
        at = (at + 1) & mask;
    }
    &mut slots[at]
}

#[inline]
pub(super) fn hash<T>(rule: &impl Blend<T>, value: &T) -> u64 {
    let mut hasher = KeyHasher(0);
    rule.hash_key(value, &mut hasher);
    hasher.finish()
}

/// Multiplies into 128 bits and folds the halves, so every bit of a word reaches the low bits.
#[inline]
pub(super) fn scatter(word: u64) -> u64 {
    const GOLDEN_RATIO: u128 = 0x9E37_79B9_7F4A_7C15;
    let product = u128::from(word) * GOLDEN_RATIO;
    product as u64 ^ (product >> 64) as u64
}

/// Leaves the last word unscattered, so that an integer is its own hash.
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = scatter(self.0) ^ u64::from_le_bytes(word);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
