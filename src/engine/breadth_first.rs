//! The breadth-first step. The tree's nodes, in order of discovery, are its queue.

use alloc::vec::Vec;

use super::Id;
use super::meter::Meter;
use super::store::Locate;
use super::tree::Tree;
use crate::edges::{Outcome, Steps, list_steps};
use crate::error::Error;

/// What a node keeps of its depth: `()` saves the memory where only paths are asked for.
pub(crate) trait Depth: Copy + Default {
    fn next(self) -> Self;
}

impl Depth for () {
    #[inline(always)]
    fn next(self) {}
}

impl Depth for usize {
    #[inline(always)]
    fn next(self) -> Self {
        self + 1
    }
}

/// How far a breadth-first query has come.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    /// The nodes before this one have been expanded.
    pub(crate) expanded: Id,
    /// The nodes before this one have been tested for being a goal.
    pub(crate) tested: Id,
}

/// A breadth-first query at work.
pub(crate) struct BreadthFirst<'a, S, D, L, I> {
    pub(crate) tree: &'a mut Tree<S, D, L>,
    pub(crate) cursor: &'a mut Cursor,
    pub(crate) store: &'a I,
}

impl<S: Eq, D: Depth, L, I: Locate<S>> BreadthFirst<'_, S, D, L, I> {
    /// Forgets the last query and starts one from these states.
    pub(crate) fn start(&mut self, sources: impl IntoIterator<Item = S>) -> Result<(), Error> {
        self.tree.reset(self.store)?;
        *self.cursor = Cursor::default();
        for state in sources {
            if let (slot, None) = self.tree.locate(self.store, &state)? {
                self.tree.add_source(self.store, slot, state, D::default())?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn has_run_out(&self) -> bool {
        self.cursor.expanded as usize == self.tree.len()
    }

    /// Adds the unseen neighbors of the next node, which must exist.
    ///
    /// If the closure fails, the next call expands the same node again.
    #[inline(always)]
    pub(crate) fn expand_next<R: Outcome>(
        &mut self,
        meter: &mut Meter,
        held_elsewhere: usize,
        neighbors: &mut impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        steps: &mut Vec<(S, L)>,
    ) -> Result<(), Error<R::Error>> {
        meter.charge(self.tree.len() + held_elsewhere).map_err(Error::widen)?;
        let from = self.cursor.expanded;
        let node = self.tree.node(from);
        let depth = node.cost.next();
        steps.clear();
        list_steps(neighbors, &node.state, steps)?;
        meter.count_edges(steps.len());
        for (state, label) in steps.drain(..) {
            if let (slot, None) = self.tree.locate(self.store, &state).map_err(Error::widen)? {
                self.tree
                    .add(self.store, slot, (state, depth, label), from)
                    .map_err(Error::widen)?;
            }
        }
        self.cursor.expanded = from + 1;
        Ok(())
    }

    /// The first node, of those not yet tested, that passes the test.
    #[inline(always)]
    pub(crate) fn test_new(&mut self, mut is_goal: impl FnMut(&S) -> bool) -> Option<Id> {
        let untested = &self.tree.nodes()[self.cursor.tested as usize..];
        let found = untested.iter().position(|node| is_goal(&node.state));
        let goal = found.map(|at| self.cursor.tested + at as Id);
        self.cursor.tested = goal.map_or(self.tree.len() as Id, |id| id + 1);
        goal
    }
}
