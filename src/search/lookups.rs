//! What a `Search` shows of its last query.

use core::borrow::Borrow;

use super::Search;
use crate::engine::store::Store;
use crate::path::Path;

impl<S, C: Clone, L, I> Search<S, C, L, I> {
    /// The cost to `state`, if the last query has settled it.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// search.bfs([String::new()], |word, out| out.push(format!("{word}a")), |word| word == "aaa")?;
    /// assert_eq!(search.cost_to("aa"), Some(2));
    /// assert_eq!(search.path_to("a").unwrap().states(), ["", "a"]);
    /// assert_eq!(search.cost_to("aaaa"), None);
    /// assert_eq!(search.settled().count(), 4);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[must_use]
    pub fn cost_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<C>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        self.reached().cost_to(state)
    }

    /// The path to `state`, if the last query has settled it. See [`cost_to`](Self::cost_to).
    #[must_use]
    pub fn path_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<Path<S, C, L>>
    where
        S: Borrow<Q> + Clone,
        L: Clone,
        I: Store<Q>,
    {
        self.reached().path_to(state)
    }

    /// The state before `state` on the path to it, if the last query has settled it. `None` for a
    /// source too. See [`frontier`](Self::frontier) for an example.
    #[must_use]
    pub fn parent<Q: Eq + ?Sized>(&self, state: &Q) -> Option<&S>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        self.reached().parent(state)
    }

    /// The states that the last query has found and is yet to settle, in order of discovery, each
    /// with the cost of the best route so far. With [`settled`](Self::settled) and
    /// [`parent`](Self::parent), it is enough to draw a search as it runs.
    ///
    /// A breadth-first search settles a state when it finds it, and shows those yet to be expanded.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// search.dijkstra([(1, 0)], |&n, out| out.extend([(n + 1, 1), (n * 10, 5)]), |&n| n == 3)?;
    /// assert_eq!(search.frontier().collect::<Vec<_>>(), [(&10, 5), (&20, 6)]);
    /// assert_eq!((search.parent(&3), search.parent(&1)), (Some(&2), None));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn frontier(&self) -> impl Iterator<Item = (&S, C)> {
        self.reached().frontier()
    }

    /// The states that the last query has settled, with their costs, in order of discovery.
    /// [`dijkstra_all`](Self::dijkstra_all) gives them in order of cost.
    pub fn settled(&self) -> impl Iterator<Item = (&S, C)>
    where
        S: Eq,
        I: Store<S>,
    {
        self.reached().settled()
    }

    /// The path to the settled state that `heuristic` puts closest to the goal; of several, the
    /// cheapest. It is where to head when the budget has run out, or the goal is out of reach.
    ///
    /// That state may lie in a dead end, so a unit that starts afresh in every frame can stick there.
    /// Resume the query until it ends, and start again only when the map changes.
    ///
    /// It calls `heuristic` once for each settled state. `None` if there is none.
    ///
    /// ```
    /// use bestfirst::{Budget, Error, Search};
    ///
    /// let to_go = |&n: &i32| n.abs_diff(100);
    /// let mut search = Search::new();
    /// search.set_budget(Budget::default().expansions(5));
    /// let result = search.astar([(0, 0)], |&n, out| out.extend([(n - 1, 1), (n + 1, 1)]), to_go, |&n| n == 100);
    /// assert_eq!(result, Err(Error::BudgetExhausted));
    /// assert_eq!(search.partial_path(to_go).unwrap().states(), [0, 1, 2, 3, 4, 5]);
    /// ```
    #[must_use]
    pub fn partial_path<K: Ord>(&self, heuristic: impl FnMut(&S) -> K) -> Option<Path<S, C, L>>
    where
        S: Eq + Clone,
        C: Ord,
        L: Clone,
        I: Store<S>,
    {
        self.reached().path_to_closest(heuristic)
    }
}
