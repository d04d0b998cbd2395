//! The one way for an algorithm to get at the memory of a `Search`.

use super::Search;
use crate::cost::Cost;
use crate::edges::{Edges, Outcome};
use crate::engine::best_first::{Closure, Driver, Guide, Side};
use crate::engine::breadth_first::Levels;
use crate::engine::lookup::Lookup;
use crate::engine::meter::Meter;
use crate::engine::store::Store;
use crate::error::Error;
use crate::path::Path;
use crate::reached::{Reached, Shown};
use crate::state::State;

/// What a `Search` lends to a call.
#[derive(Clone)]
pub(crate) struct Parts<S, C, L, I> {
    /// The store, and the side that starts at the sources.
    pub(crate) reached: Reached<S, C, L, I>,
    pub(crate) lookup: Lookup<S, C, L>,
    /// The side that starts at the goal, in a bidirectional search.
    pub(crate) backward: Side<S, C, (C, L)>,
    pub(crate) backward_lookup: Lookup<S, C, L>,
    pub(crate) backward_levels: Levels<S, L>,
    pub(crate) meter: Meter,
}

/// The kind of a query. Only a query of the same kind can go on with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    Dijkstra,
    AStar,
    WeightedAStar,
    Bfs,
    AllByCost,
    AllBySteps,
    /// One that leaves the look-ups nothing, unless it shows something itself.
    Private,
}

impl<S, C, L, I> Parts<S, C, L, I> {
    pub(super) fn new(store: I) -> Self {
        Self {
            reached: Reached::new(store),
            lookup: Lookup::new(),
            backward: Side::new(),
            backward_lookup: Lookup::new(),
            backward_levels: Levels::new(),
            meter: Meter::default(),
        }
    }

    pub(super) fn release(&mut self) {
        self.reached.release();
        (self.lookup, self.backward_lookup) = (Lookup::new(), Lookup::new());
        (self.backward, self.backward_levels) = (Side::new(), Levels::new());
    }
}

impl<S: State, C: Cost, L, I: Store<S>> Parts<S, C, L, I> {
    /// Starts a best-first query from these states, at these costs.
    #[inline]
    pub(crate) fn start(
        &mut self,
        sources: impl IntoIterator<Item = (S, C)>,
        guide: impl Guide<S, C>,
    ) -> Result<(), Error> {
        let Driver { side, store, mut guide, .. } = self.reached.best_first(guide, ());
        side.start(store, &mut guide, sources)
    }
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Parts<S, C, L, I> {
    /// Drives the best-first step to the next goal.
    #[inline]
    pub(crate) fn find_goal<R: Outcome>(
        &mut self,
        guide: impl Guide<S, C>,
        neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        let mut driver =
            self.reached.best_first(guide, Closure { neighbors, lookup: &mut self.lookup });
        let goal = driver.run_to_goal(&mut self.meter, is_goal)?;
        goal.map(|id| driver.side.tree().path(id)).transpose().map_err(Error::widen)
    }
}

impl<S, C, L, I> Search<S, C, L, I> {
    /// Gives up the last query, and makes the first call of a new one.
    #[inline]
    pub(crate) fn query<T, E>(
        &mut self,
        kind: Query,
        call: impl FnOnce(&mut Parts<S, C, L, I>) -> Result<T, Error<E>>,
    ) -> Result<T, Error<E>> {
        self.forget_query();
        self.guard(kind, call)
    }

    /// Makes another call of the last query, which must be of this kind.
    #[inline]
    pub(crate) fn resume<T, E>(
        &mut self,
        kind: Query,
        call: impl FnOnce(&mut Parts<S, C, L, I>) -> Result<T, Error<E>>,
    ) -> Result<T, Error<E>> {
        if self.paused != Some(kind) {
            self.parts.meter.stats.ran_out = None;
            return Err(Error::CannotResume);
        }
        self.parts.meter.start_call();
        self.guard(kind, call)
    }

    /// A call that panics, or whose error may have left the tree wrong, leaves nothing to show or
    /// to resume.
    #[inline]
    fn guard<T, E>(
        &mut self,
        kind: Query,
        call: impl FnOnce(&mut Parts<S, C, L, I>) -> Result<T, Error<E>>,
    ) -> Result<T, Error<E>> {
        self.paused = None;
        self.parts.reached.hide();
        let result = call(&mut self.parts);
        if result.as_ref().err().is_none_or(Error::is_resumable) {
            self.paused = Some(kind);
            match kind {
                Query::Dijkstra | Query::AStar | Query::WeightedAStar => {
                    self.parts.reached.show(Shown::Settled)
                }
                Query::Bfs | Query::AllBySteps => self.parts.reached.show_levels(),
                Query::AllByCost => self.parts.reached.show(Shown::InOrder),
                Query::Private => {}
            }
        }
        result
    }

    pub(crate) fn forget_query(&mut self) {
        self.paused = None;
        self.parts.reached.hide();
        self.parts.lookup.clear();
        self.parts.backward_lookup.clear();
        self.parts.meter.start_query();
    }

    pub(crate) fn reached(&self) -> &Reached<S, C, L, I> {
        &self.parts.reached
    }

    pub(crate) fn into_reached(self) -> Reached<S, C, L, I> {
        self.parts.reached.without_queue()
    }
}
