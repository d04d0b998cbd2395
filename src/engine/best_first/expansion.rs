//! Relaxing the edges of one settled node.

use super::{Guide, Side};
use crate::cost::Cost;
use crate::engine::Id;
use crate::engine::memory::try_push;
use crate::engine::store::Locate;
use crate::engine::tree::Tree;
use crate::error::Error;

/// An outdated node weighs as much as this many stale entries of the queue.
const WASTE_OF_A_NODE: usize = 4;

/// Writes the edges of one settled state: a user's closure, the rows of a graph, steps on a grid.
pub(crate) trait Expander<S, C: Cost, L> {
    /// The error of the user's closure, or `Infallible`.
    type Error;

    /// Calls [`Expansion::relax`] for each edge. If it fails, the next step calls it for the same
    /// state again.
    fn expand<I: Locate<S>, G: Guide<S, C>>(
        &mut self,
        at: &mut Expansion<'_, S, C, L, I, G>,
    ) -> Result<(), Error<Self::Error>>;

    /// How many states the query holds, for the budget, given how many its side does.
    #[inline]
    fn stored(&self, by_side: usize) -> usize {
        by_side
    }
}

/// What relaxing an edge did to the node at its end.
#[derive(Clone, Copy)]
pub(crate) enum Relaxed {
    Improved(Id),
    Kept(Id),
    Overflowed,
}

/// A settled node whose edges are being relaxed.
pub(crate) struct Expansion<'a, S, C, L, I, G> {
    pub(super) side: &'a mut Side<S, C, L>,
    pub(super) store: &'a I,
    pub(super) guide: &'a mut G,
    pub(super) from: Id,
    pub(super) cost: C,
    pub(super) edges: usize,
}

impl<S: Eq, C: Cost, L, I: Locate<S>, G: Guide<S, C>> Expansion<'_, S, C, L, I, G> {
    #[inline]
    pub(crate) fn id(&self) -> Id {
        self.from
    }

    #[inline]
    pub(crate) fn state(&self) -> &S {
        &self.tree().node(self.from).state
    }

    #[inline]
    pub(crate) fn cost(&self) -> &C {
        &self.cost
    }

    #[inline]
    pub(crate) fn tree(&self) -> &Tree<S, C, L> {
        &self.side.tree
    }

    /// Relaxes one edge, which must not be negative.
    #[inline(always)]
    pub(crate) fn relax(&mut self, state: S, edge: &C, label: L) -> Result<Relaxed, Error> {
        self.edges += 1;
        self.relax_with(self.store.key(&state), (state, edge, label), false)
    }

    /// While a user's closure runs, the guide must not call a heuristic, which may share a lock with
    /// that closure. With `defer`, an improved node is not queued until `enqueue_deferred`.
    #[inline(always)]
    pub(super) fn relax_with(
        &mut self,
        key: u64,
        (state, edge, label): (S, &C, L),
        defer: bool,
    ) -> Result<Relaxed, Error> {
        let (side, store, from) = (&mut *self.side, self.store, self.from);
        let Some(cost) = G::extend(&self.cost, edge) else {
            return side.skip_overflow(store, state).map(|()| Relaxed::Overflowed);
        };
        let (slot, known) = side.tree.locate(store, key, &state)?;
        if let Some(id) = known {
            let node = side.tree.node(id);
            if cost >= node.cost || node.is_settled() && !G::REOPENS {
                return Ok(Relaxed::Kept(id));
            }
        }
        let priority = if defer { None } else { self.guide.priority(&state, &cost)? };
        let is_free = cost == self.cost;
        let id = match known {
            None => side.tree.add(store, slot, (state, cost, label), from)?,
            Some(id) if G::REOPENS && side.tree.node(id).is_settled() => {
                side.waste += WASTE_OF_A_NODE;
                side.tree.reopen(store, (slot, id), (state, cost, label), from)?
            }
            Some(id) => {
                side.waste += 1;
                side.tree.reroute(id, cost, from, label).map(|()| id)?
            }
        };
        match priority {
            Some(priority) => side.queue.push(priority, id, is_free)?,
            None if defer => try_push(&mut side.deferred, id)?,
            None => {}
        }
        Ok(Relaxed::Improved(id))
    }

    #[inline]
    pub(super) fn enqueue_deferred(&mut self) -> Result<(), Error> {
        let Side { tree, queue, deferred, .. } = self.side;
        for &id in &*deferred {
            let node = tree.node(id);
            if let Some(priority) = self.guide.priority(&node.state, &node.cost)? {
                queue.push(priority, id, node.cost == self.cost)?;
            }
        }
        deferred.clear();
        Ok(())
    }
}
