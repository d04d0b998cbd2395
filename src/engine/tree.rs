//! The states that a query has found, each with its cost and the step that led to it.

use alloc::vec::Vec;
use core::borrow::Borrow;

use super::store::{Locate, Slot, Table};
use crate::engine::memory::{prefetch, try_push};
use crate::engine::{Id, MAX_IDS};
use crate::error::Error;
use crate::path::Path;

const NO_PARENT: u32 = MAX_IDS as u32;
const SETTLED: u32 = 1 << 31;
/// How many cache misses overlap while a grown table is filled.
const REFILL_BATCH: usize = 32;

/// `C` is the cost, or whatever else an algorithm keeps for each state.
#[derive(Clone)]
pub(crate) struct Node<S, C> {
    pub(crate) state: S,
    pub(crate) cost: C,
    /// The parent's id, and the `SETTLED` flag.
    link: u32,
}

impl<S, C> Node<S, C> {
    #[inline(always)]
    pub(crate) fn parent(&self) -> Option<Id> {
        Some(self.link & !SETTLED).filter(|&parent| parent != NO_PARENT)
    }

    #[inline(always)]
    pub(crate) fn is_settled(&self) -> bool {
        self.link >= SETTLED
    }

    #[inline(always)]
    pub(crate) fn set_settled(&mut self, settled: bool) {
        self.link = self.link & !SETTLED | if settled { SETTLED } else { 0 };
    }
}

/// Nodes in order of discovery, the sources first.
#[derive(Clone)]
pub(crate) struct Tree<S, C, L> {
    nodes: Vec<Node<S, C>>,
    /// A source has a label only if a route from another source beats its starting cost.
    source_labels: Vec<Option<L>>,
    /// Apart from the nodes, where an `Option<()>` would cost memory.
    labels: Vec<L>,
    table: Table,
    /// How many nodes the table can take before it must grow.
    room: usize,
}

