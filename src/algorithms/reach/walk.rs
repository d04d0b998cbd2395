//! The depth-first step.
//!
//! A state gets its node when it is first seen, and is settled when it is visited. Until then, each
//! deeper state that sees it takes over as its parent and stacks it again, since recursion would get
//! there first. So a step is looked up once, and the stack holds only ids.

use alloc::vec::Vec;

use crate::edges::{Outcome, Steps};
use crate::engine::Id;
use crate::engine::lookup::{Lookup, Relax, is_cheap};
use crate::engine::memory::try_push;
use crate::engine::meter::{Meter, weight_of_graph};
use crate::engine::sink::write_steps;
use crate::engine::store::Locate;
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::state::State;

#[derive(Clone)]
pub(super) struct Walk<S, L> {
    /// A node's cost is its depth.
    tree: Tree<S, u32, L>,
    /// The nodes to visit, the next one last. Those that are settled by their turn are skipped.
    stack: Vec<Id>,
    /// The node that was visited last, if it is yet to be expanded.
    current: Option<Id>,
    lookup: Lookup<S, (), L>,
}

impl<S: State, L> Walk<S, L> {
    pub(super) fn new() -> Self {
        Self { tree: Tree::new(), stack: Vec::new(), current: None, lookup: Lookup::new() }
    }

    pub(super) fn start(
        &mut self,
        store: &impl Locate<S>,
        sources: impl IntoIterator<Item = S>,
    ) -> Result<(), Error> {
        self.tree.restart(store, sources.into_iter().map(|state| (state, 0)))?;
        (0..self.tree.len() as Id).rev().try_for_each(|id| try_push(&mut self.stack, id))
    }

    #[inline]
    pub(super) fn tree(&self) -> &Tree<S, u32, L> {
        &self.tree
    }

    #[inline]
    pub(super) fn stored(&self) -> usize {
        weight_of_graph(self.tree.len(), self.stack.len())
    }

    /// Expands the node that was visited last, and then visits the next. `None` if none is left.
    #[inline(always)]
    pub(super) fn step<R: Outcome>(
        &mut self,
        store: &impl Locate<S>,
        meter: &mut Meter,
        neighbors: &mut impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    ) -> Result<Option<Id>, Error<R::Error>> {
        if let Some(from) = self.current {
            self.tree.charge(store, meter, self.stored()).map_err(Error::widen)?;
            let Self { tree, stack, lookup, .. } = self;
            let (first, depth) = (stack.len(), tree.node(from).cost + 1);
            let came_from =
                tree.parent(from).filter(|_| is_cheap::<S>()).map(|node| node.state.clone());
            let children = &mut Children { tree, stack, store, depth, came_from };
            let written = lookup.take_edges(children, from, false, |state, sink| {
                write_steps(neighbors, state, sink)
            });
            lookup.flush(children).map_err(|(_, error)| error.widen())?;
            meter.count_edges(written?);
            self.stack[first..].reverse();
            self.current = None;
        }
        while let Some(id) = self.stack.pop() {
            let node = self.tree.node_mut(id);
            if !node.is_settled() {
                node.set_settled(true);
                self.current = Some(id);
                break;
            }
            meter.spend(1).map_err(Error::widen)?;
        }
        Ok(self.current)
    }
}

/// Stacks the states that have not been visited.
struct Children<'a, S, L, I> {
    tree: &'a mut Tree<S, u32, L>,
    stack: &'a mut Vec<Id>,
    store: &'a I,
    depth: u32,
    /// Most steps can be undone, and the step back is cheaper to spot than to look up.
    came_from: Option<S>,
}

impl<S: Eq, L, I: Locate<S>> Relax<S, (), L> for Children<'_, S, L, I> {
    const MAY_LIST: bool = false;

    #[inline]
    fn state(&self, id: Id) -> &S {
        &self.tree.node(id).state
    }

    #[inline(always)]
    fn is_known(&self, state: &S) -> bool {
        self.came_from.as_ref() == Some(state)
    }

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        self.store.key(state)
    }

    #[inline]
    fn prefetch_slot(&self, key: u64) {
        self.tree.prefetch_slot(self.store, key);
    }

    #[inline]
    fn prefetch_node(&self, key: u64) {
        self.tree.prefetch_node(self.store, key);
    }

    #[inline(always)]
    fn relax(&mut self, from: Id, key: u64, (state, (), label): (S, (), L)) -> Result<(), Error> {
        let id = match self.tree.locate(self.store, key, &state)? {
            (slot, None) => self.tree.add(self.store, slot, (state, self.depth, label), from)?,
            (_, Some(id)) => {
                // Of parallel steps, the first counts.
                let node = self.tree.node(id);
                if node.is_settled() || node.parent() == Some(from) {
                    return Ok(());
                }
                self.tree.reroute(id, self.depth, from, label).map(|()| id)?
            }
        };
        try_push(self.stack, id)
    }
}
