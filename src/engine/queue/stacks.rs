//! Many stacks in one allocation, each a linked list.
//!
//! A `Vec` for each would make a small query allocate dozens of times. The first few thousand places
//! are handed out one by one, which wastes no memory and takes no branch that is hard to predict.
//! But a long list of such places would miss the cache at every item. So later places are handed
//! out in chunks, and a stack fills its chunk before it takes another.

use alloc::vec::Vec;

use crate::engine::memory::{skip_slow_copies, try_push, try_reserve};
use crate::engine::next_id;
use crate::error::Error;

/// A stack: the place of its last item.
pub(super) type Top = u32;

pub(super) const EMPTY: Top = u32::MAX;

/// The places before this one are chunks of their own.
const SINGLE_PLACES: u32 = 4_096;
const CHUNK: u32 = 16;

#[inline]
fn starts_chunk(place: u32) -> bool {
    place <= SINGLE_PLACES || place.is_multiple_of(CHUNK)
}

#[derive(Clone)]
pub(super) struct Stacks<T> {
    /// Each item with the stack below it.
    items: Vec<(T, Top)>,
    /// The stack of chunks that are not in use, each by its first place.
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

    /// The most places that have been in use at once.
    #[inline]
    pub(super) fn peak(&self) -> usize {
        self.items.len()
    }

    /// The last item and the stack below it, unless the stack is empty.
    #[inline]
    pub(super) fn split_last(&self, top: Top) -> Option<(&T, Top)> {
        self.items.get(top as usize).map(|(item, below)| (item, *below))
    }
}

impl<T: Clone> Stacks<T> {
    #[inline(always)]
    pub(super) fn push(&mut self, top: &mut Top, item: T) -> Result<(), Error> {
        let next = top.wrapping_add(1);
        if !starts_chunk(next) {
            self.items[next as usize] = (item, core::mem::replace(top, next));
        } else if let Some(unused) = self.items.get_mut(self.free as usize) {
            let (_, next_free) = core::mem::replace(unused, (item, *top));
            *top = core::mem::replace(&mut self.free, next_free);
        } else {
            *top = self.add_chunk((item, *top))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn add_chunk(&mut self, first: (T, Top)) -> Result<Top, Error> {
        let start = self.items.len();
        if start < SINGLE_PLACES as usize {
            try_push(&mut self.items, first)?;
        } else {
            let end = next_id(start + CHUNK as usize)?;
            try_reserve(&mut self.items, CHUNK as usize)?;
            self.items.resize(end as usize, first);
        }
        Ok(start as Top)
    }

    /// Moves the last item of a stack that is not empty to another.
    #[inline]
    pub(super) fn move_last(&mut self, from: &mut Top, to: &mut Top) -> Result<(), Error> {
        if self.items.len() > SINGLE_PLACES as usize {
            let item = self.pop(from).clone();
            return self.push(to, item);
        }
        let below = core::mem::replace(&mut self.items[*from as usize].1, *to);
        (*from, *to) = (below, *from);
        Ok(())
    }

    /// Drops the last item of a stack that is not empty, and returns what it was.
    #[inline]
    pub(super) fn pop(&mut self, top: &mut Top) -> &T {
        let (item, below) = &mut self.items[*top as usize];
        let place = core::mem::replace(top, *below);
        if starts_chunk(place) {
            *below = core::mem::replace(&mut self.free, place);
        }
        item
    }
}
