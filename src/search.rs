use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::BuildHasher;

use crate::budget::{Budget, Stats};
use crate::engine::Id;
use crate::engine::best_first::Frontier;
use crate::engine::breadth_first::{Batch, Cursor};
use crate::engine::meter::Meter;
use crate::engine::store::{Dense, DenseIndex, Hashed, Store};
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::path::Path;
use crate::reached::Reached;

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
/// use bestfirst::{Budget, Edges, Error, Search};
///
/// let street = |&house: &i32, out: &mut Edges<_, _>| out.extend([(house - 1, 1), (house + 1, 1)]);
/// let is_shop = |house: &i32| [-40, 25, 90].contains(house);
///
/// let mut search = Search::new();
/// search.set_budget(Budget::default().expansions(10));
///
/// // A fresh query, which this budget spreads over several calls.
/// let mut result = search.dijkstra([(0, 0)], street, is_shop);
/// while result == Err(Error::BudgetExhausted) {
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
    pub(crate) reached: Reached<S, C, L, I>,
    pub(crate) frontier: Frontier<S, C>,
    pub(crate) cursor: Cursor,
    /// The goal's side of a bidirectional Dijkstra. Its labels carry each edge's cost.
    pub(crate) backward: (Tree<S, C, (C, L)>, Frontier<S, C>),
    /// The two sides of a bidirectional BFS.
    pub(crate) sides: [Tree<S, (), L>; 2],
    pub(crate) edges: Vec<(S, C, L)>,
    pub(crate) steps: Batch<S, L>,
    pub(crate) meter: Meter,
    pub(crate) query: Query,
}

/// What the tree holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    /// Nothing that may be shown. Also set during a call, so that a panic leaves it.
    Void,
    Dijkstra,
    AStar,
    Bfs,
    /// Settled states, of a query that cannot be resumed.
    Closed,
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
        Self {
            reached: Reached::new(store),
            frontier: Frontier::new(),
            cursor: Cursor::default(),
            backward: (Tree::new(), Frontier::new()),
            sides: [Tree::new(), Tree::new()],
            edges: Vec::new(),
            steps: Batch::new(),
            meter: Meter::default(),
            query: Query::Void,
        }
    }

    /// Sets the limits for each later call. See [`Budget`] for an example.
    pub fn set_budget(&mut self, budget: Budget) {
        self.meter.budget = budget;
    }

    /// What the last query has done so far. See [`Stats`] for an example.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.meter.stats
    }

    /// Gives up the last query, and starts the clock for the first call of the next.
    pub(crate) fn begin(&mut self) {
        self.query = Query::Void;
        self.meter.start_query();
        self.meter.start_call();
    }

    /// Starts the clock for another call of the last query, which must be of this kind.
    pub(crate) fn go_on<E>(&mut self, query: Query) -> Result<(), Error<E>> {
        if self.query != query {
            return Err(Error::CannotResume);
        }
        self.query = Query::Void;
        self.meter.start_call();
        Ok(())
    }

    /// Ends a call, keeping the tree unless the error may have left it wrong.
    pub(crate) fn end<T, E>(
        &mut self,
        query: Query,
        result: Result<T, Error<E>>,
    ) -> Result<T, Error<E>> {
        self.meter.stats.stored = self.reached.tree.len();
        if result.as_ref().err().is_none_or(Error::is_resumable) {
            self.query = query;
        }
        result
    }

    fn is_settled(&self, id: Id) -> bool {
        // A breadth-first search finds each state first by a shortest path.
        self.query == Query::Bfs || self.reached.tree.node(id).is_settled()
    }

    fn find<Q: Eq + ?Sized>(&self, state: &Q) -> Option<Id>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        if self.query == Query::Void {
            return None;
        }
        self.reached.tree.find(&self.reached.store, state).filter(|&id| self.is_settled(id))
    }

    fn settled_ids(&self) -> impl Iterator<Item = Id>
    where
        S: Eq,
        I: Store<S>,
    {
        let tree = &self.reached.tree;
        let len = if self.query == Query::Void { 0 } else { tree.len() as Id };
        // A* leaves an outdated node behind for each state that it reopens.
        let is_newest =
            |id: Id| self.query != Query::AStar || self.find(&tree.node(id).state) == Some(id);
        (0..len).filter(move |&id| self.is_settled(id) && is_newest(id))
    }
}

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
        self.find(state).map(|id| self.reached.tree.node(id).cost.clone())
    }

    /// The path to `state`, if the last query has settled it. See [`cost_to`](Self::cost_to).
    #[must_use]
    pub fn path_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<Path<S, C, L>>
    where
        S: Borrow<Q> + Clone,
        L: Clone,
        I: Store<Q>,
    {
        self.find(state).map(|id| self.reached.tree.path(id))
    }

    /// The states that the last query has settled, with their costs, in order of discovery.
    /// [`dijkstra_all`](Self::dijkstra_all) gives them in order of cost.
    pub fn settled(&self) -> impl Iterator<Item = (&S, C)>
    where
        S: Eq,
        I: Store<S>,
    {
        let nodes = self.settled_ids().map(|id| self.reached.tree.node(id));
        nodes.map(|node| (&node.state, node.cost.clone()))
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
    pub fn partial_path<K: Ord>(&self, mut heuristic: impl FnMut(&S) -> K) -> Option<Path<S, C, L>>
    where
        S: Eq + Clone,
        C: Ord,
        L: Clone,
        I: Store<S>,
    {
        let tree = &self.reached.tree;
        let closest = self
            .settled_ids()
            .min_by_key(|&id| (heuristic(&tree.node(id).state), &tree.node(id).cost));
        closest.map(|id| tree.path(id))
    }
}

impl<S, C, L, I> fmt::Debug for Search<S, C, L, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("budget", &self.meter.budget)
            .field("stats", &self.meter.stats)
            .finish_non_exhaustive()
    }
}
