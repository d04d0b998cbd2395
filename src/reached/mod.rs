mod iter;
mod nodes;

pub use iter::ReachedIter;
pub(crate) use nodes::Shown;

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;

use crate::engine::Id;
use crate::engine::best_first::Side;
use crate::engine::breadth_first::Levels;
use crate::engine::store::{Hashed, Store};
use crate::path::Path;

/// Every state that can be reached, with its least cost and a path to it.
///
/// [`dijkstra_all`](crate::dijkstra_all), [`bfs_all`](crate::bfs_all) and
/// [`bellman_ford`](crate::bellman_ford) return one.
///
/// ```
/// let reached = bestfirst::dijkstra_all(0, |&n, out| out.extend([(n + 1, 2), (n + 3, 5)]), Some(5))?;
///
/// assert_eq!(reached.len(), 4);
/// assert_eq!(reached.iter().collect::<Vec<_>>(), [(&0, 0), (&1, 2), (&2, 4), (&3, 5)]);
/// assert_eq!(reached.cost_to(&3), Some(5));
/// assert_eq!(reached.path_to(&2).unwrap().states(), [0, 1, 2]);
/// assert_eq!(reached.parent(&3), Some(&0));
/// assert!(!reached.contains(&4)); // past the limit
/// for (state, cost) in &reached {
///     assert_eq!(reached.cost_to(state), Some(cost));
/// }
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone)]
pub struct Reached<S, C, L = (), I = Hashed> {
    store: I,
    side: Side<S, C, L>,
    levels: Levels<S, L>,
    /// The settled nodes of `side`, cheapest first, if they are [`Shown::InOrder`].
    order: Vec<Id>,
    shown: Shown<C>,
}

impl<S, C, L, I> Reached<S, C, L, I> {
    /// The number of states, the sources among them.
    #[must_use]
    pub fn len(&self) -> usize {
        if matches!(self.shown, Shown::InOrder) { self.order.len() } else { self.node_count() }
    }

    /// Whether no source was within the limit.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether `state` was reached.
    #[must_use]
    pub fn contains<Q: Eq + ?Sized>(&self, state: &Q) -> bool
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        self.find(state).is_some()
    }

    /// The state before `state` on the path to it. `None` for a source, or if it was not reached.
    #[must_use]
    pub fn parent<Q: Eq + ?Sized>(&self, state: &Q) -> Option<&S>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        self.parent_of(self.find(state)?)
    }
}

impl<S, C: Ord + Clone, L, I> Reached<S, C, L, I> {
    /// The states with their costs, cheapest first.
    ///
    /// Bellman-Ford does not find them in that order, so after it each call sorts them.
    pub fn iter(&self) -> ReachedIter<'_, S, C, L, I> {
        ReachedIter::new(self)
    }
}

impl<S, C: Clone, L, I> Reached<S, C, L, I> {
    /// The least cost to `state`, or `None` if it was not reached.
    #[must_use]
    pub fn cost_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<C>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        self.find(state).map(|id| self.cost(id))
    }

    /// A cheapest path to `state`, or `None` if it was not reached.
    #[must_use]
    pub fn path_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<Path<S, C, L>>
    where
        S: Borrow<Q> + Clone,
        L: Clone,
        I: Store<Q>,
    {
        self.find(state).map(|id| self.path(id))
    }
}

impl<S, C, L, I> fmt::Debug for Reached<S, C, L, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reached").field("len", &self.len()).finish_non_exhaustive()
    }
}
