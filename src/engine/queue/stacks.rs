//! Many stacks in one allocation, each a linked list.
//!
//! A `Vec` for each would make a small query allocate dozens of times. The first few thousand places
//! are handed out one by one, which wastes no memory and takes no branch that is hard to predict.
//! But a long list of such places would miss the cache at every item. So later places are handed
//! out in chunks, and a stack fills its chunk before it takes another.

use alloc::vec::Vec;

use super::Entry;
use crate::engine::memory::{skip_slow_copies, try_push, try_reserve};
use crate::engine::{Id, next_id};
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

/// The fields of an `Entry` stand beside the link, where a nested struct would be padded.
#[derive(Clone)]
pub(super) struct Item<C> {
    pub(super) priority: C,
    pub(super) id: Id,
    pub(super) below: Top,
}

#[derive(Clone)]
pub(super) struct Stacks<C> {
    items: Vec<Item<C>>,
    /// The stack of chunks that are not in use, each by its first place.
    free: Top,
}

impl<C> Stacks<C> {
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

    #[inline]
    pub(super) fn last(&self, top: Top) -> Option<&Item<C>> {
        self.items.get(top as usize)
    }
}

impl<C: Clone> Stacks<C> {
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        top: &mut Top,
        Entry { priority, id }: Entry<C>,
    ) -> Result<(), Error> {
        let (item, next) = (Item { priority, id, below: *top }, top.wrapping_add(1));
        if !starts_chunk(next) {
            (self.items[next as usize], *top) = (item, next);
        } else if let Some(unused) = self.items.get_mut(self.free as usize) {
            let next_free = core::mem::replace(unused, item).below;
            *top = core::mem::replace(&mut self.free, next_free);
        } else {
            *top = self.add_chunk(item)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn add_chunk(&mut self, first: Item<C>) -> Result<Top, Error> {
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
    #[inline(always)]
    pub(super) fn move_last(&mut self, from: &mut Top, to: &mut Top) -> Result<(), Error> {
        if self.items.len() > SINGLE_PLACES as usize {
            let Item { priority, id, .. } = self.pop(from).clone();
            return self.push(to, Entry { priority, id });
        }
        let below = core::mem::replace(&mut self.items[*from as usize].below, *to);
        (*from, *to) = (below, *from);
        Ok(())
    }

    /// Drops the last item of a stack that is not empty, and returns what it was.
    #[inline]
    pub(super) fn pop(&mut self, top: &mut Top) -> &Item<C> {
        // Once there are chunks, single places are not used again, which keeps branches predictable.
        let has_chunks = self.items.len() > SINGLE_PLACES as usize;
        let item = &mut self.items[*top as usize];
        let place = core::mem::replace(top, item.below);
        if !has_chunks || place.is_multiple_of(CHUNK) && place >= SINGLE_PLACES {
            item.below = core::mem::replace(&mut self.free, place);
        }
        item
    }
}
