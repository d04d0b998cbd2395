//! The tree of routes: the states that a query has found, each with its cost and the step to it.

mod reopening;
mod tracing;

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hint::select_unpredictable;

use self::reopening::Outdated;
use super::interner::Interner;
use super::memory::{growth, prefetch, skip_slow_copies, try_push, try_reserve};
use super::meter::Meter;
use super::store::{Locate, Slot, Table};
use super::{Id, MAX_IDS, next_id};
use crate::error::Error;

const NO_PARENT: u32 = MAX_IDS as u32;
/// A hashed table for this many states is cleared in well under a millisecond.
const QUICK_TO_CLEAR: usize = 250_000;
const SETTLED: u32 = 1 << 31;

/// `C` is `()` in a breadth-first search.
#[derive(Clone)]
pub(crate) struct Node<S, C> {
    pub(crate) state: S,
    pub(crate) cost: C,
    /// The parent's id, and the `SETTLED` flag.
    link: u32,
}

impl<S, C> Node<S, C> {
    #[inline]
    pub(crate) fn parent(&self) -> Option<Id> {
        Some(self.link & !SETTLED).filter(|&parent| parent != NO_PARENT)
    }

    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.link >= SETTLED
    }

    #[inline]
    pub(crate) fn set_settled(&mut self, settled: bool) {
        self.link = self.link & !SETTLED | if settled { SETTLED } else { 0 };
    }
}

/// Nodes in order of discovery, the sources first.
#[derive(Clone)]
pub(crate) struct Tree<S, C, L> {
    nodes: Vec<Node<S, C>>,
    /// The labels of the nodes after the sources. An `Option` in each node would cost memory.
    labels: Vec<L>,
    sources: usize,
    /// A source gets a label only if a route from another source beats its starting cost.
    source_labels: Vec<Option<L>>,
    table: Table,
    outdated: Outdated,
    /// Whether the table is empty, and as large as `reserve` has made it.
    is_reserved: bool,
    /// Whether the last query had a time budget.
    was_timed: bool,
}

impl<S, C, L> Tree<S, C, L> {
    /// A tree that must be `reset` before it takes a node.
    pub(crate) const fn new() -> Self {
        Self {
            nodes: Vec::new(),
            labels: Vec::new(),
            sources: 0,
            source_labels: Vec::new(),
            table: Table::new(),
            outdated: Outdated::new(),
            is_reserved: false,
            was_timed: false,
        }
    }

    /// These states, all settled, with these costs and these steps from their parents. The first
    /// must be the only source.
    pub(crate) fn of_routes(
        states: Interner<S>,
        routes: impl Iterator<Item = (C, Option<(Id, L)>)>,
    ) -> Result<Self, Error> {
        let (states, table) = states.into_parts();
        let mut tree = Self { table, sources: 1, ..Self::new() };
        tree.nodes.try_reserve_exact(states.len()).map_err(Error::refused)?;
        try_reserve(&mut tree.labels, states.len())?;
        for (state, (cost, step)) in states.into_iter().zip(routes) {
            let (parent, label) = step.unzip();
            tree.nodes.push(Node { state, cost, link: parent.unwrap_or(NO_PARENT) | SETTLED });
            tree.labels.extend(label);
        }
        Ok(tree)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn nodes(&self) -> &[Node<S, C>] {
        &self.nodes
    }

    #[inline]
    pub(crate) fn node(&self, id: Id) -> &Node<S, C> {
        &self.nodes[id as usize]
    }

    #[inline]
    pub(crate) fn node_mut(&mut self, id: Id) -> &mut Node<S, C> {
        &mut self.nodes[id as usize]
    }

    #[inline]
    pub(crate) fn parent(&self, id: Id) -> Option<&Node<S, C>> {
        self.node(id).parent().map(|parent| self.node(parent))
    }

    /// The label of the step from the node's parent.
    #[inline]
    pub(crate) fn label(&self, id: Id) -> Option<&L> {
        match (id as usize).checked_sub(self.sources) {
            Some(at) => Some(&self.labels[at]),
            None => self.source_labels.get(id as usize)?.as_ref(),
        }
    }

    /// Gives a node another route, and makes it unsettled.
    #[inline]
    pub(crate) fn reroute(&mut self, id: Id, cost: C, parent: Id, label: L) -> Result<(), Error> {
        let node = self.node_mut(id);
        (node.cost, node.link) = (cost, parent);
        match (id as usize).checked_sub(self.sources) {
            Some(at) => self.labels[at] = label,
            None => self.label_source(id, label)?,
        }
        Ok(())
    }

    #[cold]
    fn label_source(&mut self, id: Id, label: L) -> Result<(), Error> {
        let missing = self.sources - self.source_labels.len();
        try_reserve(&mut self.source_labels, missing)?;
        self.source_labels.resize_with(self.sources, || None);
        self.source_labels[id as usize] = Some(label);
        Ok(())
    }

    /// The id of the node for this state.
    #[inline]
    pub(crate) fn find<Q: Eq + ?Sized>(&self, store: &impl Locate<Q>, state: &Q) -> Option<Id>
    where
        S: Borrow<Q>,
    {
        // A table has no room at all before its first query, and after it has failed to grow.
        if self.nodes.is_empty() || self.table.is_full(0) {
            return None;
        }
        let is_state = |id: Id| self.node(id).state.borrow() == state;
        store.locate(&self.table, store.key(state), is_state).ok()?.1.filter(|&id| is_state(id))
    }
}

impl<S: Eq, C, L> Tree<S, C, L> {
    pub(crate) fn reset<I: Locate<S>>(&mut self, store: &I) -> Result<(), Error> {
        // Clearing a huge table would overrun a time budget. It grows again in slices.
        let is_hurried = core::mem::take(&mut self.was_timed) && I::HASHES;
        let held = if is_hurried { self.len().min(QUICK_TO_CLEAR) } else { self.len() };
        if !core::mem::take(&mut self.is_reserved) {
            store.reset(&mut self.table, held)?;
        }
        self.nodes.clear();
        self.labels.clear();
        self.sources = 0;
        self.source_labels.clear();
        self.outdated.clear();
        Ok(())
    }

