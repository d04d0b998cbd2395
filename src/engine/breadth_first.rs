//! The breadth-first step.
//!
//! The tree's nodes, in order of discovery, are the queue. A node keeps no depth, since the ends of
//! the levels give it. Nodes are expanded in short runs that stay within one level, and new nodes
//! are tested between runs. So a whole level is tested before any of it is expanded.

use alloc::vec::Vec;

use super::Id;
use super::lookup::{Lookup, Relax, is_cheap};
use super::memory::try_push;
use super::meter::Meter;
use super::sink::write_steps;
use super::store::Locate;
use super::tree::Tree;
use crate::edges::{Outcome, Steps};
use crate::error::Error;
use crate::path::Path;

/// With more nodes than this waiting, their slots no longer stay in the cache.
const WIDE_FRONTIER: usize = 2_048;
/// The most nodes that are expanded together.
const LONGEST_RUN: usize = 32;

/// One side of a breadth-first search.
#[derive(Clone)]
pub(crate) struct Levels<S, L> {
    tree: Tree<S, (), L>,
    /// Where each level ends, up to the one that is being expanded.
    ends: Vec<Id>,
    /// The last of `ends`, or 0.
    level_end: usize,
    /// The nodes before this one have been expanded.
    expanded: usize,
    /// The nodes before this one have been tested.
    tested: usize,
    lookup: Lookup<S, (), L>,
}

impl<S, L> Levels<S, L> {
    pub(crate) const fn new() -> Self {
        Self {
            tree: Tree::new(),
            ends: Vec::new(),
            level_end: 0,
            expanded: 0,
            tested: 0,
            lookup: Lookup::new(),
        }
    }

    #[inline]
    pub(crate) fn tree(&self) -> &Tree<S, (), L> {
        &self.tree
    }

    /// How many nodes have been expanded. They are the first.
    #[inline]
    pub(crate) fn expanded(&self) -> usize {
        self.expanded
    }

    #[inline]
    pub(crate) fn has_run_out(&self) -> bool {
        self.expanded >= self.tree.len()
    }

    /// Whether the next run starts a level, so that all of that level is known.
    #[inline]
    pub(crate) fn is_between_levels(&self) -> bool {
        self.expanded == self.level_end
    }

    /// The depth of the next node to be expanded.
    #[inline]
    pub(crate) fn next_depth(&self) -> usize {
        self.ends.len() - usize::from(!self.is_between_levels())
    }

    /// The number of steps to a node. It takes constant time for the newest level.
    #[inline]
    pub(crate) fn depth(&self, id: Id) -> usize {
        if id as usize >= self.level_end {
            self.ends.len()
        } else {
            self.ends.partition_point(|&end| end <= id)
        }
    }

    /// The first node before `end`, of those not yet tested, that passes the test.
    #[inline]
    pub(crate) fn test_new(
        &mut self,
        end: usize,
        mut passes: impl FnMut(&S) -> bool,
    ) -> Option<Id> {
        let untested = self.tree.nodes().get(self.tested..end)?;
        let found = untested.iter().position(|node| passes(&node.state)).map(|at| self.tested + at);
        self.tested = found.map_or(end, |id| id + 1);
        found.map(|id| id as Id)
    }
}

impl<S: Eq + Clone, L> Levels<S, L> {
    /// Forgets the last query, and makes room for `len` states.
    pub(crate) fn reserve(&mut self, store: &impl Locate<S>, len: usize) -> Result<(), Error> {
        self.tree.reserve(store, len)
    }

    /// Forgets the last query and starts one from these states.
    pub(crate) fn start(
        &mut self,
        store: &impl Locate<S>,
        sources: impl IntoIterator<Item = S>,
    ) -> Result<(), Error> {
        self.ends.clear();
        self.lookup.clear();
        (self.level_end, self.expanded, self.tested) = (0, 0, 0);
        self.tree.restart(store, sources.into_iter().map(|state| (state, ())))
    }

