//! The priority queue: from priorities to the next id.
//!
//! Costs with an integer key go to a radix queue. A binary heap takes the rest: costs with no key;
//! keys below the last one popped, which an inconsistent heuristic gives; and all entries while
//! there are few, which spares a tiny search the radix queue's memory. All that the heap holds
//! leaves first.
//!
//! Of equal entries the newest tends to leave first, which takes A* straight to its goal. But an
//! entry that a free step has reached, and that ties with the last one popped, waits behind all its
//! equals. Otherwise an endless region of free steps would starve the rest, and a finite one would
//! be crossed by a winding path.

mod heap;
mod radix;
mod stacks;
#[cfg(test)]
mod tests;

use self::heap::Heap;
use self::radix::{Radix, has_key};
use super::Id;
use super::meter::Meter;
use crate::cost::Cost;
use crate::error::Error;

/// The radix queue opens once the heap holds more than a few entries, and ids have reached this one.
const TINY_SEARCH: Id = 14;
const FEW: usize = 4;

#[derive(Clone)]
struct Entry<C> {
    priority: C,
    id: Id,
}

#[derive(Clone)]
pub(crate) struct Queue<C> {
    radix: Radix<C>,
    heap: Heap<C>,
    /// False only if the radix queue is open and the heap is empty.
    uses_heap: bool,
}

impl<C> Queue<C> {
    pub(crate) const fn new() -> Self {
        Self { radix: Radix::new(), heap: Heap::new(), uses_heap: true }
    }
}

impl<C: Cost> Queue<C> {
    pub(crate) fn clear(&mut self) {
        self.radix.close();
        self.heap.clear();
        self.uses_heap = true;
    }

    /// For a query under a time budget, now and then.
    pub(crate) fn skip_slow_copies(&mut self) {
        self.radix.skip_slow_copies();
    }

    /// Roughly how many entries it holds, or has held at most.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        if has_key::<C>() { self.radix.peak() } else { self.heap.len() }
    }

    /// `is_free` says whether the step that led to the entry cost nothing.
    #[inline(always)]
    pub(crate) fn push(&mut self, priority: C, id: Id, is_free: bool) -> Result<(), Error> {
        debug_assert!(
            radix::keys_agree(&priority, self.heap.last_popped()),
            "`Cost::key_word` orders two costs differently from `Ord`"
        );
        let entry = Entry { priority, id };
        if !has_key::<C>() {
            self.heap.push(entry, is_free)
        } else if self.radix.accepts(&entry.priority) {
            self.radix.push(entry, is_free)
        } else {
            self.push_to_heap(entry, is_free)
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, entry: Entry<C>, is_free: bool) -> Result<(), Error> {
        self.uses_heap = true;
        let is_tiny = entry.id < TINY_SEARCH;
        self.heap.push(entry, is_free)?;
        if !self.radix.is_open() && !is_tiny && self.heap.len() > FEW {
            self.radix.open(self.heap.last_popped())?;
            self.heap.drain(|entry, waits| self.radix.push(entry, waits))?;
        }
        Ok(())
    }

    /// The id with the least priority. `soon` is told of some that will follow, so that the caller
    /// can prefetch what it keeps for them.
    ///
    /// If the time runs out, the next call on the queue must be `pop` again.
    #[inline]
    pub(crate) fn pop(
        &mut self,
        meter: &mut Meter,
        soon: impl Fn(Id),
    ) -> Result<Option<Id>, Error> {
        if !has_key::<C>() {
            meter.spend(1)?;
            let least = self.heap.pop();
            self.heap.peek().map(soon);
            return Ok(least);
        }
        if self.uses_heap
            && let Some(id) = self.pop_from_heap()
        {
            return Ok(Some(id));
        }
        self.radix.pop(meter, soon)
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<Id> {
        let least = self.heap.pop();
        self.uses_heap = least.is_some() || !self.radix.is_open();
        least
    }
}
