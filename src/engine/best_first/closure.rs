//! A user's closure as an expander.

use super::{Expander, Expansion, Guide};
use crate::cost::{Cost, check_edge};
use crate::edges::{Edges, Outcome};
use crate::engine::Id;
use crate::engine::lookup::{Lookup, Relax};
use crate::engine::sink::{Written, write_edges};
use crate::engine::store::Locate;
use crate::error::Error;

/// With more nodes than this waiting, their slots no longer stay in the cache.
const WIDE_FRONTIER: usize = 32_768;

pub(crate) struct Closure<'a, S, C, L, N> {
    pub(crate) neighbors: N,
    pub(crate) lookup: &'a mut Lookup<S, C, L>,
}

impl<S: Eq + Clone, C: Cost, L, N, R: Outcome> Expander<S, C, L> for Closure<'_, S, C, L, N>
where
    N: FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
{
    type Error = R::Error;

    #[inline(always)]
    fn expand<I: Locate<S>, G: Guide<S, C>>(
        &mut self,
        at: &mut Expansion<'_, S, C, L, I, G>,
    ) -> Result<(), Error<R::Error>> {
        self.relax_edges(at, |_, label| label).map(drop)
    }
}

/// A closure of a bidirectional search, where the cost so far has no meaning. `label_of` makes
/// what its side keeps of an edge.
pub(crate) struct TwoWayClosure<'a, S, C, L, N, F> {
    pub(crate) closure: Closure<'a, S, C, L, N>,
    pub(crate) label_of: F,
}

impl<S: Eq + Clone, C: Cost, L, M, N, R: Outcome, F> Expander<S, C, M>
    for TwoWayClosure<'_, S, C, L, N, F>
where
    N: FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    F: Fn(&C, L) -> M,
{
    type Error = R::Error;

    #[inline(always)]
    fn expand<I: Locate<S>, G: Guide<S, C>>(
        &mut self,
        at: &mut Expansion<'_, S, C, M, I, G>,
    ) -> Result<(), Error<R::Error>> {
        self.closure.relax_edges(at, &self.label_of)?.require_any_route()
    }
}

impl<S: Eq + Clone, C: Cost, L, N, R: Outcome> Closure<'_, S, C, L, N>
where
    N: FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
{
    #[inline(always)]
    fn relax_edges<M, I: Locate<S>, G: Guide<S, C>>(
        &mut self,
        at: &mut Expansion<'_, S, C, M, I, G>,
        label_of: impl Fn(&C, L) -> M,
    ) -> Result<Written, Error<R::Error>> {
        let (from, cost, is_wide) =
            (at.from, at.cost.clone(), at.side.queue.width() > WIDE_FRONTIER);
        let target = &mut Checked { at, label_of };
        let written = self.lookup.take_edges(target, from, is_wide, |state, sink| {
            write_edges(&mut self.neighbors, state, &cost, sink)
        });
        // What a closure wrote before it failed is relaxed too, so that a retry changes no order.
        self.lookup.flush(target).map_err(|(_, error)| error.widen())?;
        if G::CALLS_HEURISTIC {
            at.enqueue_deferred().map_err(Error::widen)?;
        }
        written.inspect(|written| at.edges = written.edges)
    }
}

/// Relaxes edges whose costs are yet to be checked.
struct Checked<'a, At, F> {
    at: &'a mut At,
    label_of: F,
}

impl<S: Eq, C: Cost, L, M, I: Locate<S>, G: Guide<S, C>, F: Fn(&C, L) -> M> Relax<S, C, L>
    for Checked<'_, Expansion<'_, S, C, M, I, G>, F>
{
    const MAY_LIST: bool = true;

    #[inline]
    fn state(&self, id: Id) -> &S {
        &self.at.tree().node(id).state
    }

    #[inline]
    fn key(&self, state: &S) -> u64 {
        self.at.store.key(state)
    }

    #[inline]
    fn prefetch_slot(&self, key: u64) {
        self.at.tree().prefetch_slot(self.at.store, key);
    }

    #[inline]
    fn prefetch_node(&self, key: u64) {
        self.at.tree().prefetch_node(self.at.store, key);
    }

    #[inline(always)]
    fn relax(&mut self, _: Id, key: u64, (state, cost, label): (S, C, L)) -> Result<(), Error> {
        check_edge(&cost)?;
        let label = (self.label_of)(&cost, label);
        self.at.relax_with(key, (state, &cost, label), G::CALLS_HEURISTIC).map(drop)
    }
}
