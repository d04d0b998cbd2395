//! The memory of a store. It is apart from the store so that one store can serve several tables.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::Locate;
use super::hashed::{grown, resize};
use super::slicing::Growth;
use crate::engine::Id;
use crate::engine::memory::prefetch;
use crate::error::Error;

/// How many cache misses overlap while a grown table is filled.
pub(super) const REFILL_BATCH: usize = 32;

#[derive(Clone, Debug)]
pub struct Table {
    /// An id plus the store's offset for that slot. Zero is vacant.
    pub(super) slots: Vec<u32>,
    /// A dense store's offset; slots below it belong to earlier queries.
    pub(super) floor: u32,
    /// How many bits of a hash are too many for a slot's index.
    pub(super) shift: u32,
    /// How many ids fill the table.
    pub(super) room: usize,
    /// How far `grow_ahead` has come.
    pub(super) growth: Option<Box<Growth>>,
}

/// The slot where a state is, or would go.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub(super) index: usize,
    pub(super) offset: u32,
}

impl Table {
    pub(crate) const fn new() -> Self {
        Self { slots: Vec::new(), floor: 0, shift: 0, room: 0, growth: None }
    }

    #[inline]
    pub(crate) fn fill(&mut self, slot: Slot, id: Id) {
        self.slots[slot.index] = slot.offset + id;
    }

    /// For when a state gets another id, which a half-filled larger table would miss.
    pub(crate) fn stop_growing_ahead(&mut self) {
        self.growth = None;
    }

    /// Only the newest entry may be removed: no other entry has probed past it.
    #[inline]
    pub(crate) fn vacate(&mut self, slot: Slot) {
        self.slots[slot.index] = 0;
    }

    #[inline]
    pub(crate) fn prefetch(&self, slot: Slot) {
        prefetch(&self.slots, slot.index);
    }

    /// The id in the slot if it may be that of the slot's state, and otherwise any number.
    #[inline]
    pub(crate) fn peek_id(&self, slot: Slot) -> usize {
        self.slots.get(slot.index).map_or(0, |entry| entry.wrapping_sub(slot.offset) as usize)
    }

    /// Whether a table that holds `len` ids must grow before it takes another.
    #[inline]
    pub(crate) fn is_full(&self, len: usize) -> bool {
        len >= self.room
    }

    /// Enlarges the table, and fills it again with the ids below `len` that have a key.
    #[cold]
    #[inline(never)]
    pub(crate) fn grow<S, I: Locate<S>>(
        &mut self,
        store: &I,
        len: usize,
        key_of: impl Fn(usize) -> Option<u64>,
    ) -> Result<(), Error> {
        if !I::HASHES {
            return Err(Error::OutOfMemory);
        }
        self.growth = None;
        resize(self, grown(self.slots.len())?)?;
        let mut starts = (0..len).step_by(REFILL_BATCH);
        starts
            .try_for_each(|start| self.refill(store, start..len.min(start + REFILL_BATCH), &key_of))
    }

    /// Going by id reads the states straight through memory.
    #[inline]
    pub(super) fn refill<S>(
        &mut self,
        store: &impl Locate<S>,
        ids: Range<usize>,
        key_of: impl Fn(usize) -> Option<u64>,
    ) -> Result<(), Error> {
        let (mut batch, mut len) = ([(0, 0); REFILL_BATCH], 0);
        for (id, key) in ids.filter_map(|id| Some((id as Id, key_of(id)?))) {
            self.prefetch(store.home(self, key));
            (batch[len % REFILL_BATCH], len) = ((id, key), len + 1);
        }
        for &(id, key) in &batch[..len] {
            let (vacant, _) = store.locate(self, key, |_| false)?;
            self.fill(vacant, id);
        }
        Ok(())
    }
}
