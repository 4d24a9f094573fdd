//! Reaches many known entities through a query, a run of neighbours at a time.

use crate::markers::{TickExtrapolated, TickInterpolated};
use bevy_ecs::change_detection::{ContiguousMut, Tick};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{ArchetypeFilter, QueryFilter};
use bevy_ecs::resource::IsResource;
use std::slice::from_mut;

/// Entities that have the marker, and resources, which need none.
pub(super) type Marked = Or<(With<TickInterpolated>, With<IsResource>)>;

/// The components of entities that follow each other in the list.
pub(super) struct Run<'a, C> {
    /// Where in the list it starts.
    pub(super) start: usize,
    /// Empty if the entity at `start` has none.
    pub(super) values: &'a mut [C],
    /// When each was last changed. Writing to `values` leaves these as they are.
    pub(super) changed: &'a mut [Tick],
    /// False for an entity that the query lacks, as it does a disabled one.
    pub(super) is_in_query: bool,
    pub(super) extrapolates: bool,
}

pub(super) struct Visitor<C: Component<Mutability = Mutable>, F: QueryFilter>(
    QueryState<(Entity, &'static mut C, Has<TickExtrapolated>), F>,
);

impl<C: Component<Mutability = Mutable>, F: QueryFilter + ArchetypeFilter> Visitor<C, F> {
    pub(super) fn new(world: &mut World) -> Self {
        Self(world.query_filtered())
    }

    /// Gives `each` all of `entities`, in order.
    ///
    /// They were listed in a query's order. So unless they are few, walking its tables is several
    /// times quicker than looking each up, for as long as that order holds.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        world: &mut World,
        entities: &[Entity],
        mut each: impl FnMut(Run<C>),
    ) {
        let (mut start, mut query) = (0, self.0.query_mut(&mut *world));
        // Marking part of a table would leave its summary tick behind.
        let walks = entities.len() * 16 > query.iter().len() && !C::HAS_SUMMARY_TICK;
        for (table, values, extrapolates) in
            query.contiguous_iter_mut().into_iter().flatten().filter(|_| walks)
        {
            let (mut row, (values, mut ticks)) =
                (0, ContiguousMut::bypass_change_detection_split(values));
            let changed = ticks.changed_mut();
            while let Some(skipped) = entities
                .get(start)
                .and_then(|next| table[row..].iter().position(|entity| entity == next))
            {
                row += skipped;
                let length =
                    table[row..].iter().zip(&entities[start..]).take_while(|(a, b)| a == b).count();
                let (values, changed) =
                    (&mut values[row..][..length], &mut changed[row..][..length]);
                each(Run { start, values, changed, is_in_query: true, extrapolates });
                (row, start) = (row + length, start + length);
            }
        }
        for (start, &entity) in entities.iter().enumerate().skip(start) {
            let (found, is_in_query, extrapolates) = match self.0.get_mut(&mut *world, entity) {
                Ok((_, value, extrapolates)) => (Some(value), true, extrapolates),
                Err(_) => (world.get_mut::<C>(entity), false, false),
            };
            let Some(mut value) = found else {
                each(Run { start, values: &mut [], changed: &mut [], is_in_query, extrapolates });
                continue;
            };
            let mut tick = value.last_changed();
            let (values, changed) =
                (from_mut(value.bypass_change_detection()), from_mut(&mut tick));
            each(Run { start, values, changed, is_in_query, extrapolates });
            if tick != value.last_changed() {
                value.set_last_changed(tick);
            }
        }
    }
}
