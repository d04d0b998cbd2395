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
        let relaxed = self.update_tree(self.store.key(&state), state, edge, label)?;
        if let Relaxed::Improved(id) = relaxed {
            self.enqueue(id)?;
        }
        Ok(relaxed)
    }

    /// Relaxes an edge while a user's closure runs. The guide may call a heuristic that shares a
    /// lock with that closure, so the node is not queued until `enqueue_improved`.
    #[inline(always)]
    pub(super) fn relax_for_closure(
        &mut self,
        key: u64,
        state: S,
        edge: &C,
        label: L,
    ) -> Result<(), Error> {
        match self.update_tree(key, state, edge, label)? {
            Relaxed::Improved(id) if G::CALLS_HEURISTIC => try_push(&mut self.side.improved, id),
            Relaxed::Improved(id) => self.enqueue(id),
            Relaxed::Kept(_) | Relaxed::Overflowed => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn enqueue_improved(&mut self) -> Result<(), Error> {
        if G::CALLS_HEURISTIC {
            for at in 0..self.side.improved.len() {
                self.enqueue(self.side.improved[at])?;
            }
            self.side.improved.clear();
        }
        Ok(())
    }

    #[inline(always)]
    fn update_tree(&mut self, key: u64, state: S, edge: &C, label: L) -> Result<Relaxed, Error> {
        let Self { side, store, from, .. } = self;
        let Some(cost) = G::extend(&self.cost, edge) else {
            return side.skip_overflow(*store, state).map(|()| Relaxed::Overflowed);
        };
        let (slot, known) = side.tree.locate(*store, key, &state)?;
        let Some(id) = known else {
            return side.tree.add(*store, slot, (state, cost, label), *from).map(Relaxed::Improved);
        };
        let node = side.tree.node(id);
        if cost >= node.cost {
            Ok(Relaxed::Kept(id))
        } else if !node.is_settled() {
            side.waste += 1;
            side.tree.reroute(id, cost, *from, label).map(|()| Relaxed::Improved(id))
        } else if G::REOPENS {
            side.waste += WASTE_OF_A_NODE;
            side.tree.reopen(*store, (slot, id), (state, cost, label), *from).map(Relaxed::Improved)
        } else {
            Ok(Relaxed::Kept(id))
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, id: Id) -> Result<(), Error> {
        let node = self.side.tree.node(id);
        match self.guide.priority(&node.state, &node.cost)? {
            Some(priority) if node.cost == self.cost => {
                self.side.queue.push_behind_equals(priority, id)
            }
            Some(priority) => self.side.queue.push(priority, id),
            None => Ok(()),
        }
    }
}
