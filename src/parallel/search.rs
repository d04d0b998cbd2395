use core::fmt;

use super::best_first::{Estimates, Estimator, Guided, Lookahead, Unguided};
use super::breadth_first::Blocks;
use crate::cost::Cost;
use crate::edges::{Edges, Outcome, Steps};
use crate::engine::best_first::{Driver, Forward};
use crate::engine::store::{Hashed, Store};
use crate::error::Error;
use crate::path::Path;
use crate::reached::Reached;
use crate::search::{Kind, Search, Sources};
use crate::state::State;

/// A [`Search`], lent for one query on all cores: `search.parallel().bfs(..)`.
///
/// Each method is that of `Search`, with closures that threads can share. The store, the budget and
/// the look-ups work as they do there, and a `resume_` method goes on with the query, on one thread.
/// The [module](super) says what the closures may be called on.
///
/// ```
/// use bestfirst::types::OwnIndex;
/// use bestfirst::Search;
///
/// let mut search = Search::dense(100_000, OwnIndex);
/// let moves = |&n: &u32, out: &mut bestfirst::Steps<_>| out.extend([(n + 1) % 100_000, n * 7 % 100_000]);
/// let path = search.parallel().bfs([1, 2], moves, |&n| n == 99)?.unwrap();
/// assert_eq!(path.states(), [2, 14, 98, 99]);
/// assert_eq!(search.cost_to(&49), Some(2));
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[must_use]
pub struct ParallelSearch<'a, S, C, L = (), I = Hashed>(&'a mut Search<S, C, L, I>);

impl<S, C, L, I> Search<S, C, L, I> {
    /// Lends it for one query on all cores. Needs the feature `rayon`. See [`ParallelSearch`] for an example.
    pub fn parallel(&mut self) -> ParallelSearch<'_, S, C, L, I> {
        ParallelSearch(self)
    }
}

impl<'a, S, C, L, I> ParallelSearch<'a, S, C, L, I>
where
    S: State + Send + Sync,
    C: Cost + Send + Sync,
    L: Clone + Send + Sync,
    I: Store<S> + Sync,
{
    /// [`Search::dijkstra`] on all cores.
    ///
    /// # Errors
    ///
    /// As for that method.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let path = search.parallel().dijkstra([(0, 0), (8, 5)], |&n, out| out.push(n + 1, 1), |&n| n == 10)?;
    /// assert_eq!(path.unwrap().cost(), 7);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn dijkstra<R: Outcome>(
        self,
        sources: impl Sources<(S, C)>,
        neighbors: impl Fn(&S, &mut Edges<'_, S, C, L>) -> R + Sync,
        is_goal: impl Fn(&S) -> bool + Sync,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        self.find_path(Kind::Dijkstra, sources, neighbors, Unguided, is_goal)
    }

    /// [`Search::astar`] on all cores.
    ///
    /// # Errors
    ///
    /// As for that method.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let line = |&n: &i32, out: &mut bestfirst::Edges<_, _>| out.extend([(n - 1, 1), (n + 1, 1)]);
    /// let path = search.parallel().astar([(0, 0)], line, |n| n.abs_diff(4), |&n| n == 4)?;
    /// assert_eq!((path.unwrap().cost(), search.stats().expanded), (4, 4));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn astar<R: Outcome>(
        self,
        sources: impl Sources<(S, C)>,
        neighbors: impl Fn(&S, &mut Edges<'_, S, C, L>) -> R + Sync,
        heuristic: impl Fn(&S) -> C + Sync,
        is_goal: impl Fn(&S) -> bool + Sync,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        self.find_path(Kind::AStar, sources, neighbors, Guided(heuristic), is_goal)
    }

    /// [`Search::dijkstra_all`] on all cores.
    ///
    /// # Errors
    ///
    /// As for that method.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let reached = search.parallel().dijkstra_all([(0, 0), (10, 1)], |&n, out| out.push(n + 1, 2), Some(3))?;
    /// assert_eq!(reached.iter().collect::<Vec<_>>(), [(&0, 0), (&10, 1), (&1, 2), (&11, 3)]);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn dijkstra_all<R: Outcome>(
        self,
        sources: impl Sources<(S, C)>,
        neighbors: impl Fn(&S, &mut Edges<'_, S, C, L>) -> R + Sync,
        limit: Option<C>,
    ) -> Result<&'a Reached<S, C, L, I>, Error<R::Error>> {
        let is_past_limit = |_: &S, cost: &C| limit.as_ref().is_some_and(|limit| cost > limit);
        let problem = (&neighbors, &Estimates::new(Unguided), is_past_limit);
        let search = self.0.start(Kind::AllByCost, |reached| reached.start(sources, Forward))?;
        search.run(|memory, meter| {
            let left = meter.left();
            let lookahead = |store| Lookahead::new(store, left, problem);
            memory.reached.settle_within_by(lookahead, limit.clone(), meter)
        })?;
        Ok(search.reached())
    }

    fn find_path<R: Outcome>(
        self,
        kind: Kind,
        sources: impl IntoIterator<Item = (S, C)>,
        neighbors: impl Fn(&S, &mut Edges<'_, S, C, L>) -> R + Sync,
        estimator: impl Estimator<S, C>,
        is_goal: impl Fn(&S) -> bool + Sync,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        let estimates = &Estimates::new(estimator);
        let problem = (&neighbors, estimates, |state: &S, _: &C| is_goal(state));
        self.0.start(kind, |reached| reached.start(sources, estimates))?.run(|memory, meter| {
            let Driver { side, store, guide, .. } = memory.reached.best_first(estimates, ());
            let expander = Lookahead::new(store, meter.left(), problem);
            Driver { side, store, guide, expander }.find_path(meter, &is_goal)
        })
    }
}

