//! When the edges that a closure writes are looked up: at once, or after listing them.
//!
//! At once is the least work. But on a wide frontier nearly every look-up misses the cache, so the
//! edges are listed, their slots are prefetched, and the misses overlap. Both ways relax the same
//! edges in the same order, and so build the same tree.

use alloc::vec::Vec;
use core::mem::needs_drop;

use super::Id;
use super::memory::try_push;
use super::sink::{Each, Failure, Sink};
use crate::error::Error;

/// Whether a state is quick to compare and to copy.
pub(crate) const fn is_cheap<S>() -> bool {
    size_of::<S>() <= 16 && !needs_drop::<S>()
}

/// What a step does with an edge.
pub(crate) trait Relax<S, C, L> {
    /// Whether listing can pay at all.
    const MAY_LIST: bool;

    fn state(&self, id: Id) -> &S;

    /// Whether an edge to this state can be dropped unseen.
    #[inline]
    fn is_known(&self, _state: &S) -> bool {
        false
    }

    /// The hash or the index of a state.
    fn key(&self, state: &S) -> u64;

    fn prefetch_slot(&self, key: u64);

    /// Reads the slot, and starts to load the node that it names.
    fn prefetch_node(&self, key: u64);

    fn relax(&mut self, from: Id, key: u64, edge: (S, C, L)) -> Result<(), Error>;
}

#[derive(Clone)]
struct Listed<S, C, L> {
    from: Id,
    key: u64,
    edge: (S, C, L),
}

/// The edges that wait to be looked up.
#[derive(Clone)]
pub(crate) struct Lookup<S, C, L> {
    listed: Vec<Listed<S, C, L>>,
}

impl<S, C, L> Lookup<S, C, L> {
    pub(crate) const fn new() -> Self {
        Self { listed: Vec::new() }
    }

    /// Forgets the edges that a panic may have left.
    pub(crate) fn clear(&mut self) {
        self.listed.clear();
    }
}

impl<S: Clone, C, L> Lookup<S, C, L> {
    #[inline]
    pub(crate) fn len<T: Relax<S, C, L>>(&self) -> usize {
        if T::MAY_LIST || needs_drop::<S>() { self.listed.len() } else { 0 }
    }

    /// Has `write` call the closure for the state of node `from`. Call `flush` afterwards, also
    /// after an error.
    #[inline(always)]
    pub(crate) fn take_edges<T: Relax<S, C, L>, W, E>(
        &mut self,
        target: &mut T,
        from: Id,
        is_wide: bool,
        write: impl FnOnce(&S, &mut dyn Sink<S, C, L>) -> Result<W, Error<E>>,
    ) -> Result<W, Error<E>> {
        if needs_drop::<S>() {
            // A state that owns memory is dear to copy. The closure borrows it from the tree, which
            // therefore cannot change until the closure returns.
            let list = |state: S, cost: C, label: L| self.list(target, from, (state, cost, label));
            return Each::run(list, |sink| write(target.state(from), sink));
        }
        let state = target.state(from).clone();
        let lookup = (T::MAY_LIST && is_wide).then_some(self);
        let mut sink = Either { target, from, lookup, failure: Failure::default() };
        let written = write(&state, &mut sink);
        sink.failure.check()?;
        written
    }

    #[inline]
    fn list(
        &mut self,
        target: &impl Relax<S, C, L>,
        from: Id,
        edge: (S, C, L),
    ) -> Result<(), Error> {
        let key = target.key(&edge.0);
        target.prefetch_slot(key);
        try_push(&mut self.listed, Listed { from, key, edge })
    }

    /// Relaxes the listed edges. An error comes with the node whose edge caused it.
    #[inline]
    pub(crate) fn flush<T: Relax<S, C, L>>(&mut self, target: &mut T) -> Result<(), (Id, Error)> {
        if self.len::<T>() == 0 {
            return Ok(());
        }
        self.listed.iter().for_each(|listed| target.prefetch_node(listed.key));
        self.listed.drain(..).try_for_each(|Listed { from, key, edge }| {
            target.relax(from, key, edge).map_err(|error| (from, error))
        })
    }
}

/// Relaxes each edge as the closure writes it, or lists it.
///
/// The choice is made here so that the closure is called from one place, which gets it inlined.
struct Either<'a, T, S, C, L> {
    target: &'a mut T,
    from: Id,
    lookup: Option<&'a mut Lookup<S, C, L>>,
    failure: Failure,
}

impl<T: Relax<S, C, L>, S: Clone, C, L> Sink<S, C, L> for Either<'_, T, S, C, L> {
    #[inline(always)]
    fn take(&mut self, state: S, cost: C, label: L) {
        if self.target.is_known(&state) {
            return;
        }
        self.failure.note(match &mut self.lookup {
            Some(lookup) if T::MAY_LIST => {
                lookup.list(self.target, self.from, (state, cost, label))
            }
            _ => self.target.relax(self.from, self.target.key(&state), (state, cost, label)),
        });
    }
}
