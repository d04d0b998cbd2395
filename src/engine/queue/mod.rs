//! The priority queue: a radix queue for costs with an integer key, a heap for the rest.

mod heap;
mod radix;
mod stacks;

use self::heap::Heap;
use self::radix::Radix;
use super::Id;
use crate::cost::Cost;
use crate::error::Error;

#[derive(Clone)]
pub(crate) struct Queue<C> {
    radix: Radix<C>,
    /// With a key, only what is too low for the radix queue, so all of it comes out first.
    heap: Heap<C>,
}

impl<C> Queue<C> {
    pub(crate) fn new() -> Self {
        Self { radix: Radix::new(), heap: Heap::new() }
    }
}

impl<C: Cost> Queue<C> {
    const HAS_KEY: bool = matches!(C::KEY_WORDS, 1..=radix::MAX_WORDS);

    /// Must be called before the first push.
    pub(crate) fn reset(&mut self) {
        if Self::HAS_KEY {
            self.radix.reset();
        }
        self.heap.clear();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, priority: C, id: Id) -> Result<(), Error> {
        if !Self::HAS_KEY {
            self.heap.push(priority, id)
        } else if self.radix.accepts(&priority) {
            self.radix.push(priority, id)
        } else {
            self.push_early(priority, id)
        }
    }

    #[inline(never)]
    fn push_early(&mut self, priority: C, id: Id) -> Result<(), Error> {
        self.heap.push_without_shortcut(priority, id)
    }

    /// Roughly how many entries it holds; the radix queue counts the most since it was reset.
    #[inline(always)]
    pub(crate) fn peak(&self) -> usize {
        if Self::HAS_KEY { self.radix.peak() } else { self.heap.len() }
    }

    /// The id with the least priority. `soon` is told of some that will follow, so that the caller
    /// can prefetch what it keeps for them.
    #[inline(always)]
    pub(crate) fn pop(&mut self, soon: impl Fn(Id)) -> Result<Option<Id>, Error> {
        if !Self::HAS_KEY {
            let least = self.heap.pop();
            self.heap.peek().map(soon);
            Ok(least)
        } else if self.heap.is_empty() {
            self.radix.pop(soon)
        } else {
            Ok(self.pop_early())
        }
    }

    #[inline(never)]
    fn pop_early(&mut self) -> Option<Id> {
        self.heap.pop()
    }
}
