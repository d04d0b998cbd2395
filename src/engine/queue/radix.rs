//! A radix queue over keys of one or more words.
//!
//! A key is read as digits of six bits. An entry lies on the level of the highest digit in which
//! it differs from `floor`, in the bucket for its own value of that digit. So the least entries are
//! in the first full bucket of the lowest full level, and two bitmaps find it. A bucket on level 0
//! holds equal keys. Any other is spread over the lower levels when its turn comes, unless it is so
//! small that looking through it is cheaper.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::stacks::{EMPTY, Stacks, Top};
use crate::cost::Cost;
use crate::engine::Id;
use crate::error::Error;

const DIGIT_BITS: usize = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const DIGIT_MASK: u64 = BUCKETS as u64 - 1;
const LEVELS_PER_WORD: usize = 64_usize.div_ceil(DIGIT_BITS);
/// The bitmap of levels is one word.
pub(super) const MAX_WORDS: usize = 64 / LEVELS_PER_WORD;

const SMALL_BUCKET: usize = 4;

/// The words of a key, the least significant first.
type Key = [u64; MAX_WORDS];

#[derive(Clone)]
struct Level {
    full: u64,
    buckets: [Top; BUCKETS],
}

impl Level {
    /// The digit of the first full bucket.
    #[inline(always)]
    fn first(&self) -> usize {
        self.full.trailing_zeros() as usize % BUCKETS
    }

    #[inline(always)]
    fn push<C: Clone>(
        &mut self,
        entries: &mut Stacks<(C, Id)>,
        digit: u64,
        entry: (C, Id),
    ) -> Result<(), Error> {
        entries.push(&mut self.buckets[digit as usize % BUCKETS], entry)?;
        self.full |= 1 << (digit % BUCKETS as u64);
        Ok(())
    }

    /// Takes the last entry of the first full bucket.
    #[inline(always)]
    fn pop<C: Clone>(&mut self, entries: &mut Stacks<(C, Id)>) -> Id {
        let bucket = &mut self.buckets[self.first()];
        let id = entries.last(*bucket).1;
        if entries.pop(bucket) {
            self.full &= self.full - 1;
        }
        id
    }
}

const EMPTY_LEVEL: Level = Level { full: 0, buckets: [EMPTY; BUCKETS] };

#[derive(Clone)]
pub(super) struct Radix<C> {
    entries: Stacks<(C, Id)>,
    levels: Vec<Level>,
    /// Has a bit for every full level above 0.
    full_levels: u64,
    /// No entry is lower. Its lowest digit is 0.
    floor: Key,
}

impl<C> Radix<C> {
    pub(super) const fn new() -> Self {
        Self { entries: Stacks::new(), levels: Vec::new(), full_levels: 0, floor: [0; MAX_WORDS] }
    }
}

impl<C: Cost> Radix<C> {
    pub(super) fn reset(&mut self) {
        for level in self.levels.iter_mut().filter(|level| level.full != 0) {
            *level = EMPTY_LEVEL;
        }
        self.levels.resize(C::KEY_WORDS * LEVELS_PER_WORD, EMPTY_LEVEL);
        self.entries.clear();
        self.full_levels = 0;
        self.floor = [0; MAX_WORDS];
    }

    #[inline(always)]
    pub(super) fn peak(&self) -> usize {
        self.entries.peak()
    }

    #[inline(always)]
    fn key(priority: &C) -> Key {
        let word = |at: usize| {
            if at < C::KEY_WORDS { priority.key_word(C::KEY_WORDS - 1 - at) } else { 0 }
        };
        [word(0), word(1), word(2), word(3), word(4)]
    }

    #[inline(always)]
    fn is_below(a: &Key, b: &Key) -> bool {
        (0..C::KEY_WORDS).fold(false, |below, at| (a[at] < b[at]) | (a[at] == b[at]) & below)
    }

    #[inline(always)]
    fn is_lower(a: &C, b: &C) -> bool {
        Self::is_below(&Self::key(a), &Self::key(b))
    }

    /// False for a priority that is below those already popped.
    #[inline(always)]
    pub(super) fn accepts(&self, priority: &C) -> bool {
        !Self::is_below(&Self::key(priority), &self.floor)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: C, id: Id) -> Result<(), Error> {
        let key = Self::key(&priority);
        let differs =
            |highest: usize, at: usize| if key[at] == self.floor[at] { highest } else { at };
        let word_at = (1..C::KEY_WORDS).fold(0, differs);
        let digit_at = ((key[word_at] ^ self.floor[word_at]) | 1).ilog2() as usize / DIGIT_BITS;
        let digit = key[word_at] >> (digit_at * DIGIT_BITS);
        let level_at = word_at * LEVELS_PER_WORD + digit_at;
        self.levels[level_at].push(&mut self.entries, digit, (priority, id))?;
        self.full_levels |= 1 << level_at;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, soon: impl Fn(Id)) -> Result<Option<Id>, Error> {
        loop {
            if let Some(level) = self.levels.first_mut().filter(|level| level.full != 0) {
                return Ok(Some(level.pop(&mut self.entries)));
            }
            self.full_levels &= !1;
            let level_at = self.full_levels.trailing_zeros() as usize;
            let Some(level) = self.levels.get_mut(level_at) else { return Ok(None) };
            match self.entries.whole(level.buckets[level.first()]) {
                Some([_]) => {}
                Some(few) if few.len() <= SMALL_BUCKET => Self::put_least_last(few),
                _ => {
                    self.spread(level_at, &soon)?;
                    continue;
                }
            }
            let id = level.pop(&mut self.entries);
            self.full_levels ^= u64::from(level.full == 0) << level_at;
            return Ok(Some(id));
        }
    }

    #[inline(always)]
    fn put_least_last(entries: &mut [(C, Id)]) {
        let mut least = 0;
        for at in 1..entries.len() {
            let is_dearer = Self::is_lower(&entries[least].0, &entries[at].0);
            least = select_unpredictable(is_dearer, least, at);
        }
        entries.swap(least, entries.len() - 1);
    }

    /// Raises the floor to the least entry of the first full bucket, and moves its entries down.
    #[inline(never)]
    fn spread(&mut self, level_at: usize, soon: impl Fn(Id)) -> Result<(), Error> {
        let level = &mut self.levels[level_at];
        let digit = level.first();
        let mut bucket = core::mem::replace(&mut level.buckets[digit], EMPTY);
        level.full ^= 1 << digit;
        self.full_levels ^= u64::from(level.full == 0) << level_at;

        let mut least = &self.entries.last(bucket).0;
        // On level 1 the keys differ only in the digit that the floor leaves out.
        if level_at > 1 {
            least = self.entries.iter(bucket).fold(least, |least, (priority, _)| {
                select_unpredictable(Self::is_lower(priority, least), priority, least)
            });
        }
        let mut least = Self::key(least);
        least[0] &= !DIGIT_MASK;
        self.floor = least;

        while bucket != EMPTY {
            for at in Stacks::<(C, Id)>::last_chunk(bucket) {
                let (priority, id) = self.entries.get(at).clone();
                soon(id);
                if level_at == 1 {
                    self.levels[0].push(
                        &mut self.entries,
                        Self::key(&priority)[0],
                        (priority, id),
                    )?;
                } else {
                    self.push(priority, id)?;
                }
            }
            self.entries.drop_chunk(&mut bucket);
        }
        Ok(())
    }
}
