//! The best-first step, which Dijkstra, A* and all their variants drive.
//!
//! Only a settled node is ever a parent, and a settled node never changes. So the parents cannot
//! form a cycle, and every node's cost is exactly that of its path, whatever the closures do.

use alloc::vec::Vec;

use super::guide::Guide;
use super::meter::Meter;
use super::queue::Queue;
use super::store::Locate;
use super::tree::Tree;
use super::{Id, try_push};
use crate::cost::{Cost, check_edge, check_skippable, check_valid};
use crate::edges::{Edges, Outcome, Validity, list_edges};
use crate::error::Error;

/// What a best-first query keeps beside its tree.
#[derive(Clone)]
pub(crate) struct Frontier<S, C> {
    /// A node is queued again whenever it improves; the older entries are skipped.
    queue: Queue<C>,
    /// The node that was settled last. Its edges are yet to be followed.
    current: Option<Id>,
    /// States that were not in the tree when a route to them overflowed.
    overflowed: Vec<S>,
}

impl<S, C> Frontier<S, C> {
    pub(crate) fn new() -> Self {
        Self { queue: Queue::new(), current: None, overflowed: Vec::new() }
    }
}

/// A best-first query at work.
pub(crate) struct BestFirst<'a, S, C, L, I, G> {
    pub(crate) tree: &'a mut Tree<S, C, L>,
    pub(crate) frontier: &'a mut Frontier<S, C>,
    pub(crate) store: &'a I,
    pub(crate) guide: G,
}

impl<'a, S: Eq, C: Cost, L, I: Locate<S>, G: Guide<S, C>> BestFirst<'a, S, C, L, I, G> {
    /// Forgets the last query and starts one from these states, at these costs.
    pub(crate) fn start(&mut self, sources: impl IntoIterator<Item = (S, C)>) -> Result<(), Error> {
        self.tree.reset(self.store)?;
        self.frontier.queue.reset();
        self.frontier.current = None;
        self.frontier.overflowed.clear();
        for (state, cost) in sources {
            check_valid(&cost)?;
            let Some(cost) = C::identity().checked_plus(&cost) else {
                self.skip_overflow(state)?;
                continue;
            };
            let priority = self.guide.priority(&state, &cost)?;
            let id = match self.tree.locate(self.store, &state)? {
                (slot, None) => self.tree.add_source(self.store, slot, state, cost)?,
                (_, Some(id)) if cost < self.tree.node(id).cost => {
                    self.tree.node_mut(id).cost = cost;
                    id
                }
                _ => continue,
            };
            self.frontier.queue.push(priority, id)?;
        }
        Ok(())
    }

    /// Lets `expand` follow the edges of the node that was settled last, then settles the next.
    /// `None` when no node is left.
    ///
    /// If `expand` fails, the next call expands the same node again.
    #[inline(always)]
    pub(crate) fn settle_next<E>(
        &mut self,
        meter: &mut Meter,
        held_elsewhere: usize,
        expand: impl FnOnce(&mut Expansion<'_, 'a, S, C, L, I, G>) -> Result<(), Error<E>>,
    ) -> Result<Option<Id>, Error<E>> {
        if let Some(from) = self.frontier.current {
            meter.charge(self.tree.len() + held_elsewhere).map_err(Error::widen)?;
            let cost = self.tree.node(from).cost.clone();
            let mut expansion = Expansion { search: self, from, cost, edges: 0 };
            expand(&mut expansion)?;
            meter.count_edges(expansion.edges);
        }
        while let Some(id) = self.frontier.queue.pop() {
            let node = self.tree.node_mut(id);
            if !node.is_settled() {
                node.set_settled(true);
                self.frontier.current = Some(id);
                return Ok(Some(id));
            }
        }
        self.frontier.current = None;
        Ok(None)
    }

    /// Drops the edges of the node that was settled last.
    pub(crate) fn skip_expansion(&mut self) {
        self.frontier.current = None;
    }

    /// For a query that has run out of nodes: an error if it lost a state to an overflow.
    pub(crate) fn check_complete(&self) -> Result<(), Error> {
        let is_lost = |state: &S| self.tree.find(self.store, state).is_none();
        if self.frontier.overflowed.iter().any(is_lost) { Err(Error::CostOverflow) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn skip_overflow(&mut self, state: S) -> Result<(), Error> {
        check_skippable::<C>()?;
        match self.tree.locate(self.store, &state)? {
            (_, None) => try_push(&mut self.frontier.overflowed, state),
            (_, Some(_)) => Ok(()),
        }
    }
}

/// A settled node whose edges are being followed.
pub(crate) struct Expansion<'e, 'a, S, C, L, I, G> {
    search: &'e mut BestFirst<'a, S, C, L, I, G>,
    from: Id,
    cost: C,
    edges: usize,
}

impl<S: Eq, C: Cost, L, I: Locate<S>, G: Guide<S, C>> Expansion<'_, '_, S, C, L, I, G> {
    #[inline(always)]
    pub(crate) fn id(&self) -> Id {
        self.from
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> &S {
        &self.search.tree.node(self.from).state
    }

    #[inline(always)]
    pub(crate) fn cost(&self) -> &C {
        &self.cost
    }

    #[inline(always)]
    pub(crate) fn tree(&self) -> &Tree<S, C, L> {
        self.search.tree
    }

    /// Makes room in a dense store for states numbered below `len`.
    #[inline]
    pub(crate) fn cover(&mut self, len: usize) -> Result<(), Error> {
        self.search.tree.cover(len)
    }

    /// Follows one edge, which must not be negative. Returns the id of the node that it leads to,
    /// unless the route overflows.
    #[inline(always)]
    pub(crate) fn relax(&mut self, state: S, edge: &C, label: L) -> Result<Option<Id>, Error> {
        self.edges += 1;
        let Some(cost) = G::extend(&self.cost, edge) else {
            return self.search.skip_overflow(state).map(|()| None);
        };
        let BestFirst { tree, frontier, store, guide } = self.search;
        let (slot, known) = tree.locate(*store, &state)?;
        if let Some(id) = known {
            let node = tree.node(id);
            if cost >= node.cost || G::SETTLES_FOR_GOOD && node.is_settled() {
                return Ok(known);
            }
        }
        let priority = guide.priority(&state, &cost)?;
        let id = match known {
            Some(id) if !tree.node(id).is_settled() => {
                tree.reroute(id, cost, self.from, label);
                id
            }
            // A state that is reopened gets a new node; its old one stays as its children's parent.
            _ => tree.add(*store, slot, (state, cost, label), self.from)?,
        };
        frontier.queue.push(priority, id)?;
        Ok(Some(id))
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

    /// Checks and follows every edge in the list, and empties it.
    #[inline(always)]
    pub(crate) fn relax_all<M, E>(
        &mut self,
        edges: &mut Vec<(S, C, M)>,
        label_of: impl Fn(&C, M) -> L,
    ) -> Result<(), Error<E>> {
        for (state, cost, label) in edges.drain(..) {
            check_edge(&cost).map_err(Error::widen)?;
            self.relax(state, &cost, label_of(&cost, label)).map_err(Error::widen)?;
        }
        Ok(())
    }

    /// Follows the edges that the closure gives.
    #[inline(always)]
    pub(crate) fn follow<R: Outcome>(
        &mut self,
        neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        edges: &mut Vec<(S, C, L)>,
    ) -> Result<Validity, Error<R::Error>> {
        let validity = self.list(neighbors, edges)?;
        self.relax_all(edges, |_, label| label)?;
        Ok(validity)
    }
}
