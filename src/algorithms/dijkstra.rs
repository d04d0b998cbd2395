use crate::cost::Cost;
use crate::edges::{Edges, Outcome};
use crate::engine::best_first::{Forward, find_path_once};
use crate::engine::store::Store;
use crate::error::Error;
use crate::path::Path;
use crate::search::{Kind, Search, Sources};
use crate::state::State;

/// The cheapest path from `start` to a goal, by Dijkstra's algorithm.
///
/// `neighbors` writes the edges out of a state to its second argument, and `is_goal` says where to
/// stop. States are met as the search goes, so the graph may be endless if it has a goal.
/// Returns `Ok(None)` if no path exists.
///
/// A start that is a goal is returned at once, before the closure could refuse it. Steps that cost
/// nothing are taken breadth first, so even endlessly many hide no goal.
///
/// Takes O(m log n) at worst, and near O(m) with a built-in cost, for the n states and m edges that
/// are cheaper than the goal.
///
/// # Errors
///
/// [`Error::NegativeEdge`] or [`Error::InvalidCost`] for an edge that it examines,
/// [`Error::CostOverflow`] if the answer may not fit the cost type, and [`Error::Neighbors`].
///
/// # Example
///
/// Measure 4 litres with jugs of 3 and 5, drawing as little water as possible and then making as
/// few moves as possible.
///
/// ```
/// let best = bestfirst::dijkstra(
///     (0, 0),
///     |&(a, b): &(u32, u32), out| {
///         out.extend([((3, b), (3 - a, 1)), ((a, 5), (5 - b, 1))]); // fill one
///         out.extend([((0, b), (0, 1)), ((a, 0), (0, 1))]); // empty one
///         let (left, right) = (b.min(3 - a), a.min(5 - b));
///         out.extend([((a + left, b - left), (0, 1)), ((a - right, b + right), (0, 1))]); // pour
///     },
///     |&(_, b)| b == 4,
/// )?;
/// assert_eq!(best.unwrap().cost(), (9, 8));
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn dijkstra<S: State, C: Cost, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
    find_path_once(start, Forward, neighbors, is_goal)
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Search<S, C, L, I> {
    /// A fresh [`dijkstra`] query from any number of sources, each with a starting cost.
    ///
    /// # Errors
    ///
    /// As for the function, and those of the budget and the store.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let depots = [(0, 0), (8, 5)]; // the second needs 5 minutes to load
    /// let path = search.dijkstra(depots, |&n, out| out.push(n + 1, 1), |&n| n == 10)?.unwrap();
    /// assert_eq!((path.start(), path.cost()), (&8, 7));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn dijkstra<R: Outcome>(
        &mut self,
        sources: impl Sources<(S, C)>,
        neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        self.start(Kind::Dijkstra, |reached| reached.start(sources, Forward))?
            .find_path(Forward, neighbors, is_goal)
    }

    /// Goes on with a [`dijkstra`](Self::dijkstra) query, to the next goal. See [`Search`] for the
    /// rules and an example.
    ///
    /// # Errors
    ///
    /// As for the query, and [`Error::CannotResume`].
    pub fn resume_dijkstra<R: Outcome>(
        &mut self,
        neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        self.resume(Kind::Dijkstra)?.find_path(Forward, neighbors, is_goal)
    }
}
