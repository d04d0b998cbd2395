use alloc::borrow::Cow;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;

use crate::engine::Id;
use crate::engine::store::{Hashed, Store};
use crate::engine::tree::Tree;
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
/// assert_eq!(reached.cost_to(&4), None); // past the limit
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone)]
pub struct Reached<S, C, L = (), I = Hashed> {
    pub(crate) store: I,
    pub(crate) tree: Tree<S, C, L>,
    /// The settled nodes, cheapest first.
    pub(crate) order: Vec<Id>,
    /// If not, all nodes are settled, and `order` is stale.
    pub(crate) is_ordered: bool,
}

impl<S, C, L, I> Reached<S, C, L, I> {
    pub(crate) fn new(store: I) -> Self {
        Self { store, tree: Tree::new(), order: Vec::new(), is_ordered: true }
    }

    /// The number of states, the sources among them.
    #[must_use]
    pub fn len(&self) -> usize {
        if self.is_ordered { self.order.len() } else { self.tree.len() }
    }

    /// Whether no source was within the limit.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn find<Q: Eq + ?Sized>(&self, state: &Q) -> Option<Id>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        self.tree.find(&self.store, state).filter(|&id| self.tree.node(id).is_settled())
    }
}

impl<S, C: Ord + Clone, L, I> Reached<S, C, L, I> {
    /// The states with their costs, cheapest first.
    ///
    /// Bellman-Ford does not find them in that order, so after it each call sorts them.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&S, C)> + ExactSizeIterator + Clone {
        let order = if self.is_ordered { Cow::from(&self.order) } else { self.sorted().into() };
        let nodes = (0..order.len()).map(move |at| self.tree.node(order[at]));
        nodes.map(|node| (&node.state, node.cost.clone()))
    }

    fn sorted(&self) -> Vec<Id> {
        // The standard sort may panic on an order that contradicts itself; a heap does not.
        let costs = self.tree.nodes().iter().map(|node| &node.cost);
        let heap: BinaryHeap<(&C, Id)> = costs.zip(0..).collect();
        heap.into_sorted_vec().into_iter().map(|(_, id)| id).collect()
    }

    /// The least cost to `state`, or `None` if it was not reached.
    #[must_use]
    pub fn cost_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<C>
    where
        S: Borrow<Q>,
        I: Store<Q>,
    {
        self.find(state).map(|id| self.tree.node(id).cost.clone())
    }

    /// A cheapest path to `state`, or `None` if it was not reached.
    #[must_use]
    pub fn path_to<Q: Eq + ?Sized>(&self, state: &Q) -> Option<Path<S, C, L>>
    where
        S: Borrow<Q> + Clone,
        L: Clone,
        I: Store<Q>,
    {
        self.find(state).map(|id| self.tree.path(id))
    }
}

impl<S, C, L, I> fmt::Debug for Reached<S, C, L, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reached").field("len", &self.len()).finish_non_exhaustive()
    }
}
