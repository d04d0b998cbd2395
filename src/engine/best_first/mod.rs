//! The best-first step, which Dijkstra, A* and all their variants drive.
//!
//! Only a settled node is ever a parent, and a settled node never changes. So the parents cannot
//! form a cycle, and every node's cost is exactly that of its path, whatever the closures do.

mod expansion;

pub(crate) use expansion::{Expansion, Relaxed};

use alloc::vec::Vec;

use super::guide::Guide;
use super::meter::Meter;
use super::queue::Queue;
use super::store::Locate;
use super::tree::Tree;
use crate::cost::{Cost, check_skippable, check_valid};
use crate::engine::Id;
use crate::engine::memory::{prefetch, try_push};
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
    /// Spare room for [`Tree::prefetch`].
    keys: Vec<u64>,
}

impl<S, C> Frontier<S, C> {
    pub(crate) fn new() -> Self {
        Self { queue: Queue::new(), current: None, overflowed: Vec::new(), keys: Vec::new() }
    }
}

impl<S: Eq, C: Cost> Frontier<S, C> {
    #[cold]
    #[inline(never)]
    fn skip_overflow<L>(
        &mut self,
        tree: &Tree<S, C, L>,
        store: &impl Locate<S>,
        state: S,
    ) -> Result<(), Error> {
        check_skippable::<C>()?;
        match tree.locate(store, &state)? {
            (_, None) => try_push(&mut self.overflowed, state),
            (_, Some(_)) => Ok(()),
        }
    }
}

/// A best-first query at work.
pub(crate) struct BestFirst<'a, S, C, L, I, G> {
    pub(crate) tree: &'a mut Tree<S, C, L>,
    pub(crate) frontier: &'a mut Frontier<S, C>,
    pub(crate) store: &'a I,
    pub(crate) guide: G,
}

impl<S: Eq, C: Cost, L, I: Locate<S>, G: Guide<S, C>> BestFirst<'_, S, C, L, I, G> {
    /// Forgets the last query and starts one from these states, at these costs.
    pub(crate) fn start(&mut self, sources: impl IntoIterator<Item = (S, C)>) -> Result<(), Error> {
        self.tree.reset(self.store)?;
        self.frontier.queue.reset();
        self.frontier.current = None;
        self.frontier.overflowed.clear();
        for (state, cost) in sources {
            check_valid(&cost)?;
            let Some(cost) = C::identity().checked_plus(&cost) else {
                self.frontier.skip_overflow(self.tree, self.store, state)?;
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
        expand: impl FnOnce(&mut Expansion<'_, S, C, L, I, G>) -> Result<(), Error<E>>,
    ) -> Result<Option<Id>, Error<E>> {
        let Self { tree, frontier, store, guide } = self;
        if let Some(from) = frontier.current {
            meter.charge(tree.len() + held_elsewhere).map_err(Error::widen)?;
            let cost = tree.node(from).cost.clone();
            let mut expansion =
                Expansion { tree, frontier, store: *store, guide, from, cost, edges: 0 };
            expand(&mut expansion)?;
            meter.count_edges(expansion.edges);
        }
        while let Some(id) = frontier
            .queue
            .pop(|soon| prefetch(tree.nodes(), soon as usize))
            .map_err(Error::widen)?
        {
            let node = tree.node_mut(id);
            if !node.is_settled() {
                node.set_settled(true);
                frontier.current = Some(id);
                return Ok(Some(id));
            }
        }
        frontier.current = None;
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
}
