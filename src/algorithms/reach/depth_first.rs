use core::borrow::{Borrow, BorrowMut};

use super::walk::Walk;
use super::{Visit, fused_and_debug};
use crate::edges::{Outcome, Steps};
use crate::engine::store::{Hashed, Store};
use crate::error::Error;
use crate::path::Path;
use crate::search::{Kind, Lazy, Search, Sources};
use crate::state::State;

/// Every state that can be reached from `start`, depth first, found one at a time.
///
/// The order is that of a recursive search that tries each state's steps as the closure gives them,
/// but nothing recurses. A visit's cost is its depth in that search, and its path is **not** a
/// shortest one. On an endless graph it never comes back from the first endless branch.
///
/// Besides the states, it keeps four bytes for each step that it has yet to try.
///
/// # Errors
///
/// [`Error::Neighbors`] if the closure fails. The iterator ends after an error.
///
/// # Example
///
/// ```
/// let mut visits = bestfirst::dfs_reach(1, |&n, out| if n < 4 { out.extend([2 * n, 2 * n + 1]) });
/// let order: Vec<u32> = visits.by_ref().map(|visit| Ok(visit?.state)).collect::<Result<_, bestfirst::Error>>()?;
/// assert_eq!(order, [1, 2, 4, 5, 3, 6, 7]);
/// assert_eq!(visits.path_to(&6).unwrap().states(), [1, 3, 6]);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn dfs_reach<S: State, L: Clone, R: Outcome, N>(start: S, neighbors: N) -> DfsReach<S, L, N>
where
    N: FnMut(&S, &mut Steps<'_, S, L>) -> R,
{
    DfsReach::new(Search::new(), [start], neighbors)
}

impl<S: State, L: Clone, I: Store<S>> Search<S, usize, L, I> {
    /// [`dfs_reach`] from each of the sources in turn, unless an earlier one has led to it.
    ///
    /// # Errors
    ///
    /// As for the function, and those of the budget and the store. The iterator goes on after a
    /// call that ran out of time or expansions, and ends after any other error.
    ///
    /// ```
    /// let mut search = bestfirst::Search::dense(6, |&n: &usize| n);
    /// let visits = search.dfs_reach([0, 2, 1], |&n, out| out.push((n + 2) % 6));
    /// let order: Result<Vec<_>, _> = visits.map(|visit| visit.map(|visit| visit.state)).collect();
    /// assert_eq!(order, Ok(vec![0, 2, 4, 1, 3, 5]));
    /// ```
    pub fn dfs_reach<R: Outcome, N>(
        &mut self,
        sources: impl Sources<S>,
        neighbors: N,
    ) -> DfsReach<S, L, N, I, &mut Self>
    where
        N: FnMut(&S, &mut Steps<'_, S, L>) -> R,
    {
        DfsReach::new(self, sources, neighbors)
    }
}

/// The iterator that [`dfs_reach`] returns; its items are `Result<Visit<S, usize, L>, Error<E>>`.
///
/// `N` is the closure. `I` is the store and `M` the search, which are inferred.
#[derive(Clone)]
#[must_use = "it searches only as it is iterated"]
pub struct DfsReach<S, L, N, I = Hashed, M = Search<S, usize, L, I>> {
    lazy: Lazy<S, usize, L, I, M>,
    neighbors: N,
    walk: Walk<S, L>,
}

fused_and_debug!(DfsReach<S, L, N, I, M>);

impl<S: State, L: Clone, N, I: Store<S>, M: BorrowMut<Search<S, usize, L, I>>>
    DfsReach<S, L, N, I, M>
{
    fn new(search: M, sources: impl IntoIterator<Item = S>, neighbors: N) -> Self {
        let mut walk = Walk::new();
        let lazy =
            Lazy::start(search, Kind::Private, |reached| walk.start(reached.store(), sources));
        Self { lazy, neighbors, walk }
    }

    /// The path by which `state` was visited, if it has been. See [`dfs_reach`] for an example.
    #[must_use]
    pub fn path_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<Path<S, usize, L>>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        let (tree, store) = (self.walk.tree(), self.lazy.search().reached().store());
        let id = tree.find(store, state).filter(|&id| tree.node(id).is_settled())?;
        Some(tree.path_costing(id, tree.node(id).cost as usize))
    }
}

impl<S: State, L: Clone, R: Outcome, N, I: Store<S>, M> Iterator for DfsReach<S, L, N, I, M>
where
    N: FnMut(&S, &mut Steps<'_, S, L>) -> R,
    M: BorrowMut<Search<S, usize, L, I>>,
{
    type Item = Result<Visit<S, usize, L>, Error<R::Error>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { lazy, neighbors, walk } = self;
        lazy.next(|memory, meter| {
            let visited = walk.step(memory.reached.store(), meter, neighbors);
            meter.stats.stored = walk.stored();
            Ok(visited?.map(|id| Visit::of(walk.tree(), id, walk.tree().node(id).cost as usize)))
        })
    }
}
