//! A query that an iterator drives, with one call for each item.

use core::borrow::{Borrow, BorrowMut};
use core::marker::PhantomData;

use super::{Parts, Query, Search};
use crate::budget::Resource;
use crate::engine::meter::Meter;
use crate::error::Error;

/// `M` is the `Search`, or a reference to it.
#[derive(Clone)]
pub(crate) struct Lazy<S, C, L, I, M> {
    search: M,
    kind: Query,
    /// `None` once the iterator has ended. An error from its start waits here for the first item.
    status: Option<Result<(), Error>>,
    types: PhantomData<fn() -> (S, C, L, I)>,
}

impl<S, C, L, I, M: BorrowMut<Search<S, C, L, I>>> Lazy<S, C, L, I, M> {
    pub(crate) fn start(
        mut search: M,
        kind: Query,
        start: impl FnOnce(&mut Parts<S, C, L, I>) -> Result<(), Error>,
    ) -> Self {
        let status = Some(search.borrow_mut().query(kind, start));
        Self { search, kind, status, types: PhantomData }
    }

    pub(crate) fn search(&self) -> &Search<S, C, L, I> {
        Borrow::borrow(&self.search)
    }

    /// The iterator goes on after a call that ran out of time or of expansions, if the next call
    /// gets more of them. Any other error ends it, and so does a panic.
    #[inline(always)]
    pub(crate) fn next<T, E>(
        &mut self,
        call: impl FnOnce(&mut Parts<S, C, L, I>) -> Result<Option<T>, Error<E>>,
    ) -> Option<Result<T, Error<E>>> {
        if let Err(error) = self.status.take()? {
            return Some(Err(error.widen()));
        }
        let search = self.search.borrow_mut();
        let next = search.resume(self.kind, call).transpose()?;
        if next.is_ok() || is_renewed(&search.parts.meter) {
            self.status = Some(Ok(()));
        }
        Some(next)
    }
}

#[cold]
fn is_renewed(meter: &Meter) -> bool {
    matches!(meter.stats.ran_out, Some(Resource::Time | Resource::Expansions))
        && meter.budget.expansions > 0
}
