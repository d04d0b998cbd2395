use alloc::vec::Vec;

use crate::cost::{Cost, check_edge, check_skippable, estimated_total};
use crate::edges::{Edges, Outcome, list_edges};
use crate::engine::Id;
use crate::engine::memory::try_push;
use crate::engine::store::Store;
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::path::Path;
use crate::search::Search;
use crate::state::State;

/// The cheapest path from `start` to a goal, by iterative-deepening A*, in memory proportional to
/// the path.
///
/// It takes the arguments of [`astar`](crate::astar) and gives as good a path. It never returns to
/// a state on its current path, so it ends on every finite graph. Returns `Ok(None)` if no path
/// exists.
///
/// It forgets all other states, and so tries every loopless route within a rising bound. That suits
/// puzzles with a good heuristic and few distinct costs, and takes exponential time on maps.
///
/// # Errors
///
/// As for [`astar`](crate::astar).
///
/// # Example
///
/// Sort by swapping neighbors. A swap brings two numbers one place nearer home at best.
///
/// ```
/// let distance = |row: &[usize; 5]| (0..5).map(|at| row[at].abs_diff(at)).sum::<usize>() / 2;
/// let best = bestfirst::idastar(
///     [4, 2, 0, 3, 1],
///     |row, out| for at in 0..4 {
///         let mut next = *row;
///         next.swap(at, at + 1);
///         out.push(next, 1);
///     },
///     distance,
///     |row| row.is_sorted(),
/// )?;
/// assert_eq!(best.unwrap().cost(), 7);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn idastar<S: State, C: Cost, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
    Search::new().idastar(start, neighbors, heuristic, is_goal)
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Search<S, C, L, I> {
    /// [`idastar`] with this search's memory and settings. It cannot be resumed.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let path = search.idastar(0, |&n, out| out.push(n + 1, 1), |&n| 5 - n, |&n| n == 5)?;
    /// assert_eq!((path.unwrap().cost(), search.stats().expanded), (5, 5));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn idastar<R: Outcome>(
        &mut self,
        start: S,
        mut neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        mut heuristic: impl FnMut(&S) -> C,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        self.begin();
        let Self { reached, meter, edges, .. } = self;
        let bound = estimated_total(&C::identity(), heuristic(&start)).map_err(Error::widen)?;
        reached.tree.restart(&reached.store, start, C::identity()).map_err(Error::widen)?;
        let mut dive = Dive {
            path: &mut reached.tree,
            store: &reached.store,
            waiting: Vec::new(),
            bound,
            next_bound: None,
            overflowed: false,
        };
        loop {
            let tip = dive.tip();
            let node = dive.path.node(tip);
            meter.stats.stored = dive.path.len() + dive.waiting.len();
            if is_goal(&node.state) {
                return Ok(Some(dive.path.path(tip)));
            }
            meter.charge(meter.stats.stored).map_err(Error::widen)?;
            list_edges(&mut neighbors, &node.state, &node.cost, edges)?;
            meter.count_edges(edges.len());
            dive.sift(edges, &mut heuristic).map_err(Error::widen)?;
            if !dive.advance().map_err(Error::widen)? {
                return if dive.overflowed { Err(Error::CostOverflow) } else { Ok(None) };
            }
        }
    }
}

/// A depth-first search within a bound.
struct Dive<'a, S, C, L, I> {
    /// The current path; a node's id is its depth.
    path: &'a mut Tree<S, C, L>,
    store: &'a I,
    /// Children within the bound that are yet to be tried, each with its parent's depth.
    waiting: Vec<((S, C, L), Id)>,
    bound: C,
    /// The least estimate that was over the bound.
    next_bound: Option<C>,
    overflowed: bool,
}

impl<S: State, C: Cost, L, I: Store<S>> Dive<'_, S, C, L, I> {
    #[inline(always)]
    fn tip(&self) -> Id {
        self.path.len() as Id - 1
    }

    #[inline(always)]
    fn is_on_path(&self, state: &S) -> Result<bool, Error> {
        Ok(self.path.locate(self.store, state)?.1.is_some())
    }

    /// Keeps the tip's children that are within the bound, to be tried in the closure's order.
    #[inline(always)]
    fn sift(
        &mut self,
        edges: &mut Vec<(S, C, L)>,
        heuristic: &mut impl FnMut(&S) -> C,
    ) -> Result<(), Error> {
        let tip = self.tip();
        let node = self.path.node(tip);
        let came_from = node.parent().map(|parent| &self.path.node(parent).state);
        while let Some((state, edge, label)) = edges.pop() {
            check_edge(&edge)?;
            if came_from == Some(&state) {
                continue;
            }
            let Some(cost) = node.cost.checked_plus(&edge) else {
                check_skippable::<C>()?;
                self.overflowed |= !self.is_on_path(&state)?;
                continue;
            };
            let total = estimated_total(&cost, heuristic(&state))?;
            if total <= self.bound {
                try_push(&mut self.waiting, ((state, cost, label), tip))?;
            } else if self.next_bound.as_ref().is_none_or(|least| total < *least)
                && !self.is_on_path(&state)?
            {
                self.next_bound = Some(total);
            }
        }
        Ok(())
    }

    /// Moves to the next waiting child, or back to the start with a higher bound. False if every
    /// route has been tried.
    #[inline(always)]
    fn advance(&mut self) -> Result<bool, Error> {
        while let Some((child, parent)) = self.waiting.pop() {
            self.retreat_to(parent)?;
            if let (slot, None) = self.path.locate(self.store, &child.0)? {
                self.path.add(self.store, slot, child, parent)?;
                return Ok(true);
            }
        }
        self.retreat_to(0)?;
        Ok(self.next_bound.take().map(|bound| self.bound = bound).is_some())
    }

    #[inline(always)]
    fn retreat_to(&mut self, depth: Id) -> Result<(), Error> {
        while self.tip() > depth {
            let (slot, _) = self.path.locate(self.store, &self.path.node(self.tip()).state)?;
            self.path.pop(slot);
        }
        Ok(())
    }
}
