//! Calling a `neighbors` closure outside a search, or inside another closure.

use alloc::vec::Vec;

use super::calling::{list_edges, list_steps};
use super::outcome::Outcome;
use super::writers::{Edges, Sink, Steps, Written};
use crate::cost::Cost;
use crate::error::Error;

impl<S, C, L> Edges<'_, S, C, L> {
    /// The edges that a closure writes for `state`, as `(state, cost, label)`: for testing it. The
    /// cost so far is zero, and the edges are not checked.
    ///
    /// # Errors
    ///
    /// [`Error::Neighbors`] if the closure fails.
    ///
    /// ```
    /// use bestfirst::Edges;
    ///
    /// let neighbors = |&n: &u32, out: &mut Edges<_, _>| out.extend([(n + 1, 1), (n * 2, 3)]);
    /// assert_eq!(Edges::list(&5, neighbors)?, [(6, 1, ()), (10, 3, ())]);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn list<R: Outcome>(
        state: &S,
        mut neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    ) -> Result<Vec<(S, C, L)>, Error<R::Error>>
    where
        C: Cost,
    {
        let mut edges = Vec::new();
        list_edges(&mut neighbors, state, &C::identity(), &mut edges).map(|_| edges)
    }

    /// Lets `write` write edges, and keeps what `change` makes of each. That wraps a closure, to
    /// drop or reprice some of its edges. Returns what `write` does. To change their types, see
    /// [`adapt`](Self::adapt).
    ///
    /// ```
    /// let graph = bestfirst::spaces::Graph::from_edges(3, [(0, 2, 1), (0, 1, 2), (1, 2, 2)])?;
    /// let roads = graph.neighbors();
    ///
    /// // Edge 0 is closed, and snow doubles the time of the rest.
    /// let in_winter = bestfirst::dijkstra(
    ///     0,
    ///     |town, out| out.filter_map(|out| roads(town, out), |to, time, edge| (edge != 0).then_some((to, 2 * time, edge))),
    ///     |&town| town == 2,
    /// )?;
    /// assert_eq!(in_winter.unwrap().cost(), 8);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[inline]
    pub fn filter_map<R>(
        &mut self,
        write: impl FnOnce(&mut Edges<'_, S, C, L>) -> R,
        mut change: impl FnMut(S, C, L) -> Option<(S, C, L)>,
    ) -> R {
        let cost_so_far = self.cost_so_far;
        let mut sink = Forwarding(|state: S, cost: C, label: L| {
            if let Some((state, cost, label)) = change(state, cost, label) {
                self.push_labeled(state, cost, label);
            }
        });
        let mut inner = Edges::new(&mut sink, cost_so_far);
        let outcome = write(&mut inner);
        let Edges { asked_for_cost, refusal, .. } = inner;
        *self.asked_for_cost.get_mut() |= asked_for_cost.get();
        self.refusal = self.refusal.or(refusal);
        outcome
    }

    /// Lets `write` write edges over other states, costs or labels, and keeps what `change` makes of
    /// each. That wraps the closure of one problem into that of a larger one. Returns what `write` does.
    ///
    /// The inner edges have no cost so far: to ask for it fails the search with
    /// [`Error::NoCostSoFar`]. Where the types stay the same, [`filter_map`](Self::filter_map) passes
    /// it on.
    ///
    /// ```
    /// use bestfirst::Edges;
    ///
    /// fn roads(&town: &u32, out: &mut Edges<'_, u32, u32>) {
    ///     out.extend([(town + 1, 2), (town + 2, 3)]);
    /// }
    ///
    /// // The same roads, for a state that also counts the legs of the trip.
    /// let path = bestfirst::dijkstra(
    ///     (0, 0),
    ///     |&(town, legs), out| out.adapt(|out| roads(&town, out), |to, cost, ()| Some(((to, legs + 1), cost, ()))),
    ///     |&state| state == (4, 3),
    /// )?;
    /// assert_eq!(path.unwrap().cost(), 2 + 2 + 3);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[inline]
    pub fn adapt<T, D: Cost, M, R>(
        &mut self,
        write: impl FnOnce(&mut Edges<'_, T, D, M>) -> R,
        mut change: impl FnMut(T, D, M) -> Option<(S, C, L)>,
    ) -> R {
        let mut sink = Forwarding(|state: T, cost: D, label: M| {
            self.extend(change(state, cost, label));
        });
        let no_cost = D::identity();
        let mut inner = Edges::new(&mut sink, &no_cost);
        let outcome = write(&mut inner);
        let refusal = inner.finish().and_then(Written::require_any_route).err();
        self.refusal = self.refusal.or(refusal);
        outcome
    }

    /// Lets `write` write edges for a search in which the cost so far has no meaning. `label_of`
    /// makes what that search keeps of each.
    #[inline(always)]
    pub(crate) fn on_any_route<M, R>(
        &mut self,
        write: impl FnOnce(&mut Edges<'_, S, C, M>) -> R,
        label_of: impl Fn(&C, M) -> L,
    ) -> R {
        let cost_so_far = self.cost_so_far;
        let mut sink = Forwarding(
            #[inline(always)]
            |state: S, cost: C, label: M| {
                let label = label_of(&cost, label);
                self.push_labeled(state, cost, label);
            },
        );
        let mut inner = Edges::new(&mut sink, cost_so_far);
        let outcome = write(&mut inner);
        self.refusal = inner.finish().and_then(Written::require_any_route).err();
        outcome
    }
}

impl<S, L> Steps<'_, S, L> {
    /// The steps that a closure writes for `state`, as `(state, label)`: for testing it.
    ///
    /// # Errors
    ///
    /// [`Error::Neighbors`] if the closure fails.
    ///
    /// ```
    /// let steps = bestfirst::Steps::list(&5, |&n, out| out.extend([n - 1, n + 1]))?;
    /// assert_eq!(steps, [(4, ()), (6, ())]);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn list<R: Outcome>(
        state: &S,
        mut neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    ) -> Result<Vec<(S, L)>, Error<R::Error>> {
        let mut steps = Vec::new();
        list_steps(&mut neighbors, state, &mut steps)?;
        let mut pairs = Vec::new();
        pairs.try_reserve_exact(steps.len()).map_err(|_| Error::OutOfMemory)?;
        pairs.extend(steps.into_iter().map(|(state, (), label)| (state, label)));
        Ok(pairs)
    }

    /// Lets `write` write steps, and keeps what `change` makes of each. That wraps a closure, to
    /// drop some of its steps. Returns what `write` does.
    ///
    /// ```
    /// let grid = bestfirst::spaces::Grid::from_fn(3, 3, |_| true)?;
    /// let (steps, guard) = (grid.steps(), (1, 1));
    /// let round_the_guard = bestfirst::bfs(
    ///     (0, 0),
    ///     |cell, out| out.filter_map(|out| steps(cell, out), |to, label| (to != guard).then_some((to, label))),
    ///     |&cell| cell == (2, 2),
    /// )?;
    /// assert_eq!(round_the_guard.unwrap().cost(), 3);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[inline]
    pub fn filter_map<R>(
        &mut self,
        write: impl FnOnce(&mut Steps<'_, S, L>) -> R,
        change: impl FnMut(S, L) -> Option<(S, L)>,
    ) -> R {
        self.adapt(write, change)
    }

    /// [`filter_map`](Self::filter_map) for steps over other states or labels. That wraps the closure
    /// of one problem into that of a larger one.
    ///
    /// ```
    /// // The state is a cell, and whether the key at (0, 2) has been fetched.
    /// let grid = bestfirst::spaces::Grid::from_fn(3, 3, |_| true)?;
    /// let steps = grid.steps();
    /// let errand = bestfirst::bfs(
    ///     ((0, 0), false),
    ///     |&(cell, has_key), out| out.adapt(|out| steps(&cell, out), |to, ()| Some(((to, has_key || to == (0, 2)), ()))),
    ///     |&state| state == ((2, 0), true),
    /// )?;
    /// assert_eq!(errand.unwrap().cost(), 4);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[inline]
    pub fn adapt<T, M, R>(
        &mut self,
        write: impl FnOnce(&mut Steps<'_, T, M>) -> R,
        mut change: impl FnMut(T, M) -> Option<(S, L)>,
    ) -> R {
        let mut sink = Forwarding(|state: T, (): (), label: M| {
            if let Some((state, label)) = change(state, label) {
                self.push_labeled(state, label);
            }
        });
        let mut inner = Steps::new(&mut sink);
        let outcome = write(&mut inner);
        let Steps { refusal, .. } = inner;
        self.refusal = self.refusal.or(refusal);
        outcome
    }
}

/// A sink that hands each edge to a function.
pub(crate) struct Forwarding<F>(pub(crate) F);

impl<S, C, L, F: FnMut(S, C, L)> Sink<S, C, L> for Forwarding<F> {
    #[inline(always)]
    fn take(&mut self, state: S, cost: C, label: L) {
        (self.0)(state, cost, label);
    }
}
