//! Maps, whose values pair by the map's own keys.

use super::{Interpolate, blend_or_copy, blend_or_copy_into};
use alloc::collections::BTreeMap;

/// `$empty` makes an empty map like the one it is given.
macro_rules! map_methods {
    ($empty:expr) => {
        fn interpolate(&self, next: &Self, alpha: f32) -> Self {
            let mut out: Self = $empty(next);
            out.extend(
                next.iter()
                    .map(|(key, value)| (key.clone(), blend_or_copy(self.get(key), value, alpha))),
            );
            out
        }

        fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
            out.retain(|key, out| {
                let value = next.get(key);
                value.map(|value| blend_or_copy_into(self.get(key), value, alpha, out)).is_some()
            });
            for (key, value) in next {
                if out.len() == next.len() {
                    break;
                }
                if !out.contains_key(key) {
                    out.insert(key.clone(), blend_or_copy(self.get(key), value, alpha));
                }
            }
        }

        fn snapshot(&self) -> Self {
            $empty(self).interpolate(self, 1.0)
        }

        fn snapshot_into(&self, out: &mut Self) {
            $empty(self).interpolate_into(self, 1.0, out);
        }
    };
}

impl<K: Clone + Ord, V: Interpolate> Interpolate for BTreeMap<K, V> {
    map_methods!(|_| Self::new());
}

#[cfg(feature = "std")]
impl<K, V, S> Interpolate for std::collections::HashMap<K, V, S>
where
    K: Clone + Eq + core::hash::Hash,
    V: Interpolate,
    S: core::hash::BuildHasher + Clone,
{
    map_methods!(|like: &Self| Self::with_hasher(like.hasher().clone()));
}