    /// Forgets every node, and starts again from these. Of two that have one state, the first stays.
    pub(crate) fn restart(
        &mut self,
        store: &impl Locate<S>,
        sources: impl IntoIterator<Item = (S, C)>,
    ) -> Result<(), Error> {
        self.reset(store)?;
        for (state, cost) in sources {
            if let (slot, None) = self.locate(store, store.key(&state), &state)? {
                self.add_source(store, slot, state, cost)?;
            }
        }
        Ok(())
    }

    /// Forgets every node, and makes room for `len`.
    pub(crate) fn reserve(&mut self, store: &impl Locate<S>, len: usize) -> Result<(), Error> {
        self.reset(store)?;
        self.nodes.try_reserve_exact(next_id(len)? as usize).map_err(Error::refused)?;
        self.labels.try_reserve_exact(len).map_err(Error::refused)?;
        store.reserve(&mut self.table, len)?;
        self.is_reserved = true;
        Ok(())
    }

    /// The slot for a state that has this key, and its id if it is in the tree.
    #[inline(always)]
    pub(crate) fn locate(
        &self,
        store: &impl Locate<S>,
        key: u64,
        state: &S,
    ) -> Result<(Slot, Option<Id>), Error> {
        store.locate(&self.table, key, |id| self.node(id).state == *state)
    }

    #[inline]
    pub(crate) fn prefetch_slot(&self, store: &impl Locate<S>, key: u64) {
        self.table.prefetch(store.home(&self.table, key));
    }

    #[inline]
    pub(crate) fn prefetch_node(&self, store: &impl Locate<S>, key: u64) {
        let id = self.table.peek_id(store.home(&self.table, key));
        prefetch(&self.nodes, select_unpredictable(id < self.len(), id, 0));
    }

    /// Adds a node with no parent, in a vacant slot. All such nodes come before any other.
    pub(crate) fn add_source(
        &mut self,
        store: &impl Locate<S>,
        slot: Slot,
        state: S,
        cost: C,
    ) -> Result<Id, Error> {
        debug_assert!(self.labels.is_empty());
        self.sources += 1;
        self.push(store, slot, Node { state, cost, link: NO_PARENT })
    }

    /// Adds a node in a vacant slot.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        store: &impl Locate<S>,
        slot: Slot,
        (state, cost, label): (S, C, L),
        parent: Id,
    ) -> Result<Id, Error> {
        let id = self.push(store, slot, Node { state, cost, link: parent })?;
        try_push(&mut self.labels, label).map(|()| id)
    }

    #[inline(always)]
    fn push<I: Locate<S>>(&mut self, store: &I, slot: Slot, node: Node<S, C>) -> Result<Id, Error> {
        let id = self.nodes.len();
        self.table.fill(slot, id as Id);
        while self.nodes.len() == self.nodes.capacity() {
            self.grow_nodes(slot)?;
        }
        self.nodes.push(node);
        if I::HASHES && self.table.is_full(id + 1) {
            self.grow_table(store)?;
        }
        Ok(id as Id)
    }

    /// The capacity never passes the number of ids, so `push` need not count them.
    #[cold]
    #[inline(never)]
    fn grow_nodes(&mut self, filled: Slot) -> Result<(), Error> {
        let more = growth(self.len()).min(MAX_IDS - self.len());
        if more == 0 || self.nodes.try_reserve_exact(more).is_err() {
            self.table.vacate(filled);
            return Err(Error::OutOfMemory);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow_table(&mut self, store: &impl Locate<S>) -> Result<(), Error> {
        self.table.grow(store, self.nodes.len(), key_of(store, &self.nodes, &self.outdated))
    }

    /// Pays for one expansion. Under a time budget it first does a slice of any coming growth.
    #[inline]
    pub(crate) fn charge(
        &mut self,
        store: &impl Locate<S>,
        meter: &mut Meter,
        stored: usize,
    ) -> Result<(), Error> {
        if meter.charge_if_sure(stored) {
            Ok(())
        } else {
            self.grow_and_charge(store, meter, stored)
        }
    }

    #[cold]
    #[inline(never)]
    fn grow_and_charge(
        &mut self,
        store: &impl Locate<S>,
        meter: &mut Meter,
        stored: usize,
    ) -> Result<(), Error> {
        if meter.has_clock() && stored <= meter.budget.states {
            self.was_timed = true;
            skip_slow_copies(&mut self.nodes);
            skip_slow_copies(&mut self.labels);
            let key_of = key_of(store, &self.nodes, &self.outdated);
            self.table.grow_ahead(store, self.nodes.len(), key_of, meter)?;
        }
        meter.charge(stored)
    }
}

fn key_of<S, C>(
    store: &impl Locate<S>,
    nodes: &[Node<S, C>],
    outdated: &Outdated,
) -> impl Fn(usize) -> Option<u64> {
    |id| (!outdated.holds(id as Id)).then(|| store.key(&nodes[id].state))
}
