//! Orders the rest of `PostUpdate` around blending. Left alone, a system with no order would see
//! true values or drawn ones by luck.

use crate::schedules::FixedLoopSystems;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::graph::{DiGraph, Direction};
use bevy_ecs::schedule::{
    FlattenedDependencies, InternedSystemSet, NodeId, ScheduleBuildError, ScheduleBuildPass,
    ScheduleGraph, SystemKey, SystemSetKey,
};
use bevy_platform::hash::FixedHasher;
use bevy_transform::TransformSystems;
use indexmap::IndexSet;
use std::collections::{BTreeMap, BTreeSet};

/// Each holds one system of ours, which the others are ordered by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fence {
    Draw,
    BeforeFollow,
    AfterFollow,
    AfterPropagation,
}

/// Which parts of `PostUpdate` have any system, so that no time is spent on the others.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub(super) has_systems_before_follow: bool,
    pub(super) has_followers: bool,
    pub(super) has_propagation: bool,
}

type Nodes = BTreeSet<NodeId>;

#[derive(Debug)]
struct Fencing {
    /// The four fences, `Follow` and propagation.
    sets: [SystemSetKey; 6],
    members: BTreeMap<SystemSetKey, Nodes>,
    layout: Layout,
}

pub(super) fn add_to(schedule: &mut Schedule) {
    let sets: [InternedSystemSet; 6] = [
        Fence::Draw.intern(),
        Fence::BeforeFollow.intern(),
        Fence::AfterFollow.intern(),
        Fence::AfterPropagation.intern(),
        FixedLoopSystems::Follow.intern(),
        TransformSystems::Propagate.intern(),
    ];
    let sets = sets.map(|set| schedule.graph_mut().system_sets.get_key_or_insert(set));
    schedule.add_build_pass(Fencing { sets, members: BTreeMap::new(), layout: Layout::default() });
}

impl ScheduleBuildPass for Fencing {
    type EdgeOptions = ();

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&()>) {}

    /// Bevy replaces each set by its systems, and the edges are added as the last set goes. By
    /// `build` it would be too late: Bevy has then put in the points where commands are applied,
    /// which link systems that have nothing to do with each other.
    fn collapse_set(
        &mut self,
        set: SystemSetKey,
        systems: &IndexSet<SystemKey, FixedHasher>,
        graph: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        let systems = || systems.iter().copied().map(NodeId::System).collect::<Nodes>();
        if self.sets.contains(&set) {
            self.members.insert(set, systems());
        }
        let set = NodeId::Set(set);
        let is_last =
            graph.contains_node(set) && graph.nodes().all(|node| node == set || node.is_system());
        let edges = is_last.then(|| self.edges(without_set(graph, set, &systems())));
        edges.into_iter().flatten()
    }

    fn build(
        &mut self,
        world: &mut World,
        _: &mut ScheduleGraph,
        _: FlattenedDependencies,
    ) -> Result<(), ScheduleBuildError> {
        world.insert_resource(self.layout);
        Ok(())
    }
}

impl Fencing {
    fn edges(&mut self, graph: DiGraph<NodeId>) -> Vec<(NodeId, NodeId)> {
        let [draw, before_follow, after_follow, after_propagation, followers, propagation] =
            self.sets.map(|set| self.members.get(&set).cloned().unwrap_or_default());
        let from = |starts| reached(&graph, starts, Direction::Outgoing);
        let up_to = |ends| reached(&graph, ends, Direction::Incoming);

        let drawn = from(&draw);
        let unordered = &graph.nodes().collect::<Nodes>() - &drawn;
        let early = &(&drawn & &up_to(&after_follow)) - &from(&before_follow);
        let late = &drawn - &up_to(&after_follow);
        let propagated = &from(&propagation) - &up_to(&after_propagation);
        self.layout = Layout {
            has_systems_before_follow: early.len() > draw.len(),
            has_followers: !followers.is_empty(),
            has_propagation: !propagation.is_empty(),
        };

        let orders = [
            (&unordered, &draw),
            (&early, &before_follow),
            (&after_follow, &late),
            (&after_propagation, &propagated),
        ];
        let pairs = orders.into_iter().flat_map(|(firsts, seconds)| {
            firsts.iter().flat_map(move |&first| seconds.iter().map(move |&second| (first, second)))
        });
        pairs.collect()
    }
}

fn without_set(graph: &DiGraph<NodeId>, set: NodeId, members: &Nodes) -> DiGraph<NodeId> {
    let mut flat = graph.clone();
    flat.remove_node(set);
    let neighbours = |direction| graph.neighbors_directed(set, direction);
    for first in neighbours(Direction::Incoming) {
        let seconds = members.iter().copied().chain(neighbours(Direction::Outgoing));
        seconds.for_each(|second| flat.add_edge(first, second));
    }
    for second in neighbours(Direction::Outgoing) {
        members.iter().for_each(|&first| flat.add_edge(first, second));
    }
    flat
}

/// `starts`, and all that is ordered after them, or before.
fn reached(graph: &DiGraph<NodeId>, starts: &Nodes, direction: Direction) -> Nodes {
    let (mut found, mut unvisited) = (starts.clone(), Vec::from_iter(starts.iter().copied()));
    while let Some(node) = unvisited.pop() {
        let neighbours = graph.neighbors_directed(node, direction);
        unvisited.extend(neighbours.filter(|&neighbour| found.insert(neighbour)));
    }
    found
}
