//! The entries of a queue that are not ready yet: in a radix queue if possible, or else in a heap.
//!
//! The binary heap takes costs that have no integer key, and keys below the radix queue's floor,
//! which an inconsistent heuristic gives. It also takes the first few entries of any query, which
//! spares a small one the radix queue's memory. All that it holds leaves before the radix queue's.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::Entry;
use super::radix::{Radix, has_key};
use crate::cost::Cost;
use crate::engine::memory::try_push;
use crate::engine::meter::Meter;
use crate::error::Error;

/// The radix queue opens once the heap has taken this many entries.
const FEW: usize = 128;

#[derive(Clone)]
pub(super) struct Backlog<C> {
    radix: Radix<C>,
    /// Made at its first use, since Rust 1.88 cannot make one without knowing that `C` is `Ord`.
    heap: Option<BinaryHeap<Entry<C>>>,
    /// How many more entries the heap takes before the radix queue opens.
    until_radix: usize,
}

impl<C> Backlog<C> {
    pub(super) const fn new() -> Self {
        Self { radix: Radix::new(), heap: None, until_radix: FEW }
    }
}

impl<C: Cost> Backlog<C> {
    pub(super) fn clear(&mut self) {
        self.radix.close();
        self.heap.iter_mut().for_each(BinaryHeap::clear);
        self.until_radix = FEW;
    }

    #[inline]
    pub(super) fn width(&self) -> usize {
        if has_key::<C>() {
            self.radix.peak()
        } else {
            self.heap.as_ref().map_or(0, BinaryHeap::len)
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<C>) -> Result<(), Error> {
        if has_key::<C>() && self.radix.accepts(&entry.priority) {
            self.radix.push(entry)
        } else {
            self.push_to_heap(entry)
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, entry: Entry<C>) -> Result<(), Error> {
        let heap = self.heap.get_or_insert_default();
        heap.try_reserve(1).map_err(Error::refused)?;
        heap.push(entry);
        if has_key::<C>() && self.until_radix > 0 {
            self.until_radix -= 1;
            if self.until_radix == 0 {
                self.radix.open();
                heap.drain().try_for_each(|entry| self.radix.push(entry))?;
            }
        }
        Ok(())
    }

    /// Fills the empty list `ready` with some of the least entries, sorted, with the least last.
    /// Returns whether any that stays ties with the dearest of them.
    #[inline(always)]
    pub(super) fn take_least(
        &mut self,
        ready: &mut Vec<Entry<C>>,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        meter.spend(4)?;
        if let Some(heap) = &mut self.heap
            && let Some(least) = heap.pop()
        {
            let ties = heap.peek().is_some_and(|next| next.priority == least.priority);
            return try_push(ready, least).map(|()| ties);
        }
        if has_key::<C>() { self.radix.take_least(ready, meter) } else { Ok(false) }
    }
}

/// By priority alone and reversed, which puts the least on top of a heap.
impl<C: Ord> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority)
    }
}

impl<C: Ord> PartialOrd for Entry<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Ord> PartialEq for Entry<C> {
    fn eq(&self, other: &Self) -> bool {
        self.priority == other.priority
    }
}

impl<C: Ord> Eq for Entry<C> {}