    /// Expands the next few nodes of one level. The side must not have run out.
    ///
    /// If it fails, nodes may have been added all the same. The next call goes on with the node that
    /// failed.
    #[inline(always)]
    pub(crate) fn expand_run<I: Locate<S>, R: Outcome>(
        &mut self,
        store: &I,
        meter: &mut Meter,
        stored_elsewhere: usize,
        neighbors: &mut impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    ) -> Result<(), Error<R::Error>> {
        self.tree.charge(store, meter, self.tree.len() + stored_elsewhere).map_err(Error::widen)?;
        if self.is_between_levels() {
            self.level_end = self.tree.len();
            try_push(&mut self.ends, self.level_end as Id).map_err(Error::widen)?;
        }
        let first = self.expanded;
        let end = self.level_end.min(first + 1 + meter.allowance().min(LONGEST_RUN - 1));
        let most_states = meter.budget.states.saturating_sub(stored_elsewhere);
        let is_wide = self.tree.len() - first > WIDE_FRONTIER;
        let (mut children, lookup) =
            (Children { tree: &mut self.tree, store, came_from: None }, &mut self.lookup);
        let (mut from, mut steps) = (first, 0);
        let outcome = loop {
            children.note_parent_of(from as Id);
            match lookup.take_edges(&mut children, from as Id, is_wide, |state, sink| {
                write_steps(neighbors, state, sink)
            }) {
                Ok(written) => (from, steps) = (from + 1, steps + written),
                Err(error) => break Err(error),
            }
            if from >= end
                || children.tree.len() + lookup.len::<Children<'_, S, L, I>>() > most_states
            {
                break Ok(());
            }
        };
        // The first expansion has been paid for, and one that failed counts too.
        meter.stats.expanded += (from - first - usize::from(outcome.is_ok())) as u64;
        meter.count_edges(steps);
        let flushed = lookup.flush(&mut children);
        self.expanded = flushed.map_or_else(|(failed, _)| failed as usize, |()| from);
        flushed.map_err(|(_, error)| error.widen()).and(outcome)
    }

    /// The next node that is a goal.
    #[inline]
    pub(crate) fn run_to_goal<R: Outcome>(
        &mut self,
        store: &impl Locate<S>,
        meter: &mut Meter,
        mut neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Id>, Error<R::Error>> {
        let found = loop {
            let goal = self.test_new(self.tree.len(), &mut is_goal);
            if goal.is_some() || self.has_run_out() {
                break Ok(goal);
            }
            match self.expand_run(store, meter, 0, &mut neighbors) {
                Ok(()) => {}
                Err(Error::OutOfMemory) => break Err(Error::OutOfMemory),
                // A run may have gone on past a goal, and what it met there does not count.
                Err(error) => {
                    break self
                        .test_new(self.children_of_expanded(), &mut is_goal)
                        .map(Some)
                        .ok_or(error);
                }
            }
        };
        meter.stats.stored = self.tree.len();
        found
    }

    /// How many nodes there would be without the children of a node whose expansion failed.
    #[cold]
    pub(crate) fn children_of_expanded(&self) -> usize {
        self.tree.nodes().partition_point(|node| node.parent() < Some(self.expanded as Id))
    }

    pub(crate) fn path(&self, id: Id) -> Result<Path<S, usize, L>, Error>
    where
        L: Clone,
    {
        let (states, labels) = self.tree.trace_with_room(id, self.depth(id) + 1)?;
        Ok(Path::new(states, labels.len(), labels))
    }
}

/// Adds the states that are not in the tree yet.
struct Children<'a, S, L, I> {
    tree: &'a mut Tree<S, (), L>,
    store: &'a I,
    /// Most steps can be undone, and the step back is cheaper to spot than to look up.
    came_from: Option<S>,
}

impl<S: Clone, L, I: Locate<S>> Children<'_, S, L, I> {
    const SPOTS_STEP_BACK: bool = I::HASHES && is_cheap::<S>();

    #[inline]
    fn note_parent_of(&mut self, id: Id) {
        if Self::SPOTS_STEP_BACK {
            self.came_from = self.tree.parent(id).map(|parent| parent.state.clone());
        }
    }
}

impl<S: Eq + Clone, L, I: Locate<S>> Relax<S, (), L> for Children<'_, S, L, I> {
    const MAY_LIST: bool = I::HASHES;

    #[inline]
    fn state(&self, id: Id) -> &S {
        &self.tree.node(id).state
    }

    #[inline]
    fn is_known(&self, state: &S) -> bool {
        Self::SPOTS_STEP_BACK && self.came_from.as_ref() == Some(state)
    }

    #[inline]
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
    fn relax(&mut self, from: Id, key: u64, step: (S, (), L)) -> Result<(), Error> {
        if let (slot, None) = self.tree.locate(self.store, key, &step.0)? {
            self.tree.add(self.store, slot, step, from)?;
        }
        Ok(())
    }
}
