use core::convert::Infallible;

use super::{Graph, HalfEdge, check_node};
use crate::budget::{Budget, Stats};
use crate::cost::Cost;
use crate::engine::best_first::{
    Backward, Driver, Expander, Expansion, Forward, Guide, Meeting, Relaxed, Side,
};
use crate::engine::memory::Rows;
use crate::engine::meter::Meter;
use crate::engine::store::{Dense, Locate, OwnIndex};
use crate::error::Error;
use crate::path::Path;
use crate::reached::{Reached, Shown};

/// The memory for queries on a [`Graph`]. Keep one for each thread; it serves any graph.
///
/// Every method refuses a graph with a negative edge, with [`Error::NegativeEdge`], wherever that
/// edge is. To resume a query, use a [`Search`](crate::Search) with [`Graph::neighbors`].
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
#[derive(Clone)]
pub struct GraphSearch<C> {
    forward: Reached<u32, C, u32, Dense<OwnIndex>>,
    backward: Side<u32, C, (C, u32)>,
    meter: Meter,
}

impl<C> core::fmt::Debug for GraphSearch<C> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("GraphSearch").field("stats", &self.meter.stats).finish_non_exhaustive()
    }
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
        Self {
            forward: Reached::new(Dense::new(0, OwnIndex)),
            backward: Side::new(),
            meter: Meter::default(),
        }
    }

    /// Sets the limits for each later query.
    pub fn set_budget(&mut self, budget: Budget) {
        self.meter.budget = budget;
    }

    /// What the last query did.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.meter.stats
    }

    /// A cheapest path, or `Ok(None)`, by [`bidirectional_dijkstra`](crate::bidirectional_dijkstra).
    pub fn shortest_path(
        &mut self,
        graph: &Graph<C>,
        start: u32,
        goal: u32,
    ) -> Result<Option<Path<u32, C, u32>>, Error> {
        self.begin_on(graph, [start, goal])?;
        let mut forward = self.forward.best_first(Forward, outgoing(graph));
        let expander = RowsOf {
            rows: &graph.incoming,
            label_of: |edge: &HalfEdge<C>| (edge.cost.clone(), edge.id),
        };
        let mut backward =
            Driver { side: &mut self.backward, store: forward.store, guide: Backward, expander };
        forward.start([(start, C::identity())])?;
        backward.start([(goal, C::identity())])?;
        Meeting::new().run(&mut forward, &mut backward, &mut self.meter)
    }

    /// A cheapest path, or `Ok(None)`, searched from the start alone.
    pub fn dijkstra(
        &mut self,
        graph: &Graph<C>,
        start: u32,
        goal: u32,
    ) -> Result<Option<Path<u32, C, u32>>, Error> {
        self.begin_on(graph, [start, goal])?;
        let mut driver = self.forward.best_first(Forward, outgoing(graph));
        driver.start([(start, C::identity())])?;
        let found = driver.run_to_goal(&mut self.meter, |&node| node == goal)?;
        found.map(|id| driver.side.tree().path(id)).transpose()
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
        self.forward.settle_within(sources, outgoing(graph), limit, &mut self.meter)?;
        self.forward.show(Shown::InOrder);
        Ok(&self.forward)
    }

    fn begin_on(
        &mut self,
        graph: &Graph<C>,
        ends: impl IntoIterator<Item = u32>,
    ) -> Result<(), Error> {
        self.meter.start_query();
        self.forward.set_store(Dense::new(graph.nodes as usize, OwnIndex));
        ends.into_iter().try_for_each(|node| check_node(graph.nodes, node))?;
        if graph.has_negative_edge { Err(Error::NegativeEdge) } else { Ok(()) }
    }
}

/// Expands a node by its row of edges.
struct RowsOf<'a, C, F> {
    rows: &'a Rows<HalfEdge<C>>,
    label_of: F,
}

fn outgoing<C: Cost>(graph: &Graph<C>) -> impl Expander<u32, C, u32, Error = Infallible> {
    RowsOf { rows: &graph.outgoing, label_of: |edge: &HalfEdge<C>| edge.id }
}

impl<C: Cost, L, F: Fn(&HalfEdge<C>) -> L> Expander<u32, C, L> for RowsOf<'_, C, F> {
    type Error = Infallible;

    #[inline(always)]
    fn expand<I: Locate<u32>, G: Guide<u32, C>>(
        &mut self,
        at: &mut Expansion<'_, u32, C, L, I, G>,
    ) -> Result<(), Error> {
        for edge in self.rows.row(*at.state()) {
            if let Relaxed::Improved(_) =
                at.relax(edge.far_end, &edge.cost, (self.label_of)(edge))?
            {
                self.rows.prefetch(edge.far_end);
            }
        }
        Ok(())
    }
}

impl<C: Cost> Graph<C> {
    /// [`GraphSearch::shortest_path`] with memory of its own. For many queries, keep a
    /// [`GraphSearch`].
    pub fn shortest_path(&self, start: u32, goal: u32) -> Result<Option<Path<u32, C, u32>>, Error> {
        GraphSearch::new().shortest_path(self, start, goal)
    }
}
