//! A radix queue over keys of one or more words.
//!
//! A key is read as digits of six bits. An entry lies on the level of the highest digit in which
//! it differs from `floor`, in the bucket for its own value of that digit. So the least entries are
//! in the first full bucket of the lowest full level, and two bitmaps find it. A bucket on level 0
//! holds equal keys. Any other is sorted if it is small. If not, the floor rises to its least key,
//! and its entries are spread over the lower levels. No entry may be below the floor.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::Entry;
use super::stacks::{CHUNK, EMPTY, Stacks, Top};
use crate::cost::Cost;
use crate::engine::memory::{try_push, try_reserve};
use crate::engine::meter::Meter;
use crate::error::Error;

const DIGIT_BITS: usize = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const DIGIT_MASK: u64 = BUCKETS as u64 - 1;
const LEVELS_PER_WORD: usize = 64_usize.div_ceil(DIGIT_BITS);
/// The bitmap of levels is one word.
const MAX_WORDS: usize = 64 / LEVELS_PER_WORD;
/// Sorting a bucket of up to this many entries is faster than spreading it.
const SMALL_BUCKET: usize = 8;

/// The words of a key, the least significant first.
type Key = [u64; MAX_WORDS];

pub(super) const fn has_key<C: Cost>() -> bool {
    matches!(C::KEY_WORDS, 1..=MAX_WORDS)
}

#[inline(always)]
fn key<C: Cost>(priority: &C) -> Key {
    let word = |at: usize| {
        if at < C::KEY_WORDS { priority.key_word(C::KEY_WORDS - 1 - at) } else { 0 }
    };
    [word(0), word(1), word(2), word(3), word(4)]
}

/// Compares without a branch, since the outcome cannot be predicted.
#[inline(always)]
fn is_below<C: Cost>(a: &Key, b: &Key) -> bool {
    (0..C::KEY_WORDS.min(MAX_WORDS))
        .fold(false, |below, at| (a[at] < b[at]) | (a[at] == b[at]) & below)
}

/// Whether the key of `priority` compares as the cost does, with zero and with `other`.
pub(super) fn keys_agree<C: Cost>(priority: &C, other: Option<&C>) -> bool {
    let agrees =
        |other: &C| key(priority).iter().rev().cmp(key(other).iter().rev()) == priority.cmp(other);
    !has_key::<C>() || agrees(&C::identity()) && other.is_none_or(agrees)
}

#[derive(Clone)]
struct Level {
    full: u64,
    buckets: [Top; BUCKETS],
}

const EMPTY_LEVEL: Level = Level { full: 0, buckets: [EMPTY; BUCKETS] };

#[derive(Clone)]
pub(super) struct Radix<C> {
    entries: Stacks<Entry<C>>,
    /// Only as many as have been needed.
    levels: Vec<Level>,
    full_levels: u64,
    is_open: bool,
    /// Its lowest digit is 0.
    floor: Key,
    /// The bucket that is being spread, and the part of it that is yet to be searched for its least
    /// key. A time budget can stop either job halfway.
    spreading: Top,
    unsearched: Top,
}

impl<C> Radix<C> {
    pub(super) const fn new() -> Self {
        Self {
            entries: Stacks::new(),
            levels: Vec::new(),
            full_levels: 0,
            is_open: false,
            floor: [0; MAX_WORDS],
            spreading: EMPTY,
            unsearched: EMPTY,
        }
    }
}

impl<C: Cost> Radix<C> {
    /// Empties it. It accepts nothing until it is opened.
    pub(super) fn close(&mut self) {
        if core::mem::take(&mut self.is_open) {
            self.levels
                .iter_mut()
                .filter(|level| level.full != 0)
                .for_each(|level| *level = EMPTY_LEVEL);
            self.entries.clear();
            (self.full_levels, self.spreading, self.unsearched) = (0, EMPTY, EMPTY);
        }
    }

    pub(super) fn open(&mut self) {
        (self.is_open, self.floor) = (true, [0; MAX_WORDS]);
    }

    #[inline]
    pub(super) fn peak(&self) -> usize {
        self.entries.peak()
    }

