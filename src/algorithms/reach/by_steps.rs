use core::borrow::{Borrow, BorrowMut};

use super::{Visit, fused_and_debug};
use crate::edges::{Outcome, Steps};
use crate::engine::store::{Hashed, Store};
use crate::error::Error;
use crate::path::Path;
use crate::search::{Kind, Lazy, Search, Sources};
use crate::state::State;

/// Every state that can be reached from `start`, the fewest steps first, found one at a time.
///
/// Only states that have been visited are expanded, so the graph may be endless. A [`Visit`] takes
/// constant time to make, and [`path_to`](BfsReach::path_to) gives a whole path.
///
/// # Errors
///
/// [`Error::Neighbors`] if the closure fails. The iterator ends after an error.
///
/// # Example
///
/// ```
/// let mut visits = bestfirst::bfs_reach(1, |&n, out| out.extend([2 * n, 3 * n]));
/// let sixth = visits.nth(5).unwrap()?;
/// assert_eq!((sixth.state, sixth.cost, sixth.parent), (9, 2, Some(3)));
/// assert_eq!(visits.path_to(&6).unwrap().states(), [1, 2, 6]);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn bfs_reach<S: State, L: Clone, R: Outcome, N>(start: S, neighbors: N) -> BfsReach<S, L, N>
where
    N: FnMut(&S, &mut Steps<'_, S, L>) -> R,
{
    BfsReach::new(Search::new(), [start], neighbors)
}

impl<S: State, L: Clone, I: Store<S>> Search<S, usize, L, I> {
    /// [`bfs_reach`] from any number of sources. Afterwards the look-ups show what it found, and
    /// [`resume_bfs`](Self::resume_bfs) goes on from there.
    ///
    /// # Errors
    ///
    /// As for the function, and those of the budget and the store. The iterator goes on after a
    /// call that ran out of time or expansions, and ends after any other error.
    ///
    /// ```
    /// let mut search = bestfirst::Search::dense(10, |&n: &usize| n);
    /// assert_eq!(search.bfs_reach([0, 5], |&n, out| out.push((n + 1) % 10)).count(), 10);
    /// assert_eq!(search.cost_to(&9), Some(4));
    /// ```
    pub fn bfs_reach<R: Outcome, N>(
        &mut self,
        sources: impl Sources<S>,
        neighbors: N,
    ) -> BfsReach<S, L, N, I, &mut Self>
    where
        N: FnMut(&S, &mut Steps<'_, S, L>) -> R,
    {
        BfsReach::new(self, sources, neighbors)
    }
}

/// The iterator that [`bfs_reach`] returns; its items are `Result<Visit<S, usize, L>, Error<E>>`.
///
/// `N` is the closure. `I` is the store and `M` the search, which are inferred.
#[derive(Clone)]
#[must_use = "it searches only as it is iterated"]
pub struct BfsReach<S, L, N, I = Hashed, M = Search<S, usize, L, I>> {
    lazy: Lazy<S, usize, L, I, M>,
    neighbors: N,
}

fused_and_debug!(BfsReach<S, L, N, I, M>);

impl<S: State, L: Clone, N, I: Store<S>, M: BorrowMut<Search<S, usize, L, I>>>
    BfsReach<S, L, N, I, M>
{
    fn new(search: M, sources: impl IntoIterator<Item = S>, neighbors: N) -> Self {
        let lazy = Lazy::start(search, Kind::Bfs, |reached| reached.start_levels(sources));
        Self { lazy, neighbors }
    }

    /// The path to `state`, if it has been visited or is about to be. See [`bfs_reach`] for an example.
    #[must_use]
    pub fn path_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<Path<S, usize, L>>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        self.lazy.search().path_to(state)
    }
}

impl<S: State, L: Clone, R: Outcome, N, I: Store<S>, M> Iterator for BfsReach<S, L, N, I, M>
where
    N: FnMut(&S, &mut Steps<'_, S, L>) -> R,
    M: BorrowMut<Search<S, usize, L, I>>,
{
    type Item = Result<Visit<S, usize, L>, Error<R::Error>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(reached) = self.lazy.answered()
            && let (levels, _) = reached.breadth_first()
            && let Some(id) = levels.test_new(levels.tree().len(), |_| true)
        {
            return Some(Ok(Visit::of(levels.tree(), id, levels.depth(id))));
        }
        self.lazy.next(|memory, meter| {
            let (levels, store) = memory.reached.breadth_first();
            let found = levels.run_to_goal(
                meter,
                #[inline(always)]
                |levels, meter| levels.expand_run(store, meter, &mut self.neighbors),
                |_| true,
            )?;
            Ok(found.map(|id| Visit::of(levels.tree(), id, levels.depth(id))))
        })
    }
}
