//! Many stacks in one allocation, each a chain of small chunks.
//!
//! A `Vec` for each would make a small query allocate dozens of times, and a linked list would miss
//! the cache at every item of a large one.

use alloc::vec::Vec;
use core::ops::Range;

use crate::engine::memory::{try_push, try_reserve};
use crate::engine::next_id;
use crate::error::Error;

const CHUNK: u32 = 16;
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

    #[inline(always)]
    pub(super) fn last(&self, top: Top) -> &T {
        self.get(top - 1)
    }

    /// Drops the last item. True if it was the only one.
    #[inline(always)]
    pub(super) fn pop(&mut self, top: &mut Top) -> bool {
        if (*top - 1).is_multiple_of(CHUNK) {
            self.drop_chunk(top);
            return *top == EMPTY;
        }
        *top -= 1;
        false
    }

    #[inline(always)]
    pub(super) fn get(&self, at: u32) -> &T {
        &self.items[at as usize]
    }

    /// The places of the items in the uppermost chunk.
    #[inline(always)]
    pub(super) fn last_chunk(top: Top) -> Range<u32> {
        (top - 1) / CHUNK * CHUNK..top
    }

    #[inline(always)]
    pub(super) fn drop_chunk(&mut self, top: &mut Top) {
        let chunk = (*top - 1) / CHUNK;
        *top = core::mem::replace(&mut self.links[chunk as usize], self.free);
        self.free = chunk;
    }

    #[inline(always)]
    fn below(&self, top: Top) -> Top {
        self.links[((top - 1) / CHUNK) as usize]
    }

    /// All of a stack, if it is one chunk.
    #[inline(always)]
    pub(super) fn whole(&mut self, top: Top) -> Option<&mut [T]> {
        let start = Self::last_chunk(top).start;
        (self.below(top) == EMPTY).then(|| &mut self.items[start as usize..top as usize])
    }

    pub(super) fn iter(&self, top: Top) -> impl Iterator<Item = &T> {
        let next = |&top: &Top| Some(self.below(top)).filter(|&below| below != EMPTY);
        core::iter::successors(Some(top), next).flat_map(Self::last_chunk).map(|at| self.get(at))
    }
}
