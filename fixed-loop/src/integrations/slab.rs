//! slab's slab, whose values pair by index. Only their own `key` tells that a slot was reused.

use crate::containers::{Container, Walk, each_own};
use crate::rule::{Blend, parts::Update};
use slab_04::Slab;

each_own!([T] Slab<T> where T);

impl<T> Container for Slab<T> {
    type Item = T;

    fn build<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>) -> Self {
        let partner = |index| other?.get(index);
        lead.iter().map(|(index, value)| (index, walk.make(value, partner(index)))).collect()
    }

    fn update<R: Blend<T>>(
        [from, to]: [&Self; 2],
        out: &mut Self,
        walk: Walk<R>,
        operation: &mut impl Update,
    ) {
        for (index, out) in out {
            walk.update([from.get(index), to.get(index)], Some(out), operation);
        }
    }

    fn refill<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>, out: &mut Self) {
        let partner = |index| other?.get(index);
        out.retain(|index, out| {
            lead.get(index).map(|value| walk.fill(value, partner(index), out)).is_some()
        });
        // A slab chooses the slot, so those that it offers first are plugged until it is right.
        let Some((_, plug)) = lead.iter().next().filter(|_| out.len() < lead.len()) else { return };
        let mut plugs = 0;
        while out.len() - plugs < lead.len() {
            let index = out.vacant_key();
            plugs += usize::from(!lead.contains(index));
            out.insert(match lead.get(index) {
                Some(value) => walk.make(value, partner(index)),
                None => walk.rule.copy(plug),
            });
        }
        if plugs > 0 {
            out.retain(|index, _| lead.contains(index));
        }
    }
}
