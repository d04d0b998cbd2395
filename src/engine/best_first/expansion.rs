//! Following the edges of one settled node.

use alloc::vec::Vec;
use core::mem::needs_drop;

use super::Frontier;
use crate::cost::{Cost, check_edge};
use crate::edges::{Edges, Outcome, Sink, Validity, list_edges, pour_edges};
use crate::engine::Id;
use crate::engine::guide::Guide;
use crate::engine::store::{Locate, Slot};
use crate::engine::tree::Tree;
use crate::error::Error;

/// With more nodes than this waiting, their slots no longer stay in the cache.
const WIDE_FRONTIER: usize = 32_768;

/// What following an edge did.
#[derive(Clone, Copy)]
pub(crate) enum Relaxed {
    Improved(Id),
    Kept(Id),
    Overflowed,
}

/// A settled node whose edges are being followed.
pub(crate) struct Expansion<'a, S, C, L, I, G> {
    pub(super) tree: &'a mut Tree<S, C, L>,
    pub(super) frontier: &'a mut Frontier<S, C>,
    pub(super) store: &'a I,
    pub(super) guide: &'a mut G,
    pub(super) from: Id,
    pub(super) cost: C,
    pub(super) edges: usize,
}

impl<S: Eq + Clone, C: Cost, L, I: Locate<S>, G: Guide<S, C>> Expansion<'_, S, C, L, I, G> {
    #[inline(always)]
    pub(crate) fn id(&self) -> Id {
        self.from
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> &S {
        &self.tree.node(self.from).state
    }

    #[inline(always)]
    pub(crate) fn cost(&self) -> &C {
        &self.cost
    }

    #[inline(always)]
    pub(crate) fn tree(&self) -> &Tree<S, C, L> {
        self.tree
    }

    /// Makes room in a dense store for states numbered below `len`.
    #[inline]
    pub(crate) fn cover(&mut self, len: usize) -> Result<(), Error> {
        self.tree.cover(len)
    }

    /// Follows one edge, which must not be negative.
    #[inline(always)]
    pub(crate) fn relax(&mut self, state: S, edge: &C, label: L) -> Result<Relaxed, Error> {
        self.edges += 1;
        let Some(cost) = G::extend(&self.cost, edge) else {
            return self
                .frontier
                .skip_overflow(self.tree, self.store, state)
                .map(|()| Relaxed::Overflowed);
        };
        match self.tree.locate(self.store, &state)? {
            (_, Some(id)) if cost >= self.tree.node(id).cost => Ok(Relaxed::Kept(id)),
            place => self.improve(place, state, cost, label),
        }
    }

    #[inline(always)]
    fn improve(
        &mut self,
        (slot, known): (Slot, Option<Id>),
        state: S,
        cost: C,
        label: L,
    ) -> Result<Relaxed, Error> {
        let priority = self.guide.priority(&state, &cost)?;
        let id = match known {
            Some(id) if !self.tree.node(id).is_settled() => {
                self.tree.reroute(id, cost, self.from, label);
                id
            }
            Some(id) if G::SETTLES_FOR_GOOD => return Ok(Relaxed::Kept(id)),
            // A state that is reopened gets a new node; its old one stays as its children's parent.
            _ => self.tree.add(self.store, slot, (state, cost, label), self.from)?,
        };
        self.frontier.queue.push(priority, id)?;
        Ok(Relaxed::Improved(id))
    }

    /// Fills `edges` from the closure.
    #[inline(always)]
    pub(crate) fn list<M, R: Outcome>(
        &self,
        neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, M>) -> R,
        edges: &mut Vec<(S, C, M)>,
    ) -> Result<Validity, Error<R::Error>> {
        list_edges(neighbors, self.state(), &self.cost, edges)
    }

    /// Follows the edges that the closure gives. `edges` is a spare list.
    #[inline(always)]
    pub(crate) fn follow<M, R: Outcome>(
        &mut self,
        neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, M>) -> R,
        edges: &mut Vec<(S, C, M)>,
        label_of: impl Fn(&C, M) -> L,
    ) -> Result<Validity, Error<R::Error>> {
        let is_wide = self.frontier.queue.peak() > WIDE_FRONTIER;
        // A state that owns memory is dear to copy, and a heuristic may share a lock with the closure.
        let validity = if needs_drop::<S>() || !G::SETTLES_FOR_GOOD {
            self.list(neighbors, edges)?
        } else {
            let (state, cost) = (self.state().clone(), self.cost.clone());
            if is_wide {
                edges.clear();
            }
            let mut sink = Follower {
                at: self,
                label_of: &label_of,
                list: is_wide.then_some(&mut *edges),
                failure: None,
            };
            let poured = pour_edges(neighbors, &state, &cost, &mut sink);
            if let Some(error) = sink.failure {
                return Err(error.widen());
            }
            if !is_wide {
                return poured;
            }
            poured?
        };
        if is_wide {
            self.tree.prefetch(self.store, edges, &mut self.frontier.keys);
        }
        for (state, cost, label) in edges.drain(..) {
            self.check_and_relax(state, &cost, label_of(&cost, label)).map_err(Error::widen)?;
        }
        Ok(validity)
    }

    #[inline(always)]
    fn check_and_relax(&mut self, state: S, cost: &C, label: L) -> Result<(), Error> {
        check_edge(cost)?;
        self.relax(state, cost, label).map(drop)
    }
}

/// Follows each edge as the closure writes it, or lists it.
///
/// The choice is made here so that the closure is called from one place, which gets it inlined.
struct Follower<'f, At, Edge, F> {
    label_of: F,
    at: &'f mut At,
    list: Option<&'f mut Vec<Edge>>,
    /// The closure cannot be stopped at an error, so the rest of its edges are ignored.
    failure: Option<Error>,
}

impl<S: Eq + Clone, C: Cost, L, M, I: Locate<S>, G: Guide<S, C>, F: Fn(&C, M) -> L> Sink<S, C, M>
    for Follower<'_, Expansion<'_, S, C, L, I, G>, (S, C, M), F>
{
    #[inline(always)]
    fn take(&mut self, state: S, cost: C, label: M) {
        if let Some(list) = &mut self.list {
            list.push((state, cost, label));
        } else if self.failure.is_none()
            && let Err(error) = self.at.check_and_relax(state, &cost, (self.label_of)(&cost, label))
        {
            self.failure = Some(error);
        }
    }
}
