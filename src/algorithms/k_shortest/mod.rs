mod bounds;
mod yen;

use core::borrow::BorrowMut;
use core::iter::FusedIterator;

use self::yen::Yen;
use crate::cost::Cost;
use crate::edges::{Edges, Outcome};
use crate::engine::explored::Explored;
use crate::engine::store::Store;
use crate::error::Error;
use crate::path::Path;
use crate::search::Search;
use crate::state::State;

/// The loopless paths from `start` to a goal, cheapest first, found one at a time.
///
/// Take as many as you need. Parallel edges make different paths, and a path ends at the first goal
/// that it meets. The iterator is empty if no path exists, and ends after an error.
///
/// **On an endless graph it needs a [`Budget`](crate::Budget)**, through
/// [`Search::k_shortest_paths`]: a detour that never comes back can be followed for ever, even if
/// more paths exist.
///
/// Each path after the first takes one search for each step of the one before: at worst a whole
/// [`dijkstra`](crate::dijkstra), and mostly far less if the cost [adds exactly](Cost::ADDS_EXACTLY).
/// `neighbors` is called once for each state, unless it asks for
/// [`cost_so_far`](Edges::cost_so_far).
///
/// # Errors
///
/// As for [`dijkstra`](crate::dijkstra). Where an overflow can be skipped,
/// [`Error::CostOverflow`] comes after the last path that fits.
///
/// # Example
///
/// ```
/// let roads = [vec![(1, 1), (2, 4)], vec![(2, 1), (3, 6)], vec![(1, 1), (3, 2)], vec![]];
/// let routes = bestfirst::k_shortest_paths(0, |&town: &usize, out| out.extend(&roads[town]), |&town| town == 3);
///
/// let best: Vec<_> = routes.take(3).collect::<Result<_, _>>()?;
/// assert_eq!(best.iter().map(|path| path.cost()).collect::<Vec<_>>(), [4, 6, 7]);
/// assert_eq!(best[1].states(), [0, 2, 3]);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn k_shortest_paths<S: State, C: Cost, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    is_goal: impl FnMut(&S) -> bool,
) -> impl FusedIterator<Item = Result<Path<S, C, L>, Error<R::Error>>> {
    lazy_paths(Search::new(), start, neighbors, is_goal)
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Search<S, C, L, I> {
    /// [`k_shortest_paths`] with this search's settings. Each `next` has the whole budget, and one
    /// that runs out ends the list. The steps of the paths and candidates kept count as states.
    ///
    /// ```
    /// use bestfirst::{Budget, Error, Search};
    ///
    /// let mut search = Search::new();
    /// search.set_budget(Budget::default().expansions(1_000));
    /// let mut paths = search.k_shortest_paths(0, |&n, out| out.extend([(n - 1, 1), (n + 1, 1)]), |&n| n == 3);
    /// assert_eq!(paths.next().unwrap()?.cost(), 3);
    /// assert_eq!(paths.next(), Some(Err(Error::BudgetExhausted))); // the line is endless
    /// # Ok::<(), Error>(())
    /// ```
    pub fn k_shortest_paths<R: Outcome>(
        &mut self,
        start: S,
        neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> impl FusedIterator<Item = Result<Path<S, C, L>, Error<R::Error>>> {
        lazy_paths::<S, C, L, I, R>(self, start, neighbors, is_goal)
    }
}

fn lazy_paths<S: State, C: Cost, L: Clone, I: Store<S>, R: Outcome>(
    mut search: impl BorrowMut<Search<S, C, L, I>>,
    start: S,
    mut neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    mut is_goal: impl FnMut(&S) -> bool,
) -> impl FusedIterator<Item = Result<Path<S, C, L>, Error<R::Error>>> {
    search.borrow_mut().begin();
    // Taken out for each path and put back only with one, so an error or a panic ends the list.
    let mut ready = Some(Explored::new(&search.borrow_mut().reached.store, start).map(Yen::new));
    core::iter::from_fn(move || {
        let mut yen = match ready.take()? {
            Ok(yen) => yen,
            Err(error) => return Some(Err(error.widen())),
        };
        let Search { reached, meter, .. } = search.borrow_mut();
        meter.start_call();
        let next = yen.next_path(&reached.store, meter, &mut neighbors, &mut is_goal);
        meter.stats.stored = yen.stored();
        if let Ok(Some(_)) = next {
            ready = Some(Ok(yen));
        }
        next.transpose()
    })
    .fuse()
}
