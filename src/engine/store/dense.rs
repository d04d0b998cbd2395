use core::fmt;

use super::{Locate, Slot, Table};
use crate::engine::memory::try_filled;
use crate::engine::{Id, MAX_IDS};
use crate::error::Error;

/// Numbers states from 0, for [`Search::dense`](crate::Search::dense). No two states may share a
/// number.
///
/// Every `Fn(&S) -> usize` is one. Implement it on a struct when the type of the `Search` must be
/// written down:
///
/// ```
/// use bestfirst::{Dense, DenseIndex, Search};
///
/// struct RowMajor { width: usize }
///
/// impl DenseIndex<(usize, usize)> for RowMajor {
///     fn index(&self, &(x, y): &(usize, usize)) -> usize { y * self.width + x }
/// }
///
/// struct Unit { search: Search<(usize, usize), u32, (), Dense<RowMajor>> }
/// let unit = Unit { search: Search::dense(64 * 48, RowMajor { width: 64 }) };
/// ```
pub trait DenseIndex<S: ?Sized> {
    /// The number of `state`, below the length of the store.
    fn index(&self, state: &S) -> usize;
}

impl<S: ?Sized, F: Fn(&S) -> usize> DenseIndex<S> for F {
    #[inline]
    fn index(&self, state: &S) -> usize {
        self(state)
    }
}

/// The [`DenseIndex`] of states that are numbers already: `u32` or `usize`.
///
/// ```
/// use bestfirst::{Dense, OwnIndex, Search};
///
/// let search: Search<u32, u64, (), Dense<OwnIndex>> = Search::dense(1_000, OwnIndex);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnIndex;

impl DenseIndex<u32> for OwnIndex {
    #[inline]
    fn index(&self, state: &u32) -> usize {
        *state as usize
    }
}

impl DenseIndex<usize> for OwnIndex {
    #[inline]
    fn index(&self, state: &usize) -> usize {
        *state
    }
}

/// The [`Store`](crate::Store) that finds a state by its number, with no hashing.
///
/// It takes four bytes for each possible state, besides the states that a query reaches.
/// [`Search::dense`](crate::Search::dense) makes one.
///
/// ```
/// use bestfirst::{Dense, Search};
///
/// let search: Search<u8, u32, (), Dense<fn(&u8) -> usize>> = Search::dense(256, |&n| n.into());
/// ```
#[derive(Clone)]
pub struct Dense<X> {
    len: usize,
    indexer: X,
}

impl<X> Dense<X> {
    pub(crate) const fn new(len: usize, indexer: X) -> Self {
        Self { len, indexer }
    }
}

impl<S: ?Sized, X: DenseIndex<S>> Locate<S> for Dense<X> {
    const HASHES: bool = false;

    fn reset(&self, table: &mut Table, held: usize) -> Result<(), Error> {
        // A slot below the floor is vacant, so raising the floor empties the table untouched.
        let floor = table.floor as usize + held;
        if table.floor != 0 && table.slots.len() >= self.len && floor <= MAX_IDS {
            table.floor = floor as u32;
        } else {
            *table = Table::new();
            table.slots = try_filled(0, self.len)?;
            (table.floor, table.room) = (1, MAX_IDS);
        }
        Ok(())
    }

    fn reserve(&self, table: &mut Table, _: usize) -> Result<(), Error> {
        Locate::<S>::reset(self, table, 0)
    }

    #[inline]
    fn key(&self, state: &S) -> u64 {
        self.indexer.index(state) as u64
    }

    #[inline]
    fn home(&self, table: &Table, key: u64) -> Slot {
        Slot { index: key as usize, offset: table.floor }
    }

    #[inline(always)]
    fn locate(
        &self,
        table: &Table,
        key: u64,
        is_state: impl Fn(Id) -> bool,
    ) -> Result<(Slot, Option<Id>), Error> {
        let index = key as usize;
        let Some(entry) = table.slots.get(index) else {
            return Err(Error::IndexOutOfRange { index, len: self.len });
        };
        let id = entry.checked_sub(table.floor);
        if cfg!(debug_assertions) && id.is_some_and(|id| !is_state(id)) {
            return Err(Error::IndexCollision { index });
        }
        Ok((Slot { index, offset: table.floor }, id))
    }
}

impl<X> fmt::Debug for Dense<X> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dense").field("len", &self.len).finish_non_exhaustive()
    }
}
