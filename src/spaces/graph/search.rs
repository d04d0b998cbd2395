use super::{Graph, HalfEdge, check_node};
use crate::budget::{Budget, Stats};
use crate::cost::Cost;
use crate::engine::best_first::{Expansion, Relaxed};
use crate::engine::guide::{Forward, Guide};
use crate::engine::memory::Rows;
use crate::engine::store::{Dense, OwnIndex};
use crate::error::Error;
use crate::path::Path;
use crate::reached::Reached;
use crate::search::{Query, Search};

/// The memory for queries on a [`Graph`]. Keep one for each thread; it serves any graph.
///
/// Every method refuses a graph with a negative edge, with [`Error::NegativeEdge`], wherever that
/// edge is. To resume a query, use a [`Search`] with [`Graph::neighbors`].
///
/// ```
/// use bestfirst::spaces::{Graph, GraphSearch};
///
/// let ring = Graph::from_edges(10, (0..10).map(|node| (node, (node + 1) % 10, 2)))?;
/// let mut search = GraphSearch::new();
///
/// assert_eq!(search.shortest_path(&ring, 7, 2)?.unwrap().cost(), 10);
/// assert_eq!(search.dijkstra(&ring, 7, 2)?.unwrap().cost(), 10);
/// assert_eq!(search.stats().expanded, 5);
/// assert_eq!(search.dijkstra_all(&ring, [(7, 0)], None)?.cost_to(&6), Some(18));
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphSearch<C> {
    search: Search<u32, C, u32, Dense<OwnIndex>>,
}

impl<C: Cost> Default for GraphSearch<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> GraphSearch<C> {
    /// Allocates nothing until its first query.
    #[must_use]
    pub fn new() -> Self {
        Self { search: Search::dense(0, OwnIndex) }
    }

    /// Sets the limits for each later query.
    pub fn set_budget(&mut self, budget: Budget) {
        self.search.set_budget(budget);
    }

    /// What the last query did.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }

    /// A cheapest path, or `Ok(None)`, by [`bidirectional_dijkstra`](crate::bidirectional_dijkstra).
    pub fn shortest_path(
        &mut self,
        graph: &Graph<C>,
        start: u32,
        goal: u32,
    ) -> Result<Option<Path<u32, C, u32>>, Error> {
        self.begin_on(graph, [start, goal])?;
        self.search.run_from_both_ends(
            start,
            |at, _| relax_row(&graph.outgoing, at, |edge| edge.id),
            |at, _| relax_row(&graph.incoming, at, |edge| (edge.cost.clone(), edge.id)),
            goal,
        )
    }

    /// A cheapest path, or `Ok(None)`, searched from the start alone.
    pub fn dijkstra(
        &mut self,
        graph: &Graph<C>,
        start: u32,
        goal: u32,
    ) -> Result<Option<Path<u32, C, u32>>, Error> {
        self.begin_on(graph, [start, goal])?;
        self.search.begin_best_first([(start, C::identity())], Forward)?;
        self.search.run_to_goal(
            Query::Closed,
            Forward,
            |at, _| relax_row(&graph.outgoing, at, |edge| edge.id),
            |&node| node == goal,
        )
    }

    /// [`dijkstra_all`](crate::dijkstra_all) from any number of nodes, each with a starting cost.
    pub fn dijkstra_all(
        &mut self,
        graph: &Graph<C>,
        sources: impl IntoIterator<Item = (u32, C)>,
        limit: Option<C>,
    ) -> Result<&Reached<u32, C, u32, Dense<OwnIndex>>, Error> {
        let sources: smallvec::SmallVec<[(u32, C); 1]> = sources.into_iter().collect();
        self.begin_on(graph, sources.iter().map(|&(node, _)| node))?;
        self.search.run_to_limit(
            sources,
            |at, _| relax_row(&graph.outgoing, at, |edge| edge.id),
            limit,
        )
    }

    fn begin_on(
        &mut self,
        graph: &Graph<C>,
        ends: impl IntoIterator<Item = u32>,
    ) -> Result<(), Error> {
        self.search.begin();
        self.search.reached.store = Dense::new(graph.nodes as usize, OwnIndex);
        ends.into_iter().try_for_each(|node| check_node(graph.nodes, node))?;
        if graph.has_negative_edge { Err(Error::NegativeEdge) } else { Ok(()) }
    }
}

#[inline(always)]
fn relax_row<C: Cost, L>(
    rows: &Rows<HalfEdge<C>>,
    at: &mut Expansion<'_, u32, C, L, Dense<OwnIndex>, impl Guide<u32, C>>,
    label_of: impl Fn(&HalfEdge<C>) -> L,
) -> Result<(), Error> {
    for edge in rows.row(*at.state()) {
        if let Relaxed::Improved(_) = at.relax(edge.far_end, &edge.cost, label_of(edge))? {
            rows.prefetch(edge.far_end);
        }
    }
    Ok(())
}

impl<C: Cost> Graph<C> {
    /// [`GraphSearch::shortest_path`] with memory of its own. For many queries, keep a
    /// [`GraphSearch`].
    pub fn shortest_path(&self, start: u32, goal: u32) -> Result<Option<Path<u32, C, u32>>, Error> {
        GraphSearch::new().shortest_path(self, start, goal)
    }
}
