use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::engine::Id;
use crate::engine::memory::try_push;
use crate::error::Error;

/// A binary heap that entries equal to the last one popped go round.
#[derive(Clone)]
pub(super) struct Heap<C> {
    entries: BinaryHeap<Entry<C>>,
    /// The priority of everything in `ties`; nothing in `entries` is lower.
    floor: Option<C>,
    ties: Vec<Id>,
}

impl<C> Heap<C> {
    pub(super) fn new() -> Self {
        Self { entries: BinaryHeap::new(), floor: None, ties: Vec::new() }
    }
}

impl<C: Ord + Clone> Heap<C> {
    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.floor = None;
        self.ties.clear();
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Only for a heap that is filled by `push_without_shortcut`.
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: C, id: Id) -> Result<(), Error> {
        match self.floor.as_ref().map(|floor| priority.cmp(floor)) {
            Some(Ordering::Equal) => return try_push(&mut self.ties, id),
            Some(Ordering::Less) => self.give_up_floor()?,
            _ => {}
        }
        self.push_without_shortcut(priority, id)
    }

    #[inline(always)]
    pub(super) fn push_without_shortcut(&mut self, priority: C, id: Id) -> Result<(), Error> {
        self.entries.try_reserve(1).map_err(Error::refused)?;
        self.entries.push(Entry { priority, id });
        Ok(())
    }

    #[cold]
    fn give_up_floor(&mut self) -> Result<(), Error> {
        if let Some(floor) = self.floor.take() {
            while let Some(id) = self.ties.pop() {
                self.push_without_shortcut(floor.clone(), id)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Option<Id> {
        self.entries.peek().map(|entry| entry.id)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Id> {
        self.ties.pop().or_else(|| {
            let Entry { priority, id } = self.entries.pop()?;
            self.floor = Some(priority);
            Some(id)
        })
    }
}

/// Ordered by priority alone, the least on top.
#[derive(Clone)]
struct Entry<C> {
    priority: C,
    id: Id,
}

impl<C: Ord> Ord for Entry<C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority)
    }
}

impl<C: Ord> PartialOrd for Entry<C> {
    #[inline(always)]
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
