//! The priority queue: from priorities to the next id.
//!
//! The least few entries are `ready` in a short sorted list, and a small search needs nothing more.
//! The rest wait in the [`Backlog`], which refills the list when it is empty. `bound` parts the two:
//! no ready entry is above it, and none in the backlog is below it.
//!
//! Of equal entries the newest tends to leave first, which takes A* straight to its goal. An entry
//! that was reached by a free step waits behind all its equals instead. Otherwise an endless region
//! of free steps would starve the rest, and a finite one would be crossed by a winding path.

mod backlog;
mod radix;
mod stacks;
#[cfg(test)]
mod tests;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use self::backlog::Backlog;
use super::Id;
use super::memory::try_push;
use super::meter::Meter;
use crate::cost::Cost;
use crate::error::Error;

/// When this many entries are ready, the dearer half goes to the backlog.
const MOST_READY: usize = 32;

#[derive(Clone)]
struct Entry<C> {
    priority: C,
    id: Id,
}

#[derive(Clone)]
pub(crate) struct Queue<C> {
    /// Sorted, with the least last.
    ready: Vec<Entry<C>>,
    /// `None` while the backlog is empty.
    bound: Option<C>,
    /// Whether the backlog holds an entry equal to `bound`.
    backlog_ties: bool,
    backlog: Backlog<C>,
    /// Entries that were reached by free steps, oldest first. All have `free_priority`.
    free: VecDeque<Id>,
    free_priority: Option<C>,
}

impl<C> Queue<C> {
    pub(crate) const fn new() -> Self {
        Self {
            ready: Vec::new(),
            bound: None,
            backlog_ties: false,
            backlog: Backlog::new(),
            free: VecDeque::new(),
            free_priority: None,
        }
    }
}

impl<C: Cost> Queue<C> {
    pub(crate) fn clear(&mut self) {
        self.ready.clear();
        (self.bound, self.backlog_ties) = (None, false);
        self.backlog.clear();
        self.free.clear();
    }

    /// Roughly how many entries it holds, or has held at most.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.backlog.width()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, priority: C, id: Id) -> Result<(), Error> {
        debug_assert!(
            radix::keys_agree(&priority, self.ready.last().map(|least| &least.priority)),
            "`Cost::key_word` orders two costs differently from `Ord`"
        );
        let entry = Entry { priority, id };
        match &self.bound {
            Some(bound) if entry.priority > *bound => self.backlog.push(entry),
            _ if self.ready.len() >= MOST_READY => self.spill_and_push(entry),
            _ => insert_sorted(&mut self.ready, entry),
        }
    }

    /// Queues an entry that was reached by a free step.
    #[inline]
    pub(crate) fn push_behind_equals(&mut self, priority: C, id: Id) -> Result<(), Error> {
        if self.free.is_empty() && self.bound.as_ref().is_none_or(|bound| priority <= *bound) {
            self.free_priority = Some(priority);
        } else if self.free.is_empty() || self.free_priority.as_ref() != Some(&priority) {
            return self.push_out_of_line(priority, id);
        }
        if self.free.len() == self.free.capacity() {
            self.free.try_reserve(1).map_err(Error::refused)?;
        }
        self.free.push_back(id);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn push_out_of_line(&mut self, priority: C, id: Id) -> Result<(), Error> {
        self.push(priority, id)
    }

    #[inline(never)]
    fn spill_and_push(&mut self, entry: Entry<C>) -> Result<(), Error> {
        insert_sorted(&mut self.ready, entry)?;
        let spilled = self.ready.len() / 2;
        (self.bound, self.backlog_ties) = (Some(self.ready[spilled - 1].priority.clone()), true);
        self.ready.drain(..spilled).try_for_each(|entry| self.backlog.push(entry))
    }

    /// The id with the least priority. `soon` is told of some that will follow, so that the caller
    /// can prefetch what it keeps for them.
    ///
    /// If the time runs out, the next call on the queue must be `pop` again.
    #[inline(always)]
    pub(crate) fn pop(
        &mut self,
        meter: &mut Meter,
        soon: impl Fn(Id),
    ) -> Result<Option<Id>, Error> {
        loop {
            if !self.free.is_empty() && self.is_free_step_next() {
                return Ok(self.free.pop_front());
            }
            if let Some(entry) = self.ready.pop() {
                return Ok(Some(entry.id));
            }
            if self.bound.is_none() {
                return Ok(None);
            }
            self.refill(meter, &soon)?;
        }
    }

    #[inline]
    fn is_free_step_next(&self) -> bool {
        match self.ready.last() {
            Some(least) => self.free_priority.as_ref() < Some(&least.priority),
            None => {
                self.bound.is_none()
                    || self.free_priority < self.bound
                    || self.free_priority == self.bound && !self.backlog_ties
            }
        }
    }

    #[inline(never)]
    fn refill(&mut self, meter: &mut Meter, soon: impl Fn(Id)) -> Result<(), Error> {
        self.backlog_ties = self.backlog.take_least(&mut self.ready, meter)?;
        self.bound = self.ready.first().map(|dearest| dearest.priority.clone());
        self.ready.iter().for_each(|entry| soon(entry.id));
        Ok(())
    }
}

/// The new entry goes after its equals, and so leaves before them.
#[inline(always)]
fn insert_sorted<C: Ord>(entries: &mut Vec<Entry<C>>, entry: Entry<C>) -> Result<(), Error> {
    try_push(entries, entry)?;
    let mut at = entries.len() - 1;
    while at > 0 && entries[at - 1].priority < entries[at].priority {
        entries.swap(at - 1, at);
        at -= 1;
    }
    Ok(())
}
