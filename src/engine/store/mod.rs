//! From a state to its id. The states themselves are in the [`Tree`](super::tree::Tree).

mod dense;
mod hashed;
mod hasher;

pub use dense::{Dense, DenseIndex, OwnIndex};
pub use hashed::Hashed;

use alloc::vec::Vec;

use crate::engine::Id;
use crate::engine::memory::{prefetch, try_push};
use crate::error::Error;

/// A way for a [`Search`](crate::Search) to recognise states of type `S`: [`Hashed`] or [`Dense`].
/// The trait is sealed; name it to write code that takes either.
///
/// ```
/// use bestfirst::{Error, Search, Store};
///
/// fn doublings<I: Store<u32>>(search: &mut Search<u32, usize, (), I>) -> Result<usize, Error> {
///     Ok(search.bfs_all([1], |&n, out| out.push(n * 2 % 11), None)?.len())
/// }
/// assert_eq!(doublings(&mut Search::new())?, 10);
/// assert_eq!(doublings(&mut Search::dense(11, |&n: &u32| n as usize))?, 10);
/// # Ok::<(), Error>(())
/// ```
pub trait Store<S: ?Sized>: Locate<S> {}

impl<S: ?Sized, T: Locate<S>> Store<S> for T {}

/// The memory of a store. It is apart from the store so that one store can serve several tables.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Zero when empty, otherwise an id plus the store's offset for that slot.
    slots: Vec<u32>,
    /// A dense store's offset; slots below it belong to earlier queries.
    floor: u32,
    /// How many bits of a hash are too many for a slot's index.
    shift: u32,
}

/// The slot where a state is, or would go.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    index: usize,
    offset: u32,
}

impl Table {
    #[inline(always)]
    pub(crate) fn fill(&mut self, slot: Slot, id: Id) {
        self.slots[slot.index] = slot.offset + id;
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: Slot) {
        prefetch(&self.slots, slot.index);
    }

    /// The id in the slot if it may be that of the slot's state, and otherwise any number.
    #[inline(always)]
    pub(crate) fn glance(&self, slot: Slot) -> usize {
        self.slots.get(slot.index).map_or(0, |entry| entry.wrapping_sub(slot.offset) as usize)
    }

    /// Lengthens a dense table, for a query that numbers states as it meets them.
    #[inline]
    pub(crate) fn cover(&mut self, len: usize) -> Result<(), Error> {
        while self.slots.len() < len {
            try_push(&mut self.slots, 0)?;
        }
        Ok(())
    }

    /// Only the newest entry may be removed: no other entry has probed past it.
    #[inline(always)]
    pub(crate) fn vacate(&mut self, slot: Slot) {
        self.slots[slot.index] = 0;
    }
}

pub trait Locate<S: ?Sized> {
    /// Empties a table that holds `held` ids, in time proportional to that.
    /// Returns how many ids it can take before it must grow.
    fn reset(&self, table: &mut Table, held: usize) -> Result<usize, Error>;

    /// Empties and enlarges the table, for the caller to fill again. Returns as `reset` does.
    fn grow(&self, table: &mut Table) -> Result<usize, Error>;

    /// Whether finding a state takes so long that comparing it with one other first can pay.
    const HASHES: bool;

    /// The hash or the index of `state`.
    fn key(&self, state: &S) -> u64;

    /// The first slot that `locate` would try. It may be out of range.
    fn home(&self, table: &Table, key: u64) -> Slot;

    /// The slot for a state, and the id in it. `is_state` says whether an id stands for that state.
    fn locate(
        &self,
        table: &Table,
        key: u64,
        is_state: impl Fn(Id) -> bool,
    ) -> Result<(Slot, Option<Id>), Error>;
}
