//! A look at what the queue will give next, for the threads that expand states ahead of their turn.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::Queue;
use crate::cost::Cost;
use crate::engine::Id;

impl<C: Cost> Queue<C> {
    /// No fewer than the entries that it holds.
    #[inline]
    pub(crate) fn len_bound(&self) -> usize {
        self.near.len() + self.behind.len() + self.width()
    }

    /// Fills `ids`, which has room for `most`, with entries that leave soon, roughly in order. It is a hint:
    /// it may stop early, and it includes stale entries.
    pub(crate) fn list_upcoming(&self, ids: &mut Vec<Id>, most: usize) {
        let near = self.near.iter().rev().map(|entry| entry.id).chain(self.behind.iter().copied());
        ids.extend(near.take(most - ids.len()));
        self.list_least_of_heap(ids, most);
        self.radix.list_upcoming(ids, most);
    }

    /// Walks down from the top. Were the heap laid out otherwise, the hint would only be poorer.
    fn list_least_of_heap(&self, ids: &mut Vec<Id>, most: usize) {
        let heap = self.heap.as_ref().map_or(&[][..], BinaryHeap::as_slice);
        let mut fringe = BinaryHeap::new();
        if heap.is_empty() || fringe.try_reserve(most + 1).is_err() {
            return;
        }
        fringe.push((&heap[0], 0));
        while let Some((entry, at)) = fringe.pop().filter(|_| ids.len() < most) {
            ids.push(entry.id);
            fringe.extend((2 * at + 1..=2 * at + 2).filter_map(|at| Some((heap.get(at)?, at))));
        }
    }
}
