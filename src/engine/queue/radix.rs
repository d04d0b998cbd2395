//! A radix queue over keys of one or more words.
//!
//! A key is read as digits of six bits. An entry lies on the level of the highest digit in which
//! it differs from `floor`, the last key popped, in the bucket for its own value of that digit. So
//! the least entries are in the first full bucket of the lowest full level, and two bitmaps find it.
//! A bucket on level 0 holds equal keys. When the turn of any other comes, the floor rises to its
//! least key, and its entries are spread over the lower levels. No entry may be below the floor.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::Entry;
use super::stacks::{EMPTY, Item, Stacks, Top};
use crate::cost::Cost;
use crate::engine::Id;
use crate::engine::meter::Meter;
use crate::error::Error;

const DIGIT_BITS: usize = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const DIGIT_MASK: u64 = BUCKETS as u64 - 1;
const LEVELS_PER_WORD: usize = 64_usize.div_ceil(DIGIT_BITS);
/// The bitmap of levels is one word.
const MAX_WORDS: usize = 64 / LEVELS_PER_WORD;
/// On level 0, the bucket of the entries at the floor that free steps have reached. It takes the place
/// of the floor's own bucket when that is empty, so each such wave is one step further than the last.
const WAVE: usize = BUCKETS;
const NO_LEVEL: u8 = u8::MAX;

/// The words of a key, the least significant first.
type Key = [u64; MAX_WORDS];

pub(super) const fn has_key<C: Cost>() -> bool {
    matches!(C::KEY_WORDS, 1..=MAX_WORDS)
}

#[inline]
fn key<C: Cost>(priority: &C) -> Key {
    let word = |at: usize| {
        if at < C::KEY_WORDS { priority.key_word(C::KEY_WORDS - 1 - at) } else { 0 }
    };
    [word(0), word(1), word(2), word(3), word(4)]
}

/// Compares without a branch, since the outcome cannot be predicted.
#[inline]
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
    /// The last is the `WAVE`.
    buckets: [Top; BUCKETS + 1],
}

const EMPTY_LEVEL: Level = Level { full: 0, buckets: [EMPTY; BUCKETS + 1] };

#[derive(Clone)]
pub(super) struct Radix<C> {
    entries: Stacks<C>,
    /// Only the levels that have been needed. Level 0 is the first.
    levels: Vec<Level>,
    /// Where each level is in `levels`.
    places: [u8; 64],
    /// Has a bit for every full level above 0.
    full_levels: u64,
    is_open: bool,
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
            places: [NO_LEVEL; 64],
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

    pub(super) fn open(&mut self, last_popped: Option<&C>) -> Result<(), Error> {
        (self.is_open, self.floor) = (true, last_popped.map_or([0; MAX_WORDS], key));
        if self.levels.is_empty() {
            // Room for what nearly every query needs spares a small one several allocations.
            self.entries.reserve(24)?;
            self.levels.try_reserve_exact(1 + C::KEY_WORDS).map_err(Error::refused)?;
            self.add_level(0)?;
        }
        Ok(())
    }

    pub(super) fn skip_slow_copies(&mut self) {
        self.entries.skip_slow_copies();
    }

    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    #[inline]
    pub(super) fn peak(&self) -> usize {
        self.entries.peak()
    }

    #[inline]
    pub(super) fn accepts(&self, priority: &C) -> bool {
        self.is_open & !is_below::<C>(&key(priority), &self.floor)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<C>, is_free: bool) -> Result<(), Error> {
        let key = key(&entry.priority);
        let (level, digit) = self.fill_bucket(&key)?;
        let is_at_floor = (0..C::KEY_WORDS.min(MAX_WORDS))
            .fold(true, |same, at| same & (key[at] == self.floor[at]));
        let digit = select_unpredictable(is_free & is_at_floor, WAVE, digit);
        self.entries.push(&mut self.levels[level].buckets[digit], entry)
    }