impl<'a, S, L, I> ParallelSearch<'a, S, usize, L, I>
where
    S: State + Send + Sync,
    L: Clone + Send + Sync,
    I: Store<S> + Sync,
{
    /// [`Search::bfs`] on all cores. See [`ParallelSearch`] for an example.
    ///
    /// # Errors
    ///
    /// As for that method.
    pub fn bfs<R: Outcome>(
        self,
        sources: impl Sources<S>,
        neighbors: impl Fn(&S, &mut Steps<'_, S, L>) -> R + Sync,
        is_goal: impl Fn(&S) -> bool + Sync,
    ) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
        self.0.start(Kind::Bfs, |reached| reached.start_levels(sources))?.run(|memory, meter| {
            let (levels, store) = memory.reached.breadth_first();
            let mut blocks = Blocks::new(store, meter, &neighbors, &is_goal);
            let goal = levels.run_to_goal(
                meter,
                |levels, meter| blocks.expand(levels, meter),
                &is_goal,
            )?;
            goal.map(|id| levels.path(id)).transpose().map_err(Error::widen)
        })
    }

    /// [`Search::bfs_all`] on all cores.
    ///
    /// # Errors
    ///
    /// As for that method.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let fires = search.parallel().bfs_all([0, 9], |&n, out| out.extend([n - 1, n + 1]), Some(2))?;
    /// assert_eq!((fires.cost_to(&7), fires.cost_to(&5)), (Some(2), None));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn bfs_all<R: Outcome>(
        self,
        sources: impl Sources<S>,
        neighbors: impl Fn(&S, &mut Steps<'_, S, L>) -> R + Sync,
        limit: Option<usize>,
    ) -> Result<&'a Reached<S, usize, L, I>, Error<R::Error>> {
        let search = self.0.start(Kind::AllBySteps, |reached| reached.start_levels(sources))?;
        search.run(|memory, meter| {
            let (levels, store) = memory.reached.breadth_first();
            let mut blocks = Blocks::new(store, meter, &neighbors, &|_: &S| false);
            levels.run_to_depth(meter, |levels, meter| blocks.expand(levels, meter), limit)
        })?;
        Ok(search.reached())
    }
}

impl<S, C, L, I> fmt::Debug for ParallelSearch<'_, S, C, L, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParallelSearch").field(&self.0).finish()
    }
}