impl<S, C, L> Tree<S, C, L> {
    /// A tree that must be `reset` before it takes a node.
    pub(crate) fn new() -> Self {
        Self {
            nodes: Vec::new(),
            source_labels: Vec::new(),
            labels: Vec::new(),
            table: Table::default(),
            room: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn nodes(&self) -> &[Node<S, C>] {
        &self.nodes
    }

    #[inline(always)]
    pub(crate) fn node(&self, id: Id) -> &Node<S, C> {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    pub(crate) fn node_mut(&mut self, id: Id) -> &mut Node<S, C> {
        &mut self.nodes[id as usize]
    }

    /// The label of the step from the node's parent.
    pub(crate) fn label(&self, id: Id) -> Option<&L> {
        match (id as usize).checked_sub(self.source_labels.len()) {
            Some(at) => Some(&self.labels[at]),
            None => self.source_labels[id as usize].as_ref(),
        }
    }

    /// Gives a node another route, and makes it unsettled.
    #[inline(always)]
    pub(crate) fn reroute(&mut self, id: Id, cost: C, parent: Id, label: L) {
        let node = self.node_mut(id);
        node.cost = cost;
        node.link = parent;
        match (id as usize).checked_sub(self.source_labels.len()) {
            Some(at) => self.labels[at] = label,
            None => self.source_labels[id as usize] = Some(label),
        }
    }

    #[inline]
    pub(crate) fn cover(&mut self, len: usize) -> Result<(), Error> {
        self.table.cover(len)
    }

    /// The same states, all settled, with these costs and these steps from their parents.
    /// The first must be the only source.
    pub(crate) fn with_routes<D, M>(
        self,
        routes: impl Iterator<Item = (D, Option<(Id, M)>)>,
    ) -> Result<Tree<S, D, M>, Error> {
        let (mut nodes, mut labels) = (Vec::new(), Vec::new());
        nodes.try_reserve_exact(self.len()).map_err(Error::refused)?;
        labels.try_reserve_exact(self.len()).map_err(Error::refused)?;
        for (Node { state, .. }, (cost, step)) in self.nodes.into_iter().zip(routes) {
            let (parent, label) = step.unzip();
            nodes.push(Node { state, cost, link: parent.unwrap_or(NO_PARENT) | SETTLED });
            labels.extend(label);
        }
        let source_labels = alloc::vec![None];
        Ok(Tree { nodes, source_labels, labels, table: self.table, room: self.room })
    }

    /// The state of the node's parent; for a source, its own.
    #[inline(always)]
    pub(crate) fn came_from(&self, id: Id) -> &S {
        &self.node(self.node(id).parent().unwrap_or(id)).state
    }

    /// The ids from this node back to its source.
    pub(crate) fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        core::iter::successors(Some(id), |&id| self.node(id).parent())
    }

    /// Each step from this node back to its source: the state that it ends in, and its label.
    pub(crate) fn steps_back(&self, id: Id) -> impl Iterator<Item = (&S, &L)> {
        self.ancestry(id)
            .filter_map(|id| Some((&self.node(self.node(id).parent()?).state, self.label(id)?)))
    }

    /// The id of the newest node for this state.
    #[inline]
    pub(crate) fn find<Q: Eq + ?Sized>(&self, store: &impl Locate<Q>, state: &Q) -> Option<Id>
    where
        S: Borrow<Q>,
    {
        if self.nodes.is_empty() {
            return None;
        }
        let is_state = |id: Id| self.node(id).state.borrow() == state;
        store.locate(&self.table, store.key(state), is_state).ok()?.1.filter(|&id| is_state(id))
    }
}

impl<S: Eq, C, L> Tree<S, C, L> {
    pub(crate) fn reset(&mut self, store: &impl Locate<S>) -> Result<(), Error> {
        self.room = store.reset(&mut self.table, self.nodes.len())?;
        self.nodes.clear();
        self.source_labels.clear();
        self.labels.clear();
        Ok(())
    }

    /// The slot for `state`, and its id if it is in the tree.
    #[inline(always)]
    pub(crate) fn locate(
        &self,
        store: &impl Locate<S>,
        state: &S,
    ) -> Result<(Slot, Option<Id>), Error> {
        self.locate_by(store, store.key(state), state)
    }

    /// The same, with the state's key at hand.
    #[inline(always)]
    pub(crate) fn locate_by(
        &self,
        store: &impl Locate<S>,
        key: u64,
        state: &S,
    ) -> Result<(Slot, Option<Id>), Error> {
        store.locate(&self.table, key, |id| self.node(id).state == *state)
    }

    /// Starts to load what `locate` will need for these edges: first the slots, then the nodes.
    /// Leaves their keys in `keys`.
    #[inline(always)]
    pub(crate) fn prefetch<D, M>(
        &self,
        store: &impl Locate<S>,
        edges: &[(S, D, M)],
        keys: &mut Vec<u64>,
    ) {
        keys.clear();
        keys.extend(edges.iter().map(|(state, ..)| {
            let key = store.key(state);
            self.table.prefetch(store.home(&self.table, key));
            key
        }));
        for &key in &*keys {
            let id = self.table.glance(store.home(&self.table, key));
            prefetch(&self.nodes, core::hint::select_unpredictable(id < self.len(), id, 0));
        }
    }

    /// Adds a node with no parent. All such nodes come before any other.
    pub(crate) fn add_source(
        &mut self,
        store: &impl Locate<S>,
        slot: Slot,
        state: S,
        cost: C,
    ) -> Result<Id, Error> {
        debug_assert!(self.labels.is_empty());
        try_push(&mut self.source_labels, None)?;
        self.push(store, slot, Node { state, cost, link: NO_PARENT })
    }

    /// Forgets every node, and starts again from this one.
    pub(crate) fn restart(
        &mut self,
        store: &impl Locate<S>,
        state: S,
        cost: C,
    ) -> Result<Id, Error> {
        self.reset(store)?;
        let (slot, _) = self.locate(store, &state)?;
        self.add_source(store, slot, state, cost)
    }

    /// Adds a node. It takes the slot over from an older node for the same state, if there is one.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        store: &impl Locate<S>,
        slot: Slot,
        (state, cost, label): (S, C, L),
        parent: Id,
    ) -> Result<Id, Error> {
        try_push(&mut self.labels, label)?;
        self.push(store, slot, Node { state, cost, link: parent })
    }

    #[inline(always)]
    fn push(&mut self, store: &impl Locate<S>, slot: Slot, node: Node<S, C>) -> Result<Id, Error> {
        let id = self.nodes.len() as Id;
        try_push(&mut self.nodes, node)?;
        self.table.fill(slot, id);
        if self.nodes.len() >= self.room {
            self.grow_table(store)?;
        }
        Ok(id)
    }

    /// Removes the newest node, which is no source. `slot` is what `locate` gives for it.
    #[inline(always)]
    pub(crate) fn pop(&mut self, slot: Slot) {
        self.table.vacate(slot);
        self.nodes.pop();
        self.labels.pop();
    }

    /// Fills the larger table in id order, which reads the states straight through memory.
    #[cold]
    #[inline(never)]
    fn grow_table(&mut self, store: &impl Locate<S>) -> Result<(), Error> {
        self.room = store.grow(&mut self.table)?;
        let Self { nodes, table, .. } = self;
        let mut keys = [0; REFILL_BATCH];
        for first in (0..nodes.len()).step_by(REFILL_BATCH) {
            let batch = &nodes[first..nodes.len().min(first + REFILL_BATCH)];
            for (key, node) in keys.iter_mut().zip(batch) {
                *key = store.key(&node.state);
                table.prefetch(store.home(table, *key));
            }
            for (at, node) in batch.iter().enumerate() {
                let is_older = |id: Id| nodes[id as usize].state == node.state;
                let (slot, _) = store.locate(table, keys[at], is_older)?;
                table.fill(slot, (first + at) as Id);
            }
        }
        Ok(())
    }
}

impl<S: Clone, C, L: Clone> Tree<S, C, L> {
    /// The states and labels from a source to this node.
    /// They have room for `spare` more steps.
    pub(crate) fn trace(&self, id: Id, spare: usize) -> (Vec<S>, Vec<L>) {
        let len = self.ancestry(id).count() + spare;
        let (mut states, mut labels) = (Vec::with_capacity(len), Vec::with_capacity(len - 1));
        for id in self.ancestry(id) {
            states.push(self.node(id).state.clone());
            labels.extend(self.label(id).cloned());
        }
        states.reverse();
        labels.reverse();
        (states, labels)
    }

    pub(crate) fn path(&self, id: Id) -> Path<S, C, L>
    where
        C: Clone,
    {
        let (states, labels) = self.trace(id, 0);
        Path::new(states, self.node(id).cost.clone(), labels)
    }
}
