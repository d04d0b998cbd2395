//! Searches as lazy iterators, one state at a time.

mod by_cost;
mod by_steps;
mod depth_first;
mod walk;

pub use by_cost::{AStarReach, DijkstraReach, astar_reach, dijkstra_reach};
pub use by_steps::{BfsReach, bfs_reach};
pub use depth_first::{DfsReach, dfs_reach};

use crate::engine::Id;
use crate::engine::tree::Tree;

/// A state that [`dijkstra_reach`], [`astar_reach`], [`bfs_reach`] or [`dfs_reach`] has come to.
///
/// ```
/// use bestfirst::types::Visit;
/// use bestfirst::dijkstra_reach;
///
/// let mut visits = dijkstra_reach(1, |&n, out| out.push_labeled(2 * n, 5, "double"));
/// let Visit { state, cost, parent, label, .. } = visits.nth(3).unwrap()?;
/// assert_eq!((state, cost, parent, label), (8, 15, Some(4), Some("double")));
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Visit<S, C, L = ()> {
    /// The state.
    pub state: S,
    /// The cost of the path to it; without costs, its number of steps.
    pub cost: C,
    /// The state before it on that path. A source has none.
    pub parent: Option<S>,
    /// The label of the step from the parent.
    pub label: Option<L>,
}

impl<S: Clone, C, L: Clone> Visit<S, C, L> {
    #[inline]
    fn of<D>(tree: &Tree<S, D, L>, id: Id, cost: C) -> Self {
        let parent = tree.parent(id).map(|parent| parent.state.clone());
        Self { state: tree.node(id).state.clone(), cost, parent, label: tree.label(id).cloned() }
    }
}

/// What all four iterators are besides `Iterator`.
macro_rules! fused_and_debug {
    ($name:ident<$($Parameter:ident),*>) => {
        impl<$($Parameter),*> core::iter::FusedIterator for $name<$($Parameter),*> where Self: Iterator {}

        impl<$($Parameter),*> core::fmt::Debug for $name<$($Parameter),*> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

use fused_and_debug;
