//! Numbers states from 0, in the order in which they are first seen.

use alloc::vec::Vec;

use super::Id;
use super::memory::try_push;
use super::store::{Locate, Slot, Table};
use crate::error::Error;

#[derive(Clone)]
pub(crate) struct Interner<S> {
    states: Vec<S>,
    table: Table,
}

impl<S> Interner<S> {
    /// An interner that must be `reset` before it takes a state.
    pub(crate) const fn new() -> Self {
        Self { states: Vec::new(), table: Table::new() }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    #[inline]
    pub(crate) fn state(&self, id: Id) -> &S {
        &self.states[id as usize]
    }

    pub(crate) fn into_parts(self) -> (Vec<S>, Table) {
        (self.states, self.table)
    }
}

impl<S: Eq> Interner<S> {
    pub(crate) fn empty(store: &impl Locate<S>) -> Result<Self, Error> {
        let mut interner = Self::new();
        interner.reset(store).map(|()| interner)
    }

    pub(crate) fn reset(&mut self, store: &impl Locate<S>) -> Result<(), Error> {
        store.reset(&mut self.table, self.states.len())?;
        self.states.clear();
        Ok(())
    }

    /// The slot for `state`, and its id if it has one.
    #[inline]
    pub(crate) fn locate(
        &self,
        store: &impl Locate<S>,
        state: &S,
    ) -> Result<(Slot, Option<Id>), Error> {
        store.locate(&self.table, store.key(state), |id| self.state(id) == state)
    }

    /// Numbers a state for which `locate` has just found this vacant slot.
    #[inline]
    pub(crate) fn add(
        &mut self,
        store: &impl Locate<S>,
        slot: Slot,
        state: S,
    ) -> Result<Id, Error> {
        let id = self.states.len() as Id;
        try_push(&mut self.states, state)?;
        self.table.fill(slot, id);
        if self.table.is_full(self.states.len()) {
            self.table.grow(store, self.states.len(), |at| Some(store.key(&self.states[at])))?;
        }
        Ok(id)
    }

    /// The id of `state`, which is new if it is the former `len`.
    #[inline]
    pub(crate) fn intern(&mut self, store: &impl Locate<S>, state: S) -> Result<Id, Error> {
        match self.locate(store, &state)? {
            (_, Some(id)) => Ok(id),
            (slot, None) => self.add(store, slot, state),
        }
    }
}
