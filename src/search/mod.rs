mod lazy;
mod lookups;
mod memory;
mod query;

pub(crate) use lazy::Lazy;
pub(crate) use query::{Parts, Query};

use core::fmt;
use core::hash::BuildHasher;

use crate::budget::{Budget, Stats};
use crate::engine::store::{Dense, DenseIndex, Hashed};

/// Memory and settings that are kept between searches.
///
/// Every function of this crate is also a method here. Use a `Search` for many queries with no
/// allocation, for many sources, for a [`Budget`], for a [dense store](Self::dense) or a
/// [hasher](Self::with_hasher) of your own, and to go on with a query that has stopped.
///
/// Dijkstra, A* and BFS take a list of sources here: `[(start, cost)]`, or `[start]` for BFS. The
/// other methods take the arguments of their function.
///
/// `S` is the state, `C` the cost (`usize` for BFS), `L` the label and `I` the [`Store`].
///
/// ```
/// use bestfirst::{Budget, Edges, Error, Resource, Search};
///
/// let street = |&house: &i32, out: &mut Edges<_, _>| out.extend([(house - 1, 1), (house + 1, 1)]);
/// let is_shop = |house: &i32| [-40, 25, 90].contains(house);
///
/// let mut search = Search::new();
/// search.set_budget(Budget::default().expansions(10));
///
/// // A fresh query, which this budget spreads over several calls.
/// let mut result = search.dijkstra([(0, 0)], street, is_shop);
/// while search.stats().ran_out == Some(Resource::Expansions) {
///     result = search.resume_dijkstra(street, is_shop);
/// }
/// assert_eq!(result?.unwrap().end(), &25);
/// assert_eq!(search.cost_to(&-7), Some(7));
///
/// // The next nearest shop.
/// search.set_budget(Budget::default());
/// assert_eq!(search.resume_dijkstra(street, is_shop)?.unwrap().end(), &-40);
/// # Ok::<(), Error>(())
/// ```
///
/// # Fresh and resumed queries
///
/// A fresh query resets the memory, at the cost of what the last one touched; its `None` means no
/// path. A `resume_` method goes on with the last query, where its budget ran out or past its last
/// goal; its `None` means no *further* goal. Give it the same graph and heuristic as before. A query
/// that is cut into slices finds the same path as an uncut one.
///
/// After [`Error::BudgetExhausted`], [`Error::Neighbors`] and [`Error::CostOverflow`], resuming
/// tries again; past [`Budget::states`] that helps only once the limit is raised. After any other
/// error, or a panic in a closure, it is [`Error::CannotResume`] and the look-ups show nothing. A
/// fresh query always works.
///
/// # Look-ups
///
/// [`cost_to`](Self::cost_to), [`path_to`](Self::path_to), [`settled`](Self::settled) and
/// [`partial_path`](Self::partial_path) show the states that the last query has settled: those
/// whose cost is final. After A* with an inconsistent heuristic each is a true path, but only the
/// one that was returned is sure to be the best. They show nothing after a bidirectional search,
/// `k_shortest_paths`, `all_shortest_paths`, `pareto_front` or `idastar`.
#[derive(Clone)]
pub struct Search<S, C, L = (), I = Hashed> {
    parts: Parts<S, C, L, I>,
    /// The kind of query that can go on. It is `None` during a call, so that a panic leaves it so.
    paused: Option<Query>,
}

impl<S, C, L> Search<S, C, L> {
    /// A search that hashes its states. It allocates nothing until its first query.
    #[must_use]
    pub fn new() -> Self {
        Self::with_store(Hashed::default())
    }
}

impl<S, C, L, H: BuildHasher> Search<S, C, L, Hashed<H>> {
    /// A search with a hasher of your own: a keyed one, for states from untrusted input.
    ///
    /// ```
    /// let mut search = bestfirst::Search::with_hasher(std::hash::RandomState::new());
    /// let path = search.bfs([1u32], |&n, out| out.push(n * 2), |&n| n == 8)?;
    /// assert_eq!(path.unwrap().cost(), 3);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[must_use]
    pub fn with_hasher(hasher: H) -> Self {
        Self::with_store(Hashed(hasher))
    }
}

impl<S, C, L, X: DenseIndex<S>> Search<S, C, L, Dense<X>> {
    /// A search for states that `indexer` numbers from 0 to below `len`. It is the fastest kind.
    ///
    /// Write the type of the closure's argument, as below: the state type is not known yet. Without
    /// it the compiler finds "no method named `dijkstra`".
    ///
    /// A number out of range is [`Error::IndexOutOfRange`]. One that two states share is
    /// [`Error::IndexCollision`] in debug builds; release builds take the two for one state.
    ///
    /// ```
    /// let mut search = bestfirst::Search::dense(8 * 8, |&(x, y): &(usize, usize)| y * 8 + x);
    /// let path = search.bfs(
    ///     [(0, 0)],
    ///     |&(x, y), out| out.extend([((x + 1) % 8, y), (x, (y + 1) % 8)]),
    ///     |&cell| cell == (7, 7),
    /// )?;
    /// assert_eq!(path.unwrap().cost(), 14);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[must_use]
    pub fn dense(len: usize, indexer: X) -> Self {
        Self::with_store(Dense::new(len, indexer))
    }
}

impl<S, C, L, H: BuildHasher + Default> Default for Search<S, C, L, Hashed<H>> {
    fn default() -> Self {
        Self::with_hasher(H::default())
    }
}

impl<S, C, L, I> Search<S, C, L, I> {
    fn with_store(store: I) -> Self {
        Self { parts: Parts::new(store), paused: None }
    }

    /// Sets the limits for each later call. See [`Budget`] for an example.
    pub fn set_budget(&mut self, budget: Budget) {
        self.parts.meter.budget = budget;
    }

    /// What the last query has done so far. See [`Stats`] for an example.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.parts.meter.stats
    }
}

impl<S, C, L, I> fmt::Debug for Search<S, C, L, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("budget", &self.parts.meter.budget)
            .field("stats", &self.parts.meter.stats)
            .finish_non_exhaustive()
    }
}
