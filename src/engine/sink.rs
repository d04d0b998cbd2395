//! Calling a user's closure, and where the edges that it writes go.

use alloc::vec::Vec;

use super::memory::try_push;
use crate::edges::{Edges, Outcome, Steps};
use crate::error::Error;

/// Takes the edges that a closure writes. A step is an edge whose cost is `()`.
///
/// The closure sees it as `dyn`, which keeps the store out of its signature. Where the closure is
/// inlined, the call becomes a direct one.
pub(crate) trait Sink<S, C, L> {
    fn take(&mut self, state: S, cost: C, label: L);
}

/// The first error of a sink. A closure cannot be stopped, so the error waits until it returns.
#[derive(Default)]
pub(crate) struct Failure(Option<Error>);

impl Failure {
    #[inline]
    pub(crate) fn note(&mut self, result: Result<(), Error>) {
        // A call that took `self` would force all of the sink out of registers.
        if let Err(error) = result {
            self.0 = Some(first_of(self.0, error));
        }
    }

    #[inline]
    pub(crate) fn check<E>(self) -> Result<(), Error<E>> {
        self.0.map_or(Ok(()), |error| Err(error.widen()))
    }
}

#[cold]
#[inline]
fn first_of(earlier: Option<Error>, error: Error) -> Error {
    earlier.unwrap_or(error)
}

/// A sink that appends to a list. It is apart from `Each` so that its `take` is sure to be inlined.
struct Appending<'a, S, C, L> {
    list: &'a mut Vec<(S, C, L)>,
    failure: Failure,
}

impl<S, C, L> Sink<S, C, L> for Appending<'_, S, C, L> {
    #[inline(always)]
    fn take(&mut self, state: S, cost: C, label: L) {
        self.failure.note(try_push(self.list, (state, cost, label)));
    }
}

/// A sink that hands each edge to a function.
pub(crate) struct Each<F> {
    take: F,
    failure: Failure,
}

impl<F> Each<F> {
    /// Lets `write` write to a sink that calls `take`. An error of `take` comes before its own.
    #[inline]
    pub(crate) fn run<T, E>(
        take: F,
        write: impl FnOnce(&mut Self) -> Result<T, Error<E>>,
    ) -> Result<T, Error<E>> {
        let mut sink = Self { take, failure: Failure::default() };
        let written = write(&mut sink);
        sink.failure.check()?;
        written
    }
}

impl<S, C, L, F: FnMut(S, C, L) -> Result<(), Error>> Sink<S, C, L> for Each<F> {
    #[inline(always)]
    fn take(&mut self, state: S, cost: C, label: L) {
        self.failure.note((self.take)(state, cost, label));
    }
}

/// What a weighted closure did for one state.
#[derive(Clone, Copy)]
pub(crate) struct Written {
    pub(crate) edges: usize,
    /// If so, the edges may be different on another route to the state.
    pub(crate) asked_for_cost: bool,
}

impl Written {
    /// For a search in which the cost so far has no meaning.
    #[inline]
    pub(crate) fn require_any_route<E>(self) -> Result<(), Error<E>> {
        if self.asked_for_cost { Err(Error::NoCostSoFar) } else { Ok(()) }
    }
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
    let mut sink = Appending { list, failure: Failure::default() };
    let written = write_edges(neighbors, state, cost_so_far, &mut sink);
    sink.failure.check().and(written)
}

/// Appends to `list` the steps that the closure gives for `state`, and counts them.
#[inline]
pub(crate) fn list_steps<S, L, R: Outcome>(
    neighbors: &mut impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    state: &S,
    list: &mut Vec<(S, (), L)>,
) -> Result<usize, Error<R::Error>> {
    let mut sink = Appending { list, failure: Failure::default() };
    let written = write_steps(neighbors, state, &mut sink);
    sink.failure.check().and(written)
}
