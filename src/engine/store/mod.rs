//! From a state to its id. The states themselves stay with whoever owns the table.

mod dense;
mod hashed;
mod hasher;
mod slicing;
mod table;
#[cfg(test)]
mod tests;

pub use dense::{Dense, DenseIndex, OwnIndex};
pub use hashed::Hashed;
pub use table::{Slot, Table};

use super::Id;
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

pub trait Locate<S: ?Sized> {
    /// Whether the key is a hash. If not, finding a state is one read, and the table never grows.
    const HASHES: bool;

    /// Empties a table that holds `held` ids, in time proportional to that.
    fn reset(&self, table: &mut Table, held: usize) -> Result<(), Error>;

    /// Allocates what a table needs for `len` ids. It must be `reset` before its next use.
    fn reserve(&self, table: &mut Table, len: usize) -> Result<(), Error>;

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
