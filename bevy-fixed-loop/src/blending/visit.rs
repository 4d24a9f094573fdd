//! Reaches many known entities through a query, a run of neighbours at a time.

use super::blendable::Blendable;
use crate::markers::TickExtrapolated;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{ArchetypeFilter, QueryFilter};
use std::slice::from_mut;

/// `Has<Disabled>` lets disabled entities in, as `Allow` would, which a walk over tables can't take.
pub(super) type Components<'w, 's, C, F> =
    Query<'w, 's, (Entity, &'static mut C, Has<TickExtrapolated>, Has<Disabled>), F>;

/// The components of entities that follow each other in the list.
pub(super) struct Run<'a, C> {
    /// Where in the list it starts.
    pub(super) start: usize,
    /// Empty if the query lacks the entity at `start`.
    pub(super) values: &'a mut [C],
    pub(super) extrapolates: bool,
}

/// Gives `each` all of `entities`, in order, and marks their components as changed if asked.
///
/// They were listed in a query's order. So unless they are few, walking its tables is several times
/// quicker than looking each up, for as long as that order holds.
#[inline(always)]
pub(super) fn visit<C: Blendable, F: QueryFilter + ArchetypeFilter>(
    query: &mut Components<C, F>,
    entities: &[Entity],
    marks: bool,
    mut each: impl FnMut(Run<C>),
) {
    let mut start = 0;
    // Marking part of a table would leave its summary tick behind.
    let walks = entities.len() * 4 > query.iter().len() && !C::HAS_SUMMARY_TICK;
    for (table, mut values, extrapolates, _) in
        query.contiguous_iter_mut().into_iter().flatten().filter(|_| walks)
    {
        let (mut row, now) = (0, values.this_run_tick());
        while let Some(skipped) = entities
            .get(start)
            .and_then(|next| table[row..].iter().position(|entity| entity == next))
        {
            row += skipped;
            let length =
                table[row..].iter().zip(&entities[start..]).take_while(|(a, b)| a == b).count();
            if marks {
                values.changed_ticks_slice_mut()[row..][..length].fill(now);
            }
            each(Run {
                start,
                values: &mut values.bypass_change_detection()[row..][..length],
                extrapolates,
            });
            (row, start) = (row + length, start + length);
        }
    }
    for (start, &entity) in entities.iter().enumerate().skip(start) {
        let mut found = query.get_mut(entity);
        let (values, extrapolates) = match &mut found {
            Ok((_, value, extrapolates, _)) if marks => (from_mut(&mut **value), *extrapolates),
            Ok((_, value, extrapolates, _)) => {
                (from_mut(value.bypass_change_detection()), *extrapolates)
            }
            Err(_) => (&mut [][..], false),
        };
        each(Run { start, values, extrapolates });
    }
}
