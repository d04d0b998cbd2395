//! Preparing a graph, and the choices that go with it.

use alloc::boxed::Box;
use core::fmt;
use core::ops::ControlFlow;

use super::Graph;
use super::derived::{Derived, Order};
use super::hierarchy::progress::{Callback, Progress};
use super::hierarchy::{Hierarchy, Weights, contract};
use crate::cost::Cost;
use crate::error::Error;

/// The default limit on work is this, and `WORK_PER_EDGE` for each edge.
const BASE_WORK: u64 = 1_000_000_000;
const WORK_PER_EDGE: u64 = 100;

/// The choices of [`Graph::prepare_with`]. The default is what [`Graph::prepare`] does.
///
/// ```
/// use bestfirst::spaces::{Graph, Preparation};
/// use std::ops::ControlFlow;
///
/// let mut ring = Graph::from_edges(100, (0..100).map(|node| (node, (node + 1) % 100, 1)))?;
/// ring.prepare_with(Preparation::new().work_limit(1_000_000).progress(|done| {
///     eprintln!("{:.0}%", 100.0 * done);
///     ControlFlow::Continue(())
/// }))?;
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Preparation<'a> {
    order: Option<&'a [u32]>,
    work_limit: Option<u64>,
    progress: Option<Callback<'a>>,
    in_full: bool,
}

impl<'a> Preparation<'a> {
    /// The default choices.
    pub fn new() -> Self {
        Self::default()
    }

    /// Contracts the nodes in this order, which [`Graph::contraction_order`] shows how to save.
    ///
    /// Any list that has each node once gives right answers. A poor one gives slow queries, or passes
    /// the [limit on work](Self::work_limit).
    pub fn order(mut self, order: &'a [u32]) -> Self {
        self.order = Some(order);
        self
    }

    /// Does the whole job where a repair would do: it keeps the order, weighs every shortcut again, and
    /// drops those that no best path needs. It also frees what repairs need.
    ///
    /// A repaired graph must keep all its shortcuts, so its trips take up to about twice as long. Ask for
    /// this when the edits are over for a while.
    ///
    /// ```
    /// use bestfirst::spaces::{Graph, Preparation};
    ///
    /// let mut graph = Graph::from_edges(3, [(0, 1, 2), (1, 2, 2), (0, 2, 5)])?;
    /// graph.prepare()?;
    /// graph.set_cost(2, 3)?;
    /// graph.prepare_with(Preparation::new().in_full())?;
    /// assert_eq!(graph.shortest_path(0, 2)?.unwrap().cost(), 3);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn in_full(mut self) -> Self {
        self.in_full = true;
        self
    }

    /// Refuses a hierarchy that takes more than this many steps to weigh: one for each pair of nodes
    /// that it links, and one for each triangle. A step takes a few nanoseconds.
    ///
    /// The default is a billion, and 100 for each edge. The roads of New York City take 8 million.
    /// The steps are counted before they are taken, whenever a graph gets a new order, or turn rules at
    /// other junctions. A large mesh is refused sooner, if a rough order for it takes twice the limit.
    ///
    /// ```
    /// use bestfirst::Error;
    /// use bestfirst::spaces::{Graph, Preparation};
    ///
    /// let mut complete = Graph::from_edges(50, (0..2_500).map(|n| (n / 50, n % 50, 1)))?;
    /// let refused = complete.prepare_with(Preparation::new().work_limit(10_000));
    /// assert_eq!(refused, Err(Error::TooMuchWork { limit: 10_000 }));
    /// assert_eq!(complete.shortest_path(3, 4)?.unwrap().cost(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn work_limit(mut self, limit: u64) -> Self {
        self.work_limit = Some(limit);
        self
    }

    /// Calls `report` now and then with an estimate of the share that is done, which rises from 0
    /// to 1. If it breaks, preparing stops with [`Error::Cancelled`].
    ///
    /// With the feature `rayon` it is called from any thread, but from one at a time. It may use rayon
    /// itself: while it runs, other reports are skipped.
    ///
    /// ```
    /// use bestfirst::spaces::{Graph, Preparation};
    /// use std::ops::ControlFlow;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// let cancel = AtomicBool::new(true);
    /// let mut graph = Graph::from_edges(2, [(0, 1, 1)])?;
    /// let outcome = graph.prepare_with(Preparation::new().progress(|_| {
    ///     if cancel.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    /// }));
    /// assert_eq!(outcome, Err(bestfirst::Error::Cancelled));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn progress(mut self, report: impl FnMut(f64) -> ControlFlow<()> + Send + 'a) -> Self {
        self.progress = Some(Box::new(report));
        self
    }
}

impl fmt::Debug for Preparation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preparation")
            .field("has_order", &self.order.is_some())
            .field("work_limit", &self.work_limit)
            .field("in_full", &self.in_full)
            .finish_non_exhaustive()
    }
}

