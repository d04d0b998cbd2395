//! Look-ups between the nodes of a graph and ids of the user's own.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use crate::engine::memory::{try_filled, try_push};
use crate::engine::next_id;
use crate::error::Error;

const EMPTY: u32 = u32::MAX;

/// The id of each node of a graph that a [`GraphBuilder`](super::GraphBuilder) made, and the node of
/// each id. Both look-ups take constant time.
///
/// ```
/// let mut builder = bestfirst::spaces::GraphBuilder::new();
/// builder.add_edge("Ash".to_owned(), "Elm".to_owned(), 4)?;
/// let (_, towns) = builder.build()?;
///
/// assert_eq!((towns.node("Elm"), towns.node("Oak")), (Some(1), None));
/// assert_eq!(towns.id(0).unwrap(), "Ash");
/// assert_eq!(towns.as_slice(), ["Ash", "Elm"]);
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone)]
pub struct NodeIds<I> {
    ids: Vec<I>,
    /// A hash table of nodes, probed linearly. Its length is a power of two, and half is empty.
    slots: Vec<u32>,
    hasher: RandomState,
}

impl<I> NodeIds<I> {
    pub(super) fn new() -> Self {
        Self { ids: Vec::new(), slots: Vec::new(), hasher: RandomState::default() }
    }

    /// The node with this id.
    #[must_use]
    pub fn node<Q: Eq + Hash + ?Sized>(&self, id: &Q) -> Option<u32>
    where
        I: Borrow<Q>,
    {
        let slot = self.probe(id, |node| self.ids[node as usize].borrow() == id)?;
        Some(self.slots[slot]).filter(|&node| node != EMPTY)
    }

    /// The id of this node.
    #[must_use]
    pub fn id(&self, node: u32) -> Option<&I> {
        self.ids.get(node as usize)
    }

    /// All ids, in the order of their nodes.
    #[must_use]
    pub fn as_slice(&self) -> &[I] {
        &self.ids
    }

    pub(super) fn insert(&mut self, id: I) -> Result<u32, Error>
    where
        I: Eq + Hash,
    {
        if let Some(node) = self.node(&id) {
            return Ok(node);
        }
        let node = next_id(self.ids.len())?;
        if self.ids.len() >= self.slots.len() / 2 {
            self.slots = try_filled(EMPTY, self.slots.len().max(8) * 2)?;
            (0..node).for_each(|node| self.place(node));
        }
        try_push(&mut self.ids, id)?;
        self.place(node);
        Ok(node)
    }

    fn place(&mut self, node: u32)
    where
        I: Hash,
    {
        if let Some(slot) = self.probe(&self.ids[node as usize], |_| false) {
            self.slots[slot] = node;
        }
    }

    /// The first slot for `id` that is empty or holds a match. `None` if there are no slots.
    fn probe<Q: Hash + ?Sized>(&self, id: &Q, is_match: impl Fn(u32) -> bool) -> Option<usize> {
        let mask = self.slots.len().checked_sub(1)?;
        let mut slot = self.hasher.hash_one(id) as usize & mask;
        while self.slots[slot] != EMPTY && !is_match(self.slots[slot]) {
            slot = (slot + 1) & mask;
        }
        Some(slot)
    }
}

impl<I: PartialEq> PartialEq for NodeIds<I> {
    fn eq(&self, other: &Self) -> bool {
        self.ids == other.ids
    }
}

impl<I: Eq> Eq for NodeIds<I> {}

impl<I: fmt::Debug> fmt::Debug for NodeIds<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NodeIds").field(&self.ids).finish()
    }
}
