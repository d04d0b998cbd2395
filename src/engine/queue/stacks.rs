//! Many stacks in one allocation, each a chain of small chunks.
//!
//! A `Vec` for each would make a small query allocate dozens of times, and a linked list would miss
//! the cache at every item of a large one.

use alloc::vec::Vec;
use core::ops::Range;

use crate::engine::memory::{try_push, try_reserve};
use crate::engine::next_id;
use crate::error::Error;

pub(super) const CHUNK: u32 = 16;
const NO_CHUNK: u32 = u32::MAX;

/// A stack: the place just past its last item.
pub(super) type Top = u32;

pub(super) const EMPTY: Top = 0;

#[derive(Clone)]
pub(super) struct Stacks<T> {
    items: Vec<T>,
    /// For a chunk in use, the top of the stack below it; for a free one, the next free one.
    links: Vec<u32>,
    free: u32,
}

impl<T> Stacks<T> {
    pub(super) const fn new() -> Self {
        Self { items: Vec::new(), links: Vec::new(), free: NO_CHUNK }
    }
}

impl<T: Clone> Stacks<T> {
    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.links.clear();
        self.free = NO_CHUNK;
    }

    /// The most room that has been in use at once.
    #[inline(always)]
    pub(super) fn peak(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, top: &mut Top, item: T) -> Result<(), Error> {
        let mut at = *top;
        if at.is_multiple_of(CHUNK) {
            if self.free as usize >= self.links.len() {
                self.add_chunk(item.clone())?;
            }
            at = self.free * CHUNK;
            self.free = core::mem::replace(&mut self.links[self.free as usize], *top);
        }
        self.items[at as usize] = item;
        *top = at + 1;
        Ok(())
    }

    #[cold]
    fn add_chunk(&mut self, filler: T) -> Result<(), Error> {
        let end = next_id(self.items.len() + CHUNK as usize)?;
        try_reserve(&mut self.items, CHUNK as usize)?;
        try_push(&mut self.links, NO_CHUNK)?;
        self.items.resize(end as usize, filler);
        self.free = end / CHUNK - 1;
        Ok(())
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> &T {
        &self.items[at]
    }

    #[inline]
    pub(super) fn places_in_last_chunk(top: Top) -> Range<usize> {
        ((top - 1) / CHUNK * CHUNK) as usize..top as usize
    }

    /// The newest items of a stack that is not empty.
    #[inline]
    pub(super) fn last_chunk(&self, top: Top) -> &[T] {
        &self.items[Self::places_in_last_chunk(top)]
    }

    /// The stack without its last chunk.
    #[inline]
    pub(super) fn below(&self, top: Top) -> Top {
        self.links[((top - 1) / CHUNK) as usize]
    }

    #[inline]
    pub(super) fn drop_chunk(&mut self, top: &mut Top) {
        let chunk = (*top - 1) / CHUNK;
        *top = core::mem::replace(&mut self.links[chunk as usize], self.free);
        self.free = chunk;
    }
}
