//! A tree while edges are relaxed into it. Nothing here allocates or fails.

use alloc::vec::Vec;

use super::labels::Labels;
use super::node::Node;
use crate::engine::Id;
use crate::engine::store::{Layout, Locate, Slot, Slots};

pub(crate) struct View<'a, S, C, L> {
    pub(super) slots: Slots<&'a mut [u32]>,
    pub(super) room: usize,
    pub(super) nodes: &'a mut Vec<Node<S, C>>,
    pub(super) labels: &'a mut Labels<L>,
}

impl<S, C, L> View<'_, S, C, L> {
    #[inline(always)]
    pub(crate) fn node(&self, id: Id) -> &Node<S, C> {
        &self.nodes[id as usize]
    }

    /// From now on `locate` finds no slot, so that every edge is spilled.
    #[inline(always)]
    pub(crate) fn close(&mut self) {
        self.slots.close();
    }

    #[inline(always)]
    pub(crate) fn slots(&self) -> Slots<&[u32]> {
        self.slots.read()
    }

    /// The slot for a state that has this key, and its id if it is in the tree.
    #[inline(always)]
    pub(crate) fn locate(
        &self,
        store: &impl Locate<S>,
        key: u64,
        state: &S,
    ) -> Option<(Slot, Option<Id>)>
    where
        S: Eq,
    {
        self.slots.locate(store, key, self.nodes, |node| node.state == *state)
    }

    /// Whether `add` can be called.
    #[inline(always)]
    pub(crate) fn has_room<I: Layout>(&self, _: &I) -> bool {
        self.nodes.len() != self.nodes.capacity()
            && self.labels.has_room()
            && (!I::HASHES || self.nodes.len() < self.room)
    }

    /// Adds a node in a vacant slot.
    #[inline(always)]
    pub(crate) fn add(&mut self, slot: Slot, (state, cost, label): (S, C, L), parent: Id) -> Id {
        let id = self.nodes.len() as Id;
        self.nodes.push(Node::new(state, cost, Some(parent)));
        self.slots.fill(slot, id);
        self.labels.push(label);
        id
    }

    /// Gives a node that is no source another route, and makes it unsettled.
    #[inline(always)]
    pub(crate) fn reroute(&mut self, id: Id, cost: C, parent: Id, label: L) {
        self.nodes[id as usize].reroute(cost, parent);
        self.labels.set(id, label);
    }

    /// Whether a node is one of the sources, whose labels are kept apart.
    #[inline(always)]
    pub(crate) fn is_source(&self, id: Id) -> bool {
        (id as usize) < self.labels.sources
    }
}
