//! Everything that can be reached.

use alloc::vec::Vec;

use crate::cost::{Cost, check_valid};
use crate::edges::{Edges, Outcome, Steps};
use crate::engine::Id;
use crate::engine::best_first::Expansion;
use crate::engine::breadth_first::BreadthFirst;
use crate::engine::guide::Forward;
use crate::engine::memory::try_push;
use crate::engine::store::Store;
use crate::error::Error;
use crate::reached::Reached;
use crate::search::{Query, Search};
use crate::state::State;

/// Every state that can be reached from `start` at a cost of at most `limit`, with a cheapest path
/// to each.
///
/// Reaching the limit is a normal result. With no limit, the graph must be finite.
/// Takes the time of [`dijkstra`](crate::dijkstra).
///
/// # Errors
///
/// As for [`dijkstra`](crate::dijkstra). With a limit, an integer or float route that overflows is
/// simply past it.
///
/// # Example
///
/// Where a unit with 4 movement points can go, when each tile costs its digit to enter.
///
/// ```
/// let tiles = [2, 3, 1, 1, 1, 2, 1];
/// let range = bestfirst::dijkstra_all(3, |&at: &usize, out| {
///     for next in [at.wrapping_sub(1), at + 1] {
///         out.extend(tiles.get(next).map(|&cost| (next, cost)));
///     }
/// }, Some(4))?;
/// assert_eq!(range.len(), 6);
/// assert_eq!((range.cost_to(&1), range.cost_to(&0)), (Some(4), None));
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn dijkstra_all<S: State, C: Cost, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    limit: Option<C>,
) -> Result<Reached<S, C, L>, Error<R::Error>> {
    let mut search = Search::new();
    search.dijkstra_all([(start, C::identity())], neighbors, limit)?;
    Ok(search.reached)
}

/// Every state within `limit` steps of `start`, with a shortest path to each.
///
/// Reaching the limit is a normal result. With no limit, the graph must be finite.
/// Takes the time of [`bfs`](crate::bfs).
///
/// # Errors
///
/// [`Error::Neighbors`] if the closure fails.
///
/// # Example
///
/// ```
/// let near = bestfirst::bfs_all(1, |&n, out| out.extend([n + 1, n * 3]), Some(2))?;
/// let numbers: Vec<i32> = near.iter().map(|(&n, _steps)| n).collect();
/// assert_eq!(numbers, [1, 2, 3, 6, 4, 9]);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn bfs_all<S: State, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    limit: Option<usize>,
) -> Result<Reached<S, usize, L>, Error<R::Error>> {
    let mut search = Search::new();
    search.bfs_all([start], neighbors, limit)?;
    Ok(search.reached)
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Search<S, C, L, I> {
    /// [`dijkstra_all`] from any number of sources, each with a starting cost.
    ///
    /// It cannot be resumed. To spread the work over calls, run [`dijkstra`](Self::dijkstra) with
    /// no goal and use the look-ups.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let reached = search.dijkstra_all([(0, 0), (10, 1)], |&n, out| out.push(n + 1, 2), Some(3))?;
    /// assert_eq!(reached.iter().collect::<Vec<_>>(), [(&0, 0), (&10, 1), (&1, 2), (&11, 3)]);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn dijkstra_all<R: Outcome>(
        &mut self,
        sources: impl IntoIterator<Item = (S, C)>,
        mut neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        limit: Option<C>,
    ) -> Result<&Reached<S, C, L, I>, Error<R::Error>> {
        self.run_to_limit(
            sources,
            |at, edges| at.follow(&mut neighbors, edges, |_, label| label).map(drop),
            limit,
        )
    }

    /// Settles every state up to the limit. `expand` gets a spare list for the edges.
    pub(crate) fn run_to_limit<E>(
        &mut self,
        sources: impl IntoIterator<Item = (S, C)>,
        mut expand: impl FnMut(
            &mut Expansion<'_, S, C, L, I, Forward>,
            &mut Vec<(S, C, L)>,
        ) -> Result<(), Error<E>>,
        limit: Option<C>,
    ) -> Result<&Reached<S, C, L, I>, Error<E>> {
        self.begin_best_first(sources, Forward).map_err(Error::widen)?;
        limit.iter().try_for_each(check_valid).map_err(Error::widen)?;
        let mut order = core::mem::take(&mut self.reached.order);
        order.clear();
        let (mut engine, meter, edges) = self.best_first(Forward);
        let mut settle_all = || {
            while let Some(id) = engine.settle_next(meter, 0, |at| expand(at, edges))? {
                let node = engine.tree.node_mut(id);
                if limit.as_ref().is_some_and(|limit| node.cost > *limit) {
                    node.set_settled(false);
                    break;
                }
                try_push(&mut order, id).map_err(Error::widen)?;
            }
            if limit.is_some() { Ok(()) } else { engine.check_complete().map_err(Error::widen) }
        };
        let result = settle_all();
        (self.reached.order, self.reached.is_ordered) = (order, true);
        self.end(Query::Closed, result).map(|()| &self.reached)
    }
}

impl<S: State, L: Clone, I: Store<S>> Search<S, usize, L, I> {
    /// [`bfs_all`] from any number of sources. It cannot be resumed.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let fires = search.bfs_all([0, 9], |&n, out| out.extend([n - 1, n + 1]), Some(2))?;
    /// assert_eq!((fires.cost_to(&7), fires.cost_to(&5)), (Some(2), None));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn bfs_all<R: Outcome>(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        mut neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        limit: Option<usize>,
    ) -> Result<&Reached<S, usize, L, I>, Error<R::Error>> {
        self.begin();
        let Self { reached: Reached { tree, store, .. }, meter, steps, .. } = self;
        let mut engine = BreadthFirst::start(tree, store, sources).map_err(Error::widen)?;
        let limit = limit.unwrap_or(usize::MAX);
        let mut expand_levels = || {
            for _ in 0..limit {
                let level_end = engine.tree.len();
                while engine.cursor.expanded < level_end {
                    engine.expand_next(level_end, meter, 0, &mut neighbors, steps)?;
                }
                if engine.has_run_out() {
                    break;
                }
            }
            Ok(())
        };
        let result = expand_levels();
        let Reached { tree, order, is_ordered, .. } = &mut self.reached;
        *is_ordered = true;
        order.clear();
        order.try_reserve_exact(tree.len()).map_err(|_| Error::OutOfMemory)?;
        for id in 0..tree.len() as Id {
            tree.node_mut(id).set_settled(true);
            order.push(id);
        }
        self.end(Query::Closed, result).map(|()| &self.reached)
    }
}
