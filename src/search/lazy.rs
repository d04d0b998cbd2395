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
    can_go_on: bool,
    /// An error from the start waits here for the first item.
    failed_start: Option<Error>,
    types: PhantomData<fn() -> (S, C, L, I)>,
}

impl<S, C, L, I, M: BorrowMut<Search<S, C, L, I>>> Lazy<S, C, L, I, M> {
    pub(crate) fn start(
        mut search: M,
        kind: Query,
        start: impl FnOnce(&mut Parts<S, C, L, I>) -> Result<(), Error>,
    ) -> Self {
        let failed_start = search.borrow_mut().query(kind, start).err();
        Self { search, can_go_on: failed_start.is_none(), failed_start, types: PhantomData }
    }

    pub(crate) fn search(&self) -> &Search<S, C, L, I> {
        Borrow::borrow(&self.search)
    }

    /// For an item that the last call has found already, which needs no budget and no guard.
    #[inline(always)]
    pub(crate) fn parts(&mut self) -> Option<&mut Parts<S, C, L, I>> {
        self.can_go_on.then(|| &mut self.search.borrow_mut().parts)
    }

    /// Makes a call of the kind that it was started with.
    ///
    /// The iterator goes on after a call that ran out of time or of expansions, if the next call
    /// gets more of them. Any other error ends it, and so does a panic.
    #[inline(always)]
    pub(crate) fn next<T, E>(
        &mut self,
        kind: Query,
        call: impl FnOnce(&mut Parts<S, C, L, I>) -> Result<Option<T>, Error<E>>,
    ) -> Option<Result<T, Error<E>>> {
        if !core::mem::take(&mut self.can_go_on) {
            return self.failed_start.take().map(|error| Err(error.widen()));
        }
        let search = self.search.borrow_mut();
        let next = search.resume(kind, call).transpose()?;
        self.can_go_on = next.is_ok() || is_renewed(&search.parts.meter);
        Some(next)
    }
}

#[cold]
fn is_renewed(meter: &Meter) -> bool {
    matches!(meter.stats.ran_out, Some(Resource::Time | Resource::Expansions))
        && meter.budget.expansions > 0
}