    /// Marks the bucket for a key as full. Returns the place of its level, and its digit.
    #[inline(always)]
    fn fill_bucket(&mut self, key: &Key) -> Result<(usize, usize), Error> {
        let differs =
            |highest: usize, at: usize| if key[at] == self.floor[at] { highest } else { at };
        let word_at = (1..C::KEY_WORDS.min(MAX_WORDS)).fold(0, differs);
        let digit_at = ((key[word_at] ^ self.floor[word_at]) | 1).ilog2() as usize / DIGIT_BITS;
        let digit = (key[word_at] >> (digit_at * DIGIT_BITS) & DIGIT_MASK) as usize;
        let level_at = (word_at * LEVELS_PER_WORD + digit_at) % 64;
        loop {
            let place = usize::from(self.places[level_at]);
            if let Some(level) = self.levels.get_mut(place) {
                level.full |= 1 << digit;
                self.full_levels |= 1 << level_at;
                return Ok((place, digit));
            }
            self.add_level(level_at)?;
        }
    }

    #[cold]
    fn add_level(&mut self, level_at: usize) -> Result<(), Error> {
        self.levels.try_reserve_exact(1).map_err(Error::refused)?;
        self.places[level_at] = self.levels.len() as u8;
        self.levels.push(EMPTY_LEVEL);
        Ok(())
    }

    #[inline]
    pub(super) fn pop(
        &mut self,
        meter: &mut Meter,
        soon: impl Fn(Id),
    ) -> Result<Option<Id>, Error> {
        loop {
            if self.spreading != EMPTY {
                self.spread(meter, &soon)?;
            }
            let Some(lowest) = self.levels.first_mut() else { return Ok(None) };
            if lowest.full != 0 {
                let digit = lowest.full.trailing_zeros() as usize;
                self.floor[0] = self.floor[0] & !DIGIT_MASK | digit as u64;
                let (own, wave) = (lowest.buckets[digit], lowest.buckets[WAVE]);
                let (mut own, wave) = (
                    select_unpredictable(own == EMPTY, wave, own),
                    select_unpredictable(own == EMPTY, EMPTY, wave),
                );
                let id = self.entries.pop(&mut own).id;
                (lowest.buckets[digit], lowest.buckets[WAVE]) = (own, wave);
                lowest.full ^= u64::from(own & wave == EMPTY) << digit;
                return Ok(Some(id));
            }
            self.full_levels &= !1;
            if self.full_levels == 0 {
                return Ok(None);
            }
            let level_at = self.full_levels.trailing_zeros() as usize;
            let level = &mut self.levels[usize::from(self.places[level_at])];
            let mut bucket = core::mem::replace(
                &mut level.buckets[level.full.trailing_zeros() as usize % BUCKETS],
                EMPTY,
            );
            level.full &= level.full - 1;
            self.full_levels ^= u64::from(level.full == 0) << level_at;
            let Some(&Item { ref priority, below, .. }) = self.entries.last(bucket) else {
                continue;
            };
            self.floor = key(priority);
            if below == EMPTY {
                return Ok(Some(self.entries.pop(&mut bucket).id));
            }
            // On level 1 the keys differ only in their last digit, so none is below its value 0.
            self.floor[0] &= !DIGIT_MASK;
            (self.spreading, self.unsearched) = (bucket, if level_at > 1 { below } else { EMPTY });
        }
    }

    /// Lowers the floor to the least key of the bucket, and then moves its entries down.
    #[inline(never)]
    fn spread(&mut self, meter: &mut Meter, soon: impl Fn(Id)) -> Result<(), Error> {
        let (mut least, mut unsearched) = (self.floor, self.unsearched);
        while let Some(entry) = self.entries.last(unsearched) {
            unsearched = entry.below;
            let key = key(&entry.priority);
            let is_less = is_below::<C>(&key, &least);
            (0..C::KEY_WORDS.min(MAX_WORDS))
                .for_each(|at| least[at] = select_unpredictable(is_less, key[at], least[at]));
            least[0] &= !DIGIT_MASK;
            (self.floor, self.unsearched) = (least, unsearched);
            meter.spend(1)?;
        }
        while let Some(entry) = self.entries.last(self.spreading) {
            soon(entry.id);
            let (level, digit) = self.fill_bucket(&key(&entry.priority))?;
            self.entries.move_last(&mut self.spreading, &mut self.levels[level].buckets[digit])?;
            meter.spend(1)?;
        }
        Ok(())
    }
}