impl<C: Cost + Send + Sync> Graph<C> {
    /// Builds a contraction hierarchy, which makes trips and tables on a road network hundreds of
    /// times as fast. It needs no coordinates. With the feature `rayon` it uses all cores.
    ///
    /// After an edit the graph is not prepared, and answers by plain search. The next `prepare` repairs
    /// what the edits have touched, which for a few takes microseconds. After many it does the
    /// [whole job](Preparation::in_full) again, but keeps the order of the nodes. The first repair takes
    /// about as long as that, since it builds what repairs need.
    ///
    /// The hierarchy adds costs in another grouping than a plain search, so they must be associative.
    /// With floats a path is the best up to rounding. Whatever laws a cost breaks, a true path is found
    /// if there is one.
    ///
    /// ```
    /// let mut graph = bestfirst::spaces::Graph::from_edges(3, [(0, 1, 2), (1, 2, 2), (0, 2, 5)])?;
    /// graph.prepare()?;
    /// assert_eq!(graph.shortest_path(0, 2)?.unwrap().labels(), [0, 1]);
    ///
    /// graph.set_open(1, false)?;
    /// assert!(!graph.is_prepared());
    /// graph.prepare()?;
    /// assert_eq!(graph.shortest_path(0, 2)?.unwrap().labels(), [2]);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooMuchWork`] for a large graph with no small cuts, such as a random or a social one;
    /// see [`Preparation::work_limit`]. [`Error::NegativeEdge`] and [`Error::OutOfMemory`]. After an
    /// error the graph is as it was.
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.prepare_with(Preparation::new())
    }

    /// [`prepare`](Self::prepare) with a saved order, no repair, another limit on work, or reports of
    /// progress.
    /// [`Preparation`] has examples.
    ///
    /// # Errors
    ///
    /// Those of `prepare`, [`Error::InvalidOrder`] and [`Error::Cancelled`]. After an error the graph
    /// is as it was.
    pub fn prepare_with(&mut self, preparation: Preparation<'_>) -> Result<(), Error> {
        if self.has_negative_edge() {
            return Err(Error::NegativeEdge);
        }
        let Preparation { order, work_limit, progress, in_full } = preparation;
        let progress = Progress::new(progress);
        let (Some(shape), None) = (&self.derived.shape, order) else {
            return self.contract(order, work_limit, &progress);
        };
        if self.derived.current_weights().is_some_and(|weights| !in_full || weights.is_pruned()) {
            return progress.finish();
        }
        let whole = progress.whole();
        whole.advance(0.0)?;
        // Weights that wait for a repair answer no query, so it does no harm if a failure loses them.
        if let Some(weights) = self.derived.weights.take_if(|_| !in_full) {
            let repaired = weights.repaired((self, shape), &self.derived.edits, whole)?;
            self.derived.weights = Some(repaired);
            progress.finish()?;
        } else {
            let weights = Weights::new(self, shape, whole)?;
            progress.finish()?;
            self.derived.weights = Some(weights);
        }
        self.derived.edits.clear();
        Ok(())
    }

    /// Builds a hierarchy in the order given, or else in the one that it has, or else in a new one.
    fn contract(
        &mut self,
        order: Option<&[u32]>,
        work_limit: Option<u64>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let whole = progress.whole();
        whole.advance(0.0)?;
        let given = order.map(|nodes| Order::rows_of(self, nodes)).transpose()?;
        let order = given.as_ref().or(self.derived.order.as_ref().map(|order| &order.rows));
        let limit = work_limit.unwrap_or(BASE_WORK + WORK_PER_EDGE * u64::from(self.edge_count()));
        let share = if order.is_some() { 0.4 } else { 0.8 };
        let (shape, rows) = contract(self, order.map(|rows| &rows[..]), limit, whole.share(share))?;
        let weights = Some(Weights::new(self, &shape, whole.share(1.0 - share))?);
        let order = Some(Order::new(self, rows)?);
        progress.finish()?;
        self.derived = Derived { order, shape: Some(shape), weights, ..Derived::new() };
        Ok(())
    }
}

impl<C: Cost> Graph<C> {
    /// Whether the graph has been [prepared](Self::prepare) since the last edit that changed it.
    #[must_use]
    pub fn is_prepared(&self) -> bool {
        self.derived.current_weights().is_some()
    }

    /// The nodes in the order of their contraction, or `None` if the graph was never prepared.
    ///
    /// Finding the order is most of the work of preparing, and it suits any costs and turn rules. Save it, and give
    /// it back at the next start.
    ///
    /// ```
    /// use bestfirst::spaces::{Graph, Preparation};
    ///
    /// let roads = [(0, 1, 2), (1, 2, 2), (0, 2, 5)];
    /// let mut today = Graph::from_edges(3, roads)?;
    /// today.prepare()?;
    /// let saved: Vec<u32> = today.contraction_order().unwrap().to_vec();
    ///
    /// let mut tomorrow = Graph::from_edges(3, roads)?;
    /// tomorrow.prepare_with(Preparation::new().order(&saved))?;
    /// assert!(tomorrow.is_prepared());
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[must_use]
    pub fn contraction_order(&self) -> Option<&[u32]> {
        self.derived.order.as_ref().map(|order| order.nodes(self))
    }

    pub(super) fn hierarchy(&self) -> Option<Hierarchy<'_, C>> {
        Some(Hierarchy {
            graph: self,
            shape: self.derived.shape.as_ref()?,
            weights: self.derived.current_weights()?,
        })
    }
}
