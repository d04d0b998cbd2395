use core::hash::{BuildHasher, Hash};

use super::hasher::{DefaultHasher, GOLDEN};
use super::{Locate, Slot, Table};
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
const GROUP: usize = 4;
const FEWEST_SLOTS: usize = 1 << 11;
/// A table of up to this many slots is cheap, so it is kept sparse, which shortens probes.
const SMALL_TABLE: usize = 1 << 16;

/// How many ids a table of this many slots may hold.
fn room(slots: usize) -> usize {
    if slots <= SMALL_TABLE { slots / 4 } else { MAX_IDS.min(slots / 2) }
}

fn empty_table(table: &mut Table, slots: usize) -> Result<usize, Error> {
    table.slots.clear();
    table.slots.try_reserve_exact(slots).map_err(Error::refused)?;
    table.slots.resize(slots, 0);
    table.shift = u64::BITS - slots.ilog2();
    Ok(room(slots))
}

impl<S: Hash + ?Sized, H: BuildHasher> Locate<S> for Hashed<H> {
    const HASHES: bool = true;

    fn reset(&self, table: &mut Table, held: usize) -> Result<usize, Error> {
        // The next query is likely to be about as large as the last.
        let mut slots = table.slots.len().max(FEWEST_SLOTS);
        while slots > FEWEST_SLOTS && room(slots / 2) > held {
            slots /= 2;
        }
        empty_table(table, slots)
    }

    fn grow(&self, table: &mut Table) -> Result<usize, Error> {
        let slots = table.slots.len();
        if room(slots) == MAX_IDS {
            return Err(Error::OutOfMemory);
        }
        // Clearing slots is far cheaper than filling them again, so a small table grows in leaps.
        let factor = match slots {
            FEWEST_SLOTS => 8,
            ..SMALL_TABLE => 4,
            _ => 2,
        };
        empty_table(table, slots * factor)
    }

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        self.0.hash_one(state)
    }

    #[inline(always)]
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
#[inline(always)]
fn home(table: &Table, hash: u64) -> Slot {
    let tag = hash as u32 & !(table.slots.len() - 1) as u32;
    Slot { index: (hash >> table.shift ^ hash & 0xff) as usize, offset: tag + 1 }
}

/// The step from one group to the next. It mixes the hash anew, so that states with a pattern that
/// gives them one home part ways at once. An odd number of groups reaches every group.
#[cold]
#[inline(never)]
fn stride(hash: u64) -> usize {
    let product = u128::from(hash >> 8) * u128::from(GOLDEN);
    ((product >> 64 ^ product >> 24) as usize | 1).wrapping_mul(GROUP)
}
