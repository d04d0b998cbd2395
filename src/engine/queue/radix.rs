//! A radix queue over keys of one or more words.
//!
//! A key is read as digits of six bits. An entry lies on the level of the highest digit in which
//! it differs from `floor`, in the bucket for its own value of that digit. So the least entries are
//! in the first full bucket of the lowest full level, and two bitmaps find it. A bucket on level 0
//! holds equal keys; any other is spread over the lower levels when its turn comes.

use alloc::vec::Vec;

use crate::cost::Cost;
use crate::engine::{Id, next_id, try_push};
use crate::error::Error;

const DIGIT_BITS: usize = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const DIGIT_MASK: u64 = BUCKETS as u64 - 1;
const LEVELS_PER_WORD: usize = 64_usize.div_ceil(DIGIT_BITS);
/// The bitmap of levels is one word.
pub(super) const MAX_WORDS: usize = 64 / LEVELS_PER_WORD;

const END: u32 = u32::MAX;

/// The words of a key, the least significant first.
type Key = [u64; MAX_WORDS];

#[derive(Clone)]
struct Entry<C> {
    priority: C,
    id: Id,
    /// The next entry of the same bucket, or of the free list.
    next: u32,
}

#[derive(Clone)]
struct Level {
    full: u64,
    heads: [u32; BUCKETS],
}

/// All buckets are lists in one arena, so a query allocates once and not for each bucket.
#[derive(Clone)]
pub(super) struct Radix<C> {
    entries: Vec<Entry<C>>,
    free: u32,
    levels: Vec<Level>,
    /// Has a bit for every full level above 0.
    full_levels: u64,
    /// No entry is lower. Its lowest digit is 0.
    floor: Key,
}

impl<C> Radix<C> {
    pub(super) const fn new() -> Self {
        Self {
            entries: Vec::new(),
            free: END,
            levels: Vec::new(),
            full_levels: 0,
            floor: [0; MAX_WORDS],
        }
    }
}

impl<C: Cost> Radix<C> {
    pub(super) fn reset(&mut self) {
        const EMPTY: Level = Level { full: 0, heads: [END; BUCKETS] };
        for level in self.levels.iter_mut().filter(|level| level.full != 0) {
            *level = EMPTY;
        }
        self.levels.resize(C::KEY_WORDS * LEVELS_PER_WORD, EMPTY);
        self.entries.clear();
        self.free = END;
        self.full_levels = 0;
        self.floor = [0; MAX_WORDS];
    }

    #[inline(always)]
    fn key(priority: &C) -> Key {
        let mut key = [0; MAX_WORDS];
        for (at, word) in key.iter_mut().enumerate().take(C::KEY_WORDS) {
            *word = priority.key_word(C::KEY_WORDS - 1 - at);
        }
        key
    }

    #[inline(always)]
    fn is_below(a: &Key, b: &Key) -> bool {
        (0..C::KEY_WORDS).fold(false, |below, at| (a[at] < b[at]) | (a[at] == b[at]) & below)
    }

    /// False for a priority that is below those already popped.
    #[inline(always)]
    pub(super) fn accepts(&self, priority: &C) -> bool {
        !Self::is_below(&Self::key(priority), &self.floor)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: C, id: Id) -> Result<(), Error> {
        let key = Self::key(&priority);
        let at = match self.entries.get(self.free as usize) {
            Some(spare) => core::mem::replace(&mut self.free, spare.next),
            None => {
                let at = next_id(self.entries.len())?;
                try_push(&mut self.entries, Entry { priority: priority.clone(), id, next: END })?;
                at
            }
        };
        let next = self.link(&key, at);
        self.entries[at as usize] = Entry { priority, id, next };
        Ok(())
    }

    /// Makes entry `at` the head of the bucket for `key`, and returns the former head.
    #[inline(always)]
    fn link(&mut self, key: &Key, at: u32) -> u32 {
        let (mut word, mut difference, mut first_level) = (key[0], key[0] ^ self.floor[0], 0);
        for (higher, (own, floor)) in
            key.iter().zip(self.floor).enumerate().take(C::KEY_WORDS).skip(1)
        {
            if *own != floor {
                (word, difference, first_level) = (*own, own ^ floor, higher * LEVELS_PER_WORD);
            }
        }
        let digit_at = (difference | 1).ilog2() as usize / DIGIT_BITS;
        let digit = word >> (digit_at * DIGIT_BITS) & DIGIT_MASK;
        let level = &mut self.levels[first_level + digit_at];
        level.full |= 1 << digit;
        self.full_levels |= 1 << (first_level + digit_at);
        core::mem::replace(&mut level.heads[digit as usize], at)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Id> {
        if self.levels[0].full == 0 {
            self.refill()?;
        }
        let level = &mut self.levels[0];
        let digit = level.full.trailing_zeros() as usize % BUCKETS;
        let at = level.heads[digit];
        let entry = &mut self.entries[at as usize];
        level.heads[digit] = entry.next;
        level.full ^= u64::from(entry.next == END) << digit;
        entry.next = core::mem::replace(&mut self.free, at);
        Some(entry.id)
    }

    /// Raises the floor to the first full bucket and spreads it, which fills level 0.
    #[inline(never)]
    fn refill(&mut self) -> Option<()> {
        self.full_levels &= !1;
        if self.full_levels == 0 {
            return None;
        }
        let level_at = self.full_levels.trailing_zeros() as usize;
        let level = &mut self.levels[level_at];
        let digit = level.full.trailing_zeros() as usize % BUCKETS;
        let mut at = core::mem::replace(&mut level.heads[digit], END);
        level.full &= level.full - 1;
        self.full_levels ^= u64::from(level.full == 0) << level_at;

        let head = &self.entries[at as usize];
        let mut least = Self::key(&head.priority);
        // On level 1 the keys differ only in the digit that the floor leaves out.
        let mut rest = if level_at == 1 { END } else { head.next };
        while let Some(entry) = self.entries.get(rest as usize) {
            let key = Self::key(&entry.priority);
            if Self::is_below(&key, &least) {
                least = key;
            }
            rest = entry.next;
        }
        least[0] &= !DIGIT_MASK;
        self.floor = least;

        while let Some(entry) = self.entries.get(at as usize) {
            let (key, next) = (Self::key(&entry.priority), entry.next);
            self.entries[at as usize].next = self.link(&key, at);
            at = next;
        }
        Some(())
    }
}
