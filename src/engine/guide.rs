//! What sets one best-first search apart from another: how costs join, and what comes next.

use crate::cost::{Cost, estimated_total};
use crate::error::Error;

pub(crate) trait Guide<S, C: Cost> {
    /// Whether a settled state's cost is final.
    const SETTLES_FOR_GOOD: bool = true;

    /// The cost of a route that is extended by one edge.
    #[inline(always)]
    fn extend(route: &C, edge: &C) -> Option<C> {
        route.checked_plus(edge)
    }

    /// The place in the queue of a state that was reached at `cost`.
    #[inline(always)]
    fn priority(&mut self, _state: &S, cost: &C) -> Result<C, Error> {
        Ok(cost.clone())
    }
}

/// Dijkstra's order.
#[derive(Clone, Copy)]
pub(crate) struct Forward;

impl<S, C: Cost> Guide<S, C> for Forward {}

/// Dijkstra's order from the goal, where each new edge comes first on its path.
pub(crate) struct Backward;

impl<S, C: Cost> Guide<S, C> for Backward {
    #[inline(always)]
    fn extend(route: &C, edge: &C) -> Option<C> {
        edge.checked_plus(route)
    }
}

/// The order of A*.
#[derive(Clone, Copy)]
pub(crate) struct Heuristic<H>(pub(crate) H);

impl<S, C: Cost, H: FnMut(&S) -> C> Guide<S, C> for Heuristic<H> {
    const SETTLES_FOR_GOOD: bool = false;

    #[inline(always)]
    fn priority(&mut self, state: &S, cost: &C) -> Result<C, Error> {
        estimated_total(cost, (self.0)(state))
    }
}
