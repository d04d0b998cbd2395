//! Lower bounds on the cost from each explored state to a goal, which turn the many searches for
//! detours from Dijkstra into A*.
//!
//! A goal's edges are never kept, so the cost to the nearest state without kept edges is a bound,
//! and a consistent one. It tightens as more of the graph is explored.

use alloc::vec::Vec;
use core::ops::Range;

use crate::cost::Cost;
use crate::engine::Id;
use crate::engine::best_first::{BestFirst, Frontier};
use crate::engine::explored::Explored;
use crate::engine::guide::Backward;
use crate::engine::memory::{Rows, try_filled, try_push};
use crate::engine::meter::Meter;
use crate::engine::store::{Dense, OwnIndex};
use crate::engine::tree::Tree;
use crate::error::Error;

/// The bound for each state by id, from the kept edges of each. `None` marks a dead end.
pub(super) fn costs_to_go<'a, S: Eq, C: Cost, L>(
    graph: &Explored<S, C, L>,
    rows: impl Iterator<Item = &'a Option<Range<u32>>>,
) -> Result<Vec<Option<C>>, Error> {
    let (mut edges, mut rim) = (Vec::new(), Vec::new());
    for (from, row) in (0..).zip(rows) {
        match row {
            Some(row) => row.clone().try_for_each(|at| try_push(&mut edges, (from, at)))?,
            None => try_push(&mut rim, (from, C::identity()))?,
        }
    }
    let incoming: Rows<(Id, u32)> =
        Rows::group(edges.len(), |at| graph.edge(edges[at].1).to, |at| edges[at])?;

    let (tree, frontier) = (&mut Tree::new(), &mut Frontier::new());
    let store = &Dense::new(graph.len(), OwnIndex);
    let mut engine = BestFirst { tree, frontier, store, guide: Backward };
    engine.start(rim)?;
    let (mut bounds, mut meter) = (try_filled(None, graph.len())?, Meter::unlimited());
    while let Some(id) = engine.settle_next(&mut meter, 0, |at| {
        let mut edges = incoming.row(*at.state()).iter();
        edges.try_for_each(|&(from, edge)| at.relax(from, &graph.edge(edge).cost, ()).map(drop))
    })? {
        let node = engine.tree.node(id);
        bounds[node.state as usize] = Some(node.cost.clone());
    }
    engine.check_complete().map(|()| bounds)
}
