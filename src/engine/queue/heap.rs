//! A binary heap. An entry that ties with the last one popped skips it and waits in a list.

use alloc::collections::{BinaryHeap, VecDeque};
use core::cmp::Ordering;

use super::Entry;
use crate::engine::Id;
use crate::error::Error;

#[derive(Clone)]
pub(super) struct Heap<C> {
    /// Made at its first use, since Rust 1.88 cannot make one without knowing that `C` is `Ord`.
    entries: Option<BinaryHeap<Entry<C>>>,
    /// The priority of everything in `ties`. Nothing in `entries` is lower.
    last_popped: Option<C>,
    /// In the order in which they leave.
    ties: VecDeque<Id>,
    /// How many of the ties may leave now. The rest are one free step further than these.
    due_ties: usize,
}

impl<C> Heap<C> {
    pub(super) const fn new() -> Self {
        Self { entries: None, last_popped: None, ties: VecDeque::new(), due_ties: 0 }
    }
}

impl<C: Ord + Clone> Heap<C> {
    pub(super) fn clear(&mut self) {
        self.entries.iter_mut().for_each(BinaryHeap::clear);
        self.ties.clear();
        (self.last_popped, self.due_ties) = (None, 0);
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.entries.as_ref().map_or(0, BinaryHeap::len) + self.ties.len()
    }

    pub(super) fn last_popped(&self) -> Option<&C> {
        self.last_popped.as_ref()
    }

    /// Hands over all entries, each with whether it waits behind its equals.
    pub(super) fn drain(
        &mut self,
        mut take: impl FnMut(Entry<C>, bool) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let due = core::mem::take(&mut self.due_ties);
        if let Some(priority) = self.last_popped.take() {
            let mut ties = self.ties.drain(..).enumerate().rev();
            ties.try_for_each(|(at, id)| {
                take(Entry { priority: priority.clone(), id }, at >= due)
            })?;
        }
        self.entries.get_or_insert_default().drain().try_for_each(|entry| take(entry, false))
    }

    #[inline]
    pub(super) fn push(&mut self, entry: Entry<C>, is_free: bool) -> Result<(), Error> {
        match self.last_popped.as_ref().map(|last| entry.priority.cmp(last)) {
            Some(Ordering::Equal) => return self.push_tie(entry.id, is_free),
            Some(Ordering::Less) => self.sink_ties()?,
            _ => {}
        }
        self.sift_in(entry)
    }

    #[inline]
    fn push_tie(&mut self, id: Id, is_free: bool) -> Result<(), Error> {
        if self.ties.len() == self.ties.capacity() {
            self.ties.try_reserve(1).map_err(Error::refused)?;
        }
        if is_free {
            self.ties.push_back(id);
        } else {
            self.ties.push_front(id);
            self.due_ties += 1;
        }
        Ok(())
    }

    #[inline]
    fn sift_in(&mut self, entry: Entry<C>) -> Result<(), Error> {
        let entries = self.entries.get_or_insert_default();
        if entries.len() == entries.capacity() {
            entries.try_reserve(1).map_err(Error::refused)?;
        }
        entries.push(entry);
        Ok(())
    }

    /// Moves the ties into the heap, since a lower entry has come.
    #[cold]
    fn sink_ties(&mut self) -> Result<(), Error> {
        self.due_ties = 0;
        if let Some(priority) = self.last_popped.take() {
            while let Some(id) = self.ties.pop_front() {
                self.sift_in(Entry { priority: priority.clone(), id })?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<Id> {
        self.entries.as_ref()?.peek().map(|entry| entry.id)
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Id> {
        let entries = self.entries.get_or_insert_default();
        if self.due_ties == 0
            && !self.ties.is_empty()
            && entries.peek().map(|least| &least.priority) != self.last_popped.as_ref()
        {
            self.due_ties = self.ties.len();
        }
        if self.due_ties > 0 {
            self.due_ties -= 1;
            return self.ties.pop_front();
        }
        let Entry { priority, id } = entries.pop()?;
        self.last_popped = Some(priority);
        Some(id)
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
