//! The states that compete for the next level of a beam. There are never many more than its width.

use alloc::collections::BinaryHeap;
use alloc::vec::{Drain, Vec};
use core::cmp::Reverse;

use crate::cost::Cost;
use crate::engine::Id;
use crate::engine::interner::Interner;
use crate::engine::memory::{try_collect, try_filled, try_push};
use crate::engine::store::Store;
use crate::error::Error;
use crate::state::State;

pub(super) struct Candidate<S, C, L> {
    /// The cost with the estimate.
    pub(super) total: C,
    pub(super) cost: C,
    pub(super) state: S,
    pub(super) label: L,
    pub(super) parent: Id,
}

pub(super) struct Candidates<S, C, L> {
    width: usize,
    list: Vec<Candidate<S, C, L>>,
    seen: Interner<S>,
    has_dropped: bool,
}

impl<S: State, C: Cost, L> Candidates<S, C, L> {
    pub(super) fn new(width: usize) -> Self {
        Self { width, list: Vec::new(), seen: Interner::new(), has_dropped: false }
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn has_dropped(&self) -> bool {
        self.has_dropped
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        store: &impl Store<S>,
        candidate: Candidate<S, C, L>,
    ) -> Result<(), Error> {
        if self.list.len() / 4 > self.width {
            self.trim(store)?;
        }
        try_push(&mut self.list, candidate)
    }

    pub(super) fn take_best(
        &mut self,
        store: &impl Store<S>,
    ) -> Result<Drain<'_, Candidate<S, C, L>>, Error> {
        self.trim(store).map(|()| self.list.drain(..))
    }

    /// Keeps the best route to each of the best `width` states.
    fn trim(&mut self, store: &impl Store<S>) -> Result<(), Error> {
        let ranks =
            self.list.iter().enumerate().map(|(at, one)| Reverse((&one.total, &one.cost, at)));
        let mut ranking = BinaryHeap::from(try_collect(self.list.len(), ranks)?);
        let mut is_kept = try_filled(false, self.list.len())?;
        self.seen.reset(store)?;
        while let Some(Reverse((.., at))) = ranking.pop() {
            let state = &self.list[at].state;
            let (slot, None) = self.seen.locate(store, state)? else { continue };
            if self.seen.len() == self.width {
                self.has_dropped = true;
                break;
            }
            self.seen.add(store, slot, state.clone())?;
            is_kept[at] = true;
        }
        let mut is_kept = is_kept.into_iter();
        self.list.retain(|_| is_kept.next() == Some(true));
        Ok(())
    }
}
