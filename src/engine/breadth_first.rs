//! The breadth-first step. The tree's nodes, in order of discovery, are its queue.

use alloc::vec::Vec;
use core::mem::needs_drop;

use super::Id;
use super::meter::Meter;
use super::store::Locate;
use super::tree::Tree;
use crate::edges::{Outcome, Sink, Steps, pour_steps};
use crate::error::Error;

/// With more nodes than this waiting, their slots no longer stay in the cache.
const WIDE_FRONTIER: usize = 2_048;
/// How many nodes of a wide frontier are expanded together.
const BATCH: usize = 16;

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
    pub(crate) expanded: usize,
    /// The nodes before this one have been tested for being a goal.
    pub(crate) tested: usize,
}

/// A breadth-first query at work.
pub(crate) struct BreadthFirst<'a, S, D, L, I> {
    pub(crate) tree: &'a mut Tree<S, D, L>,
    pub(crate) store: &'a I,
    pub(crate) cursor: Cursor,
}

impl<'a, S: Eq + Clone, D: Depth, L, I: Locate<S>> BreadthFirst<'a, S, D, L, I> {
    /// Forgets the last query and starts one from these states.
    pub(crate) fn start(
        tree: &'a mut Tree<S, D, L>,
        store: &'a I,
        sources: impl IntoIterator<Item = S>,
    ) -> Result<Self, Error> {
        tree.reset(store)?;
        for state in sources {
            if let (slot, None) = tree.locate(store, &state)? {
                tree.add_source(store, slot, state, D::default())?;
            }
        }
        Ok(Self { tree, store, cursor: Cursor::default() })
    }

    #[inline(always)]
    pub(crate) fn has_run_out(&self) -> bool {
        self.cursor.expanded >= self.tree.len()
    }

    /// Adds the unseen neighbors of the next node, and perhaps of a few more that come before `end`.
    ///
    /// If it fails, nodes may have been added all the same. The next call goes on with the node that
    /// failed.
    #[inline(always)]
    pub(crate) fn expand_next<R: Outcome>(
        &mut self,
        end: usize,
        meter: &mut Meter,
        held_elsewhere: usize,
        neighbors: &mut impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        batch: &mut Batch<S, L>,
    ) -> Result<(), Error<R::Error>> {
        let Self { tree, store, cursor } = self;
        let is_wide = end - cursor.expanded > WIDE_FRONTIER;
        // A state that owns memory is dear to copy, so the closure borrows it from the tree.
        let is_listing = is_wide || needs_drop::<S>();
        if is_listing {
            batch.steps.clear();
            batch.ends.clear();
        }
        meter.charge(tree.len() + held_elsewhere).map_err(Error::widen)?;
        let mut from = cursor.expanded as Id;
        let poured = loop {
            let poured = if needs_drop::<S>() {
                pour_steps(neighbors, &tree.node(from).state, &mut batch.steps)
            } else {
                let state = tree.node(from).state.clone();
                let mut sink = Follower {
                    came_from: I::HASHES.then(|| tree.came_from(from).clone()),
                    children: Children::of(tree, *store, from),
                    list: is_listing.then_some(&mut batch.steps),
                    steps: 0,
                    failure: None,
                };
                let poured = pour_steps(neighbors, &state, &mut sink);
                if let Some(error) = sink.failure {
                    return Err(error.widen());
                }
                meter.count_edges(sink.steps);
                poured
            };
            if !is_listing {
                poured?;
                cursor.expanded += 1;
                return Ok(());
            }
            if poured.is_err() {
                break poured;
            }
            batch.ends.push(batch.steps.len());
            from += 1;
            let may_hold = tree.len() + held_elsewhere + batch.steps.len();
            if !is_wide || batch.ends.len() == BATCH || !meter.charge_if_sure(may_hold) {
                break Ok(());
            }
        };
        if needs_drop::<S>() {
            meter.count_edges(batch.steps.len());
        }
        batch.add_to(tree, *store, cursor.expanded as Id).map_err(Error::widen)?;
        cursor.expanded = from as usize;
        poured
    }

    /// The first node before `end`, of those not yet tested, that passes the test.
    #[inline(always)]
    pub(crate) fn test_new(
        &mut self,
        end: usize,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Option<Id> {
        while self.cursor.tested < end {
            let id = self.cursor.tested;
            self.cursor.tested += 1;
            if is_goal(&self.tree.nodes()[id].state) {
                return Some(id as Id);
            }
        }
        None
    }
}

/// The steps of several nodes, looked up together so that the cache misses overlap.
#[derive(Clone)]
pub(crate) struct Batch<S, L> {
    steps: Vec<(S, (), L)>,
    /// Where the steps of each node end.
    ends: Vec<usize>,
    keys: Vec<u64>,
}

impl<S, L> Batch<S, L> {
    pub(crate) const fn new() -> Self {
        Self { steps: Vec::new(), ends: Vec::new(), keys: Vec::new() }
    }
}

impl<S: Eq, L> Batch<S, L> {
    #[inline(never)]
    fn add_to(
        &mut self,
        tree: &mut Tree<S, impl Depth, L>,
        store: &impl Locate<S>,
        first: Id,
    ) -> Result<(), Error> {
        tree.prefetch(store, &self.steps, &mut self.keys);
        let (mut steps, mut start) = (self.steps.drain(..), 0);
        for (from, &end) in (first..).zip(&self.ends) {
            let mut children = Children::of(tree, store, from);
            for (&key, (state, (), label)) in self.keys[start..end].iter().zip(&mut steps) {
                children.add(key, state, label)?;
            }
            start = end;
        }
        Ok(())
    }
}

/// Takes the steps out of one node.
struct Children<'a, S, D, L, I> {
    tree: &'a mut Tree<S, D, L>,
    store: &'a I,
    parent: Id,
    depth: D,
}

impl<'a, S: Eq, D: Depth, L, I: Locate<S>> Children<'a, S, D, L, I> {
    #[inline(always)]
    fn of(tree: &'a mut Tree<S, D, L>, store: &'a I, parent: Id) -> Self {
        Self { depth: tree.node(parent).cost.next(), tree, store, parent }
    }

    #[inline(always)]
    fn add(&mut self, key: u64, state: S, label: L) -> Result<(), Error> {
        if let (slot, None) = self.tree.locate_by(self.store, key, &state)? {
            self.tree.add(self.store, slot, (state, self.depth, label), self.parent)?;
        }
        Ok(())
    }
}

/// Adds each step as the closure writes it, or lists it.
///
/// The choice is made here so that the closure is called from one place, which gets it inlined.
struct Follower<'a, S, D, L, I> {
    /// Most steps can be undone, and the step back is cheaper to spot than to hash.
    came_from: Option<S>,
    children: Children<'a, S, D, L, I>,
    list: Option<&'a mut Vec<(S, (), L)>>,
    steps: usize,
    /// The closure cannot be stopped at an error, so the rest of its steps are ignored.
    failure: Option<Error>,
}

impl<S: Eq, D: Depth, L, I: Locate<S>> Sink<S, (), L> for Follower<'_, S, D, L, I> {
    #[inline(always)]
    fn take(&mut self, state: S, (): (), label: L) {
        self.steps += 1;
        if self.failure.is_some() || I::HASHES && self.came_from.as_ref() == Some(&state) {
            return;
        }
        if let Some(list) = &mut self.list {
            list.push((state, (), label));
        } else if let Err(error) = self.children.add(self.children.store.key(&state), state, label)
        {
            self.failure = Some(error);
        }
    }
}
