//! Look-ups between the nodes of a graph and ids of the user's own.

use core::borrow::Borrow;
use core::fmt;
use core::hash::Hash;

use foldhash::fast::RandomState;

use crate::engine::interner::Interner;
use crate::engine::store::Hashed;
use crate::error::Error;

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
    ids: Interner<I>,
    /// Ids come from files, so the hasher is keyed.
    store: Hashed<RandomState>,
}

impl<I> NodeIds<I> {
    pub(super) fn new() -> Self {
        Self { ids: Interner::new(), store: Hashed::default() }
    }

    /// The node with this id.
    #[must_use]
    pub fn node<Q: Eq + Hash + ?Sized>(&self, id: &Q) -> Option<u32>
    where
        I: Borrow<Q>,
    {
        self.ids.find(&self.store, id)
    }

    /// The id of this node.
    #[must_use]
    pub fn id(&self, node: u32) -> Option<&I> {
        self.as_slice().get(node as usize)
    }

    /// All ids, in the order of their nodes.
    #[must_use]
    pub fn as_slice(&self) -> &[I] {
        self.ids.states()
    }

    pub(super) fn insert(&mut self, id: I) -> Result<u32, Error>
    where
        I: Eq + Hash,
    {
        self.ids.intern(&self.store, id)
    }
}

impl<I: PartialEq> PartialEq for NodeIds<I> {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl<I: Eq> Eq for NodeIds<I> {}

impl<I: fmt::Debug> fmt::Debug for NodeIds<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NodeIds").field(&self.as_slice()).finish()
    }
}
