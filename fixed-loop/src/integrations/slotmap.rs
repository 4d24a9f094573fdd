//! slotmap's maps, whose values pair by the map's own keys.
//!
//! Only a clone can give a slot map the same keys as another, hence `V: Clone`.

use crate::Interpolate;
use crate::interpolate::blend_or_copy;
use slotmap::{DenseSlotMap, Key, SecondaryMap, SlotMap};

macro_rules! slot_map {
    ($map:ty $(, $($generics:tt)*)?) => {
        impl<K: Key, V: Interpolate + Clone $(, $($generics)*)?> Interpolate for $map {
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                let mut out = next.clone();
                for (key, out) in &mut out {
                    *out = blend_or_copy(self.get(key), out, alpha);
                }
                out
            }

            fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
                if !out.keys().eq(next.keys()) {
                    *out = self.interpolate(next, alpha);
                    return;
                }
                for ((key, next), out) in next.iter().zip(out.values_mut()) {
                    crate::interpolate::blend_or_copy_into(self.get(key), next, alpha, out);
                }
            }

            fn snapshot(&self) -> Self {
                let mut out = self.clone();
                out.values_mut().for_each(|value| *value = value.snapshot());
                out
            }

            fn snapshot_into(&self, out: &mut Self) {
                if out.keys().eq(self.keys()) {
                    self.values().zip(out.values_mut()).for_each(|(value, out)| value.snapshot_into(out));
                } else {
                    *out = self.snapshot();
                }
            }
        }
    };
}

slot_map!(SlotMap<K, V>);
slot_map!(DenseSlotMap<K, V>);
slot_map!(SecondaryMap<K, V>);
#[cfg(feature = "std")]
slot_map!(slotmap::SparseSecondaryMap<K, V, S>, S: core::hash::BuildHasher + Clone);

#[allow(deprecated, reason = "slotmap still ships this map, so games still hold it")]
const _: () = {
    slot_map!(slotmap::HopSlotMap<K, V>);
};
