use core::hash::{BuildHasher, Hash};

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

#[derive(Clone, Debug, Default)]
pub struct DefaultHasher;

impl BuildHasher for DefaultHasher {
    type Hasher = foldhash::fast::FoldHasher<'static>;
    #[inline(always)]
    fn build_hasher(&self) -> Self::Hasher {
        foldhash::fast::FixedState::default().build_hasher()
    }
}

const FEWEST_SLOTS: usize = 256;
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
    Ok(room(slots))
}

impl<S: Hash + ?Sized, H: BuildHasher> Locate<S> for Hashed<H> {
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
        empty_table(table, if slots < SMALL_TABLE { slots * 4 } else { slots * 2 })
    }

    /// Linear probing. The bits of a slot that ids do not need yet hold part of the hash, which
    /// spares nearly every comparison with another state.
    #[inline(always)]
    fn locate(
        &self,
        table: &Table,
        state: &S,
        is_state: impl Fn(Id) -> bool,
    ) -> Result<(Slot, Option<Id>), Error> {
        let hash = self.0.hash_one(state);
        let mask = table.slots.len() - 1;
        let offset = (hash as u32 & !(mask as u32)) + 1;
        let mut index = hash as usize & mask;
        loop {
            let entry = table.slots[index];
            let id = entry.wrapping_sub(offset);
            if (id as usize) < mask && is_state(id) {
                return Ok((Slot { index, offset }, Some(id)));
            }
            if entry == 0 {
                return Ok((Slot { index, offset }, None));
            }
            index = (index + 1) & mask;
        }
    }
}
