//! Calling a user's closure, and where the edges that it writes go.

use alloc::vec::Vec;

use super::outcome::Outcome;
use super::writers::{Edges, Sink, Steps, Written};
use crate::error::Error;

/// A sink that appends to a list. A closure cannot be stopped, so a refusal waits until it returns.
struct Listing<'a, S, C, L> {
    list: &'a mut Vec<(S, C, L)>,
    is_refused: bool,
}

impl<'a, S, C, L> Listing<'a, S, C, L> {
    #[inline]
    fn new(list: &'a mut Vec<(S, C, L)>) -> Self {
        Self { list, is_refused: false }
    }

    /// What the closure returned, unless an edge was lost.
    #[inline]
    fn check<T, E>(self, written: Result<T, Error<E>>) -> Result<T, Error<E>> {
        if self.is_refused { Err(Error::OutOfMemory) } else { written }
    }
}

impl<S, C, L> Sink<S, C, L> for Listing<'_, S, C, L> {
    #[inline(always)]
    fn take(&mut self, state: S, cost: C, label: L) {
        // The loop lets the compiler see that `push` has room, and drop its own test.
        while self.list.len() == self.list.capacity() {
            if !grow(self.list) {
                self.is_refused = true;
                return;
            }
        }
        self.list.push((state, cost, label));
    }
}

#[cold]
#[inline(never)]
fn grow<T>(list: &mut Vec<T>) -> bool {
    list.try_reserve_exact((list.len() / 2).max(16)).is_ok()
}

/// Writes to `sink` the edges that the closure gives for `state`.
#[inline(always)]
pub(crate) fn write_edges<S, C, L, R: Outcome>(
    neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    state: &S,
    cost_so_far: &C,
    sink: &mut dyn Sink<S, C, L>,
) -> Result<Written, Error<R::Error>> {
    let mut out = Edges::new(sink, cost_so_far);
    neighbors(state, &mut out).into_result().map_err(Error::Neighbors)?;
    out.finish()
}

/// Writes to `sink` the steps that the closure gives for `state`, and counts them.
#[inline(always)]
pub(crate) fn write_steps<S, L, R: Outcome>(
    neighbors: &mut impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    state: &S,
    sink: &mut dyn Sink<S, (), L>,
) -> Result<usize, Error<R::Error>> {
    let mut out = Steps::new(sink);
    neighbors(state, &mut out).into_result().map_err(Error::Neighbors)?;
    out.finish()
}

/// Appends to `list` the edges that the closure gives for `state`.
#[inline]
pub(crate) fn list_edges<S, C, L, R: Outcome>(
    neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    state: &S,
    cost_so_far: &C,
    list: &mut Vec<(S, C, L)>,
) -> Result<Written, Error<R::Error>> {
    let mut sink = Listing::new(list);
    let written = write_edges(neighbors, state, cost_so_far, &mut sink);
    sink.check(written)
}

/// Appends to `list` the steps that the closure gives for `state`, and counts them.
#[inline]
pub(crate) fn list_steps<S, L, R: Outcome>(
    neighbors: &mut impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    state: &S,
    list: &mut Vec<(S, (), L)>,
) -> Result<usize, Error<R::Error>> {
    let mut sink = Listing::new(list);
    let written = write_steps(neighbors, state, &mut sink);
    sink.check(written)
}