    #[inline(always)]
    pub(super) fn accepts(&self, priority: &C) -> bool {
        self.is_open && !is_below::<C>(&key(priority), &self.floor)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<C>) -> Result<(), Error> {
        let key = key(&entry.priority);
        let differs =
            |highest: usize, at: usize| if key[at] == self.floor[at] { highest } else { at };
        let word_at = (1..C::KEY_WORDS.min(MAX_WORDS)).fold(0, differs);
        let digit_at = ((key[word_at] ^ self.floor[word_at]) | 1).ilog2() as usize / DIGIT_BITS;
        let digit = (key[word_at] >> (digit_at * DIGIT_BITS) & DIGIT_MASK) as usize;
        let level_at = word_at * LEVELS_PER_WORD + digit_at;
        while level_at >= self.levels.len() {
            self.add_levels(level_at)?;
        }
        let level = &mut self.levels[level_at];
        self.entries.push(&mut level.buckets[digit], entry)?;
        level.full |= 1 << digit;
        self.full_levels |= 1 << level_at;
        Ok(())
    }

    #[cold]
    fn add_levels(&mut self, highest: usize) -> Result<(), Error> {
        self.levels.try_reserve_exact(highest + 1 - self.levels.len()).map_err(Error::refused)?;
        self.levels.resize(highest + 1, EMPTY_LEVEL);
        Ok(())
    }

    /// See [`Backlog::take_least`](super::backlog::Backlog::take_least).
    #[inline(always)]
    pub(super) fn take_least(
        &mut self,
        ready: &mut Vec<Entry<C>>,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        loop {
            if self.spreading != EMPTY {
                self.spread(meter)?;
            }
            let level_at = self.full_levels.trailing_zeros() as usize;
            let Some(level) = self.levels.get_mut(level_at) else { return Ok(false) };
            let bucket = &mut level.buckets[level.full.trailing_zeros() as usize % BUCKETS];
            let last_chunk = self.entries.last_chunk(*bucket);
            let is_small = last_chunk.len() <= SMALL_BUCKET && self.entries.below(*bucket) == EMPTY;
            if level_at == 0 || is_small {
                copy_sorted(last_chunk, level_at == 0, ready)?;
                self.entries.drop_chunk(bucket);
                if *bucket != EMPTY {
                    return Ok(true);
                }
            } else {
                self.floor = key(&last_chunk[0].priority);
                self.floor[0] &= !DIGIT_MASK;
                self.spreading = core::mem::replace(bucket, EMPTY);
                // On level 1 the keys differ only in the digit that the floor leaves out.
                self.unsearched = if level_at > 1 { self.spreading } else { EMPTY };
            }
            level.full &= level.full - 1;
            self.full_levels ^= u64::from(level.full == 0) << level_at;
            if !ready.is_empty() {
                return Ok(false);
            }
        }
    }

    /// Lowers the floor to the least key of the bucket, and then moves its entries down.
    #[inline(never)]
    fn spread(&mut self, meter: &mut Meter) -> Result<(), Error> {
        while self.unsearched != EMPTY {
            let keys =
                self.entries.last_chunk(self.unsearched).iter().map(|entry| key(&entry.priority));
            let lesser = |a: Key, b: Key| select_unpredictable(is_below::<C>(&b, &a), b, a);
            self.floor = keys.fold(self.floor, lesser);
            self.floor[0] &= !DIGIT_MASK;
            self.unsearched = self.entries.below(self.unsearched);
            meter.spend(2)?;
        }
        while self.spreading != EMPTY {
            for at in Stacks::<Entry<C>>::places_in_last_chunk(self.spreading) {
                self.push(self.entries.get(at).clone())?;
            }
            self.entries.drop_chunk(&mut self.spreading);
            meter.spend(CHUNK as usize / 2)?;
        }
        Ok(())
    }
}

/// Fills `sorted` with the least last. Equal entries keep their order.
#[inline(always)]
fn copy_sorted<C: Cost>(
    entries: &[Entry<C>],
    are_equal: bool,
    sorted: &mut Vec<Entry<C>>,
) -> Result<(), Error> {
    if let [only] = entries {
        return try_push(sorted, only.clone());
    }
    try_reserve(sorted, entries.len())?;
    sorted.extend_from_slice(entries);
    if are_equal {
        return Ok(());
    }
    // An entry's place is the number of those that go before it, so no branch depends on a key.
    for (at, entry) in entries.iter().enumerate() {
        let own = key(&entry.priority);
        let earlier =
            entries[..at].iter().filter(|other| !is_below::<C>(&key(&other.priority), &own));
        let later =
            entries[at + 1..].iter().filter(|other| is_below::<C>(&own, &key(&other.priority)));
        sorted[earlier.count() + later.count()] = entry.clone();
    }
    Ok(())
}
