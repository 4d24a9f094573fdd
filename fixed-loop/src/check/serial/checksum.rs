//! A hash of a state. Its values are kept in users' files and sent between their builds, so they must never change.

use super::tree::Tree;
use super::walk::{Atom, Shape, Sink, walk};
use serde::Serialize;

/// A hash of all that a state serializes, which is the same on every platform and in every release.
///
/// The names of types and fields don't count, and their order does. It is no defence against a cheat.
///
/// ```
/// use fixed_loop::check::checksum;
/// use std::collections::HashSet;
///
/// assert_eq!(checksum(&HashSet::from([1, 2, 3])), checksum(&HashSet::from([3, 1, 2])));
/// assert_ne!(checksum(&vec![1, 2, 3]), checksum(&vec![3, 1, 2]));
/// ```
///
/// # Panics
///
/// If the state's `Serialize` fails, or it nests more than 256 deep. The message says where.
#[must_use]
#[track_caller]
pub fn checksum(state: &(impl Serialize + ?Sized)) -> u64 {
    hash(state).unwrap_or_else(|| {
        let (path, why) = Tree::of(state).err().unwrap_or_default();
        panic!("there is no checksum, as `{path}` can't be serialized: {why}")
    })
}

pub(super) fn hash(state: &(impl Serialize + ?Sized)) -> Option<u64> {
    let mut hash = Hash(SEED);
    walk(state, &mut hash).ok().map(|()| hash.finish())
}

const SEED: u64 = 0x243F_6A88_85A3_08D3;

struct Hash(u64);

struct Group {
    shape: Shape,
    count: u64,
    /// Where the order doesn't count, each part is hashed afresh. These are what came before, and their sum.
    before: u64,
    sum: u64,
}

impl Hash {
    /// Each step can be undone, so two states that differ in one word never collide.
    #[inline(always)]
    fn add(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = product ^ product >> 32;
    }

    #[inline]
    fn finish(&mut self) -> u64 {
        self.add(SEED);
        self.add(SEED);
        core::mem::replace(&mut self.0, SEED)
    }

    fn add_bytes(&mut self, bytes: &[u8]) {
        self.add(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            self.add(chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    /// What fits in one word takes only that, so an integer hashes alike at any width.
    #[inline(always)]
    fn add_wide(&mut self, bits: u128, fits: bool) {
        self.add(bits as u64);
        if !fits {
            self.add((bits >> 64) as u64);
        }
    }
}

impl Sink for Hash {
    type Group = Group;

    #[inline(always)]
    fn atom(&mut self, atom: Atom) {
        match atom {
            Atom::Nothing(_) => self.add(!SEED),
            Atom::Bool(value) => self.add(value.into()),
            Atom::Signed(value) => self.add_wide(value as u128, i64::try_from(value).is_ok()),
            Atom::Unsigned(value) => self.add_wide(value, u64::try_from(value).is_ok()),
            Atom::Single(value) => {
                self.add(if value.is_nan() { u64::MAX } else { value.to_bits().into() })
            }
            Atom::Double(value) => {
                self.add(if value.is_nan() { u64::MAX } else { value.to_bits() })
            }
            Atom::Char(value) => self.add(value.into()),
            Atom::Text(text) => self.add_bytes(text.as_bytes()),
            Atom::Bytes(bytes) => self.add_bytes(bytes),
        }
    }

    #[inline(always)]
    fn open(&mut self, shape: Shape) -> Group {
        match shape {
            Shape::Fixed => {}
            Shape::Variant(index, _) => self.add(index.into()),
            Shape::List | Shape::Set | Shape::Map | Shape::Some => self.add(SEED),
        }
        Group { shape, count: 0, before: self.0, sum: 0 }
    }

    #[inline(always)]
    fn part(&mut self, group: &mut Group, _: Option<&'static str>) {
        if let Shape::Set | Shape::Map = group.shape {
            let part = self.finish();
            group.sum = if group.count == 0 { 0 } else { group.sum.wrapping_add(part) };
        }
        group.count += 1;
    }

    #[inline(always)]
    fn close(&mut self, mut group: Group) {
        if let Shape::Set | Shape::Map = group.shape {
            self.part(&mut group, None);
            self.0 = group.before;
            self.add(group.sum);
        }
        if let Shape::List | Shape::Set | Shape::Map = group.shape {
            self.add(group.count ^ SEED.rotate_left(32));
        }
    }
}
