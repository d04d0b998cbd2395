use crate::cost::Cost;
use crate::edges::{Edges, Outcome};
use crate::engine::best_first::{Backward, Closure, Driver, Forward, Meeting};
use crate::engine::store::Store;
use crate::error::Error;
use crate::path::Path;
use crate::search::{Memory, Search};
use crate::state::State;

/// The cheapest path from `start` to `goal`, searched from both ends.
///
/// `neighbors` writes the edges out of a state, and `predecessors` the edges into it, each with the
/// cost and label that it has going forward. In an undirected graph they are one closure. The
/// path's costs are added in path order; with floats it is the cheapest up to rounding.
/// Returns `Ok(None)` as soon as either side runs out, even if the other is endless.
///
/// It settles about half as many states as [`dijkstra`](crate::dijkstra) on a map, and far fewer in
/// a puzzle.
///
/// # Errors
///
/// As for [`dijkstra`](crate::dijkstra), and [`Error::NoCostSoFar`].
///
/// # Example
///
/// ```
/// let best = bestfirst::bidirectional_dijkstra(
///     1,
///     |&n, out| out.extend([(n + 1, 1), (n * 2, 3)]),
///     |&n, out| {
///         out.push(n - 1, 1);
///         if n % 2 == 0 { out.push(n / 2, 3) }
///     },
///     100,
/// )?;
/// assert_eq!(best.unwrap().cost(), 18);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn bidirectional_dijkstra<S: State, C: Cost, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    predecessors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    goal: S,
) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
    Search::new().bidirectional_dijkstra(start, neighbors, predecessors, goal)
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Search<S, C, L, I> {
    /// [`bidirectional_dijkstra`] with this search's memory and settings. It cannot be resumed.
    ///
    /// # Errors
    ///
    /// As for the function, and those of the budget and the store.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let path =
    ///     search.bidirectional_dijkstra(0, |&n, out| out.push(n + 1, 2), |&n, out| out.push(n - 1, 2), 5)?;
    /// assert_eq!(path.unwrap().cost(), 10);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn bidirectional_dijkstra<R: Outcome>(
        &mut self,
        start: S,
        mut neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        mut predecessors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        goal: S,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        self.run_once(|Memory { reached, backward, .. }, meter| {
            let expander = Closure(|state: &S, out: &mut Edges<'_, S, C, L>| {
                out.on_any_route(|out| neighbors(state, out), |_, label| label)
            });
            let mut forward = reached.best_first(Forward, expander);

            let expander = Closure(|state: &S, out: &mut Edges<'_, S, C, (C, L)>| {
                out.on_any_route(
                    |out| predecessors(state, out),
                    |cost, label| (cost.clone(), label),
                )
            });
            let mut backward =
                Driver { side: backward, store: forward.store, guide: Backward, expander };

            forward.start([(start, C::identity())])?;
            backward.start([(goal, C::identity())])?;
            Meeting::new().run(&mut forward, &mut backward, meter)
        })
    }
}
