//! Many stacks in one allocation, each a linked list.
//!
//! A `Vec` for each would make a small query allocate dozens of times. Links also let an item move
//! to another stack without a copy, and with no branch that is hard to predict.

use alloc::vec::Vec;

use crate::engine::memory::{skip_slow_copies, try_push};
use crate::engine::next_id;
use crate::error::Error;

/// A stack: the place of its last item.
pub(super) type Top = u32;

pub(super) const EMPTY: Top = u32::MAX;

#[derive(Clone)]
pub(super) struct Stacks<T> {
    /// Each item with the stack below it.
    items: Vec<(T, Top)>,
    /// The stack of places that are not in use.
    free: Top,
}

impl<T> Stacks<T> {
    pub(super) const fn new() -> Self {
        Self { items: Vec::new(), free: EMPTY }
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.free = EMPTY;
    }

    pub(super) fn reserve(&mut self, more: usize) -> Result<(), Error> {
        self.items.try_reserve_exact(more).map_err(Error::refused)
    }

    pub(super) fn skip_slow_copies(&mut self) {
        skip_slow_copies(&mut self.items);
    }

    /// The most items that there have been at once.
    #[inline]
    pub(super) fn peak(&self) -> usize {
        self.items.len()
    }

    /// The last item and the stack below it, unless the stack is empty.
    #[inline]
    pub(super) fn split_last(&self, top: Top) -> Option<(&T, Top)> {
        self.items.get(top as usize).map(|(item, below)| (item, *below))
    }

    #[inline]
    pub(super) fn push(&mut self, top: &mut Top, item: T) -> Result<(), Error> {
        match self.items.get_mut(self.free as usize) {
            Some(place) => {
                let next_free = place.1;
                *place = (item, *top);
                *top = core::mem::replace(&mut self.free, next_free);
            }
            None => {
                let place = next_id(self.items.len())?;
                try_push(&mut self.items, (item, *top))?;
                *top = place;
            }
        }
        Ok(())
    }

    /// Drops the last item of a stack that is not empty, and returns what it was.
    #[inline]
    pub(super) fn pop(&mut self, top: &mut Top) -> &T {
        let (item, below) = &mut self.items[*top as usize];
        *top = core::mem::replace(below, core::mem::replace(&mut self.free, *top));
        item
    }

    /// Puts the last item of `from` on `to`. What was below it must have been noted.
    #[inline]
    pub(super) fn relink(&mut self, from: Top, to: &mut Top) {
        self.items[from as usize].1 = core::mem::replace(to, from);
    }
}
