//! Open addressing over ids. A slot is four bytes: an id, and in the bits that ids do not need yet,
//! a tag from the hash. So a probe nearly never reads a state other than the one that it looks for.

use core::hash::{BuildHasher, Hash};

use super::hasher::{DefaultHasher, GOLDEN, fold_multiply};
use super::{Locate, Slot, Table};
use crate::engine::memory::try_filled;
use crate::engine::{Id, MAX_IDS};
use crate::error::Error;

/// The [`Store`](crate::Store) that finds a state by its hash. It is the default.
///
/// The default hasher is fast and has a fixed seed. If an adversary chooses the states, give
/// [`Search::with_hasher`](crate::Search::with_hasher) a keyed one. No answer depends on the hasher.
///
/// ```
/// use bestfirst::{Hashed, Search};
/// use std::hash::RandomState;
///
/// let search: Search<String, u32, (), Hashed<RandomState>> = Search::with_hasher(RandomState::new());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Hashed<H = DefaultHasher>(pub(crate) H);

/// How many neighboring slots are tried before a jump.
const GROUP: usize = 2;
const FEWEST_SLOTS: usize = 32;
/// A table of up to this many slots is cheap, so it is kept sparse, which shortens probes.
const SMALL_TABLE: usize = 1 << 15;

/// How many ids a table of this many slots may hold.
fn room(slots: usize) -> usize {
    match slots {
        ..256 => slots / 8 * 5,
        256..=SMALL_TABLE => slots / 8 * 3,
        _ => MAX_IDS.min(slots / 2),
    }
}

/// The number of slots that a full table grows to.
pub(super) fn grown(slots: usize) -> Result<usize, Error> {
    let factor = if slots < SMALL_TABLE { 4 } else { 2 };
    slots.checked_mul(factor).filter(|_| room(slots) < MAX_IDS).ok_or(Error::OutOfMemory)
}

/// Makes this an empty table of so many slots.
pub(super) fn resize(table: &mut Table, slots: usize) -> Result<(), Error> {
    if slots <= table.slots.capacity() {
        table.slots.clear();
        table.slots.resize(slots, 0);
    } else {
        // Freeing the old slots first lowers the peak, and spares a copy of them.
        *table = Table::new();
        table.slots = try_filled(0, slots)?;
    }
    adopt_size(table);
    Ok(())
}

/// Sets what follows from the number of slots.
pub(super) fn adopt_size(table: &mut Table) {
    let slots = table.slots.len();
    // A table that is smaller than a tile folds the lowest byte, so that all of it counts.
    table.shift = if slots < 256 { 2 } else { u64::BITS - slots.ilog2() };
    table.room = room(slots);
}

fn slots_for(len: usize) -> Result<usize, Error> {
    let mut slots = FEWEST_SLOTS;
    while room(slots) <= len {
        slots = grown(slots)?;
    }
    Ok(slots)
}

impl<S: Hash + ?Sized, H: BuildHasher> Locate<S> for Hashed<H> {
    const HASHES: bool = true;

    fn reset(&self, table: &mut Table, held: usize) -> Result<(), Error> {
        table.growth = None;
        // The next query is likely to be about as large as the last.
        resize(table, slots_for(held)?.min(table.slots.len()).max(FEWEST_SLOTS))
    }

    fn reserve(&self, table: &mut Table, len: usize) -> Result<(), Error> {
        resize(table, slots_for(len)?)
    }

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        self.0.hash_one(state)
    }

    #[inline]
    fn home(&self, table: &Table, hash: u64) -> Slot {
        home(table, hash)
    }

    #[inline(always)]
    fn locate(
        &self,
        table: &Table,
        hash: u64,
        is_state: impl Fn(Id) -> bool,
    ) -> Result<(Slot, Option<Id>), Error> {
        let mask = table.slots.len() - 1;
        let Slot { mut index, offset } = home(table, hash);
        let mut tries: usize = 0;
        loop {
            let entry = table.slots[index];
            let id = entry.wrapping_sub(offset);
            if (id as usize) < mask && is_state(id) {
                return Ok((Slot { index, offset }, Some(id)));
            }
            if entry == 0 {
                return Ok((Slot { index, offset }, None));
            }
            // Go round the group, which shares a cache line, and then jump to another.
            index ^= (tries ^ (tries + 1)) % GROUP;
            tries += 1;
            if tries.is_multiple_of(GROUP) {
                index = index.wrapping_add(stride(hash)) & mask;
            }
        }
    }
}

/// Hashes that differ only in their lowest byte lie side by side. The bits of a slot that ids do
/// not need yet hold part of the hash, which spares nearly every comparison with another state.
#[inline]
fn home(table: &Table, hash: u64) -> Slot {
    let mask = table.slots.len() - 1;
    // Multiplying carries the lowest byte up, so that states side by side differ in their tags.
    let tag = (hash as u32).wrapping_mul(GOLDEN as u32) & !mask as u32;
    Slot { index: (hash >> table.shift ^ hash & 0xff) as usize & mask, offset: tag + 1 }
}

/// The step from one group to the next. It mixes the hash anew, so that states with a pattern that
/// gives them one home part ways at once. An odd number of groups reaches every group.
#[inline]
fn stride(hash: u64) -> usize {
    ((fold_multiply(hash >> 8, GOLDEN) >> 24) as usize | 1).wrapping_mul(GROUP)
}
