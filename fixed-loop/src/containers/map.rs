//! Maps, whose values pair by the map's own keys.

use super::Walk;
use crate::blend::Blend;
use alloc::collections::BTreeMap;
use core::borrow::Borrow;

pub trait Map: Sized {
    type Key: PartialEq;
    type Value;

    fn len(&self) -> usize;
    fn entries(&self) -> impl Iterator<Item = (impl Borrow<Self::Key>, &Self::Value)>;
    fn find(&self, key: &Self::Key) -> Option<&Self::Value>;
    fn keep(&mut self, keep: impl FnMut(&Self::Key, &mut Self::Value) -> bool);
    fn add(&mut self, key: &Self::Key, value: Self::Value);
    /// An empty map that would hold this one's entries in the same order.
    fn empty_like(&self) -> Self;

    /// Whether a new map is cheaper than adding so many entries to this one.
    fn is_better_rebuilt(&self, _missing: usize) -> bool {
        false
    }

    /// Puts the entries, which have the keys of `lead`, in its order, if the map has one to keep.
    fn order_like(&mut self, _lead: &Self) {}
}

pub(crate) fn build<M: Map, R: Blend<M::Value>>(lead: &M, other: Option<&M>, walk: Walk<R>) -> M {
    let (mut out, mut partners) = (lead.empty_like(), other.map(finder));
    for (key, value) in lead.entries() {
        let key = key.borrow();
        out.add(key, walk.make(value, partners.as_mut().and_then(|find| find(key))));
    }
    out
}

pub(crate) fn refill<M: Map, R: Blend<M::Value>>(
    lead: &M,
    other: Option<&M>,
    walk: Walk<R>,
    out: &mut M,
) {
    let (mut values, mut partners) = (finder(lead), other.map(finder));
    out.keep(|key, out| {
        let Some(value) = values(key) else { return false };
        walk.fill(value, partners.as_mut().and_then(|find| find(key)), out);
        true
    });
    if out.len() < lead.len() && out.is_better_rebuilt(lead.len() - out.len()) {
        *out = build(lead, other, walk);
        return;
    }
    for (key, value) in lead.entries() {
        let key = key.borrow();
        if out.len() == lead.len() {
            break;
        }
        if out.find(key).is_none() {
            out.add(key, walk.make(value, other.and_then(|other| other.find(key))));
        }
    }
    out.order_like(lead);
}

/// Looks keys up in `map`, with no hashing or searching for as long as they come in its own order.
#[inline(always)]
fn finder<'a, M: Map>(map: &'a M) -> impl FnMut(&M::Key) -> Option<&'a M::Value> {
    let mut entries = map.entries();
    let mut expected = entries.next();
    move |key| match expected {
        Some((ref candidate, value)) if candidate.borrow() == key => {
            expected = entries.next();
            Some(value)
        }
        _ => {
            // A key that this map lacks leaves the place as it is. One that it has moves on, and
            // steps over an entry that only this map has.
            let value = map.find(key)?;
            expected = entries.next();
            if expected.as_ref().is_some_and(|(candidate, _)| candidate.borrow() == key) {
                expected = entries.next();
            }
            Some(value)
        }
    }
}

/// Makes a map a container, by the methods that all maps name alike and then by its `$own`.
/// `$lookup` is what its `get` takes, and `$add` inserts at a given key.
macro_rules! map_by_key {
    ([$($generics:tt)*] $type:ty, $key_type:ty => $value:ty, |$key:ident| $lookup:expr, $add:ident, $($own:item)*) => {
        $crate::containers::container!(map [$($generics)*] $type, $value);

        impl<$($generics)*> $crate::containers::map::Map for $type {
            type Key = $key_type;
            type Value = $value;

            fn len(&self) -> usize {
                Self::len(self)
            }

            fn entries(&self) -> impl Iterator<Item = (impl core::borrow::Borrow<$key_type>, &$value)> {
                self.iter()
            }

            fn find(&self, $key: &$key_type) -> Option<&$value> {
                self.get($lookup)
            }

            fn keep(&mut self, mut keep: impl FnMut(&$key_type, &mut $value) -> bool) {
                self.retain(|key, value| keep(core::borrow::Borrow::borrow(&key), value));
            }

            fn add(&mut self, key: &$key_type, value: $value) {
                self.$add(Clone::clone(key), value);
            }

            $($own)*
        }
    };
}

#[allow(unused_imports, reason = "only features use it")]
pub(crate) use map_by_key;

map_by_key!([K: Clone + Ord, V] BTreeMap<K, V>, K => V, |key| key, insert,
    fn empty_like(&self) -> Self {
        Self::new()
    }
);

#[cfg(feature = "std")]
map_by_key!([K: Clone + Eq + core::hash::Hash, V, S: core::hash::BuildHasher + Clone]
    std::collections::HashMap<K, V, S>, K => V, |key| key, insert,
    fn empty_like(&self) -> Self {
        Self::with_capacity_and_hasher(self.capacity(), self.hasher().clone())
    }

    fn is_better_rebuilt(&self, _: usize) -> bool {
        self.capacity() == 0
    }
);
