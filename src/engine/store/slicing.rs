//! Growing a table in slices that fit a time budget.
//!
//! A table that is nearly full gets a larger successor, which is cleared and then filled a little in
//! each call. The old table answers look-ups until then, and is afterwards freed a little at a time
//! too, since returning a large block to the system takes milliseconds.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::hashed::{adopt_size, grown};
use super::table::REFILL_BATCH;
use super::{Locate, Table};
use crate::engine::meter::Meter;
use crate::error::Error;

/// A table with room for fewer ids grows too fast to upset a time budget.
const SLOW_TO_GROW: usize = 1 << 12;
/// How many slots are cleared, or freed, between two readings of the clock.
const SLOTS_IN_A_SLICE: usize = 1 << 16;

#[derive(Clone, Debug)]
pub(super) enum Growth {
    /// The successor, and how many ids it has.
    Filling(Table, usize),
    Freeing(Vec<u32>),
}

impl Table {
    /// Grows a table that holds the ids below `len` before it must. If the time runs out, the next
    /// call goes on.
    pub(crate) fn grow_ahead<S, I: Locate<S>>(
        &mut self,
        store: &I,
        len: usize,
        key_of: impl Fn(usize) -> Option<u64>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        if self.growth.is_none()
            && I::HASHES
            && self.room >= SLOW_TO_GROW
            && len >= self.room - self.room / 4
        {
            self.growth = Some(Box::new(Growth::Filling(Self::new(), 0)));
        }
        if let Some(Growth::Filling(larger, filled)) = self.growth.as_deref_mut() {
            larger.clear_in_slices(grown(self.slots.len())?, meter)?;
            while *filled < len {
                let batch = *filled..len.min(*filled + REFILL_BATCH);
                larger.refill(store, batch.clone(), &key_of)?;
                *filled = batch.end;
                meter.spend(REFILL_BATCH)?;
            }
            let larger = core::mem::replace(larger, Self::new());
            let old = core::mem::replace(self, larger);
            self.growth = Some(Box::new(Growth::Freeing(old.slots)));
        }
        if let Some(Growth::Freeing(old)) = self.growth.as_deref_mut() {
            while old.capacity() > 4 * SLOTS_IN_A_SLICE {
                old.clear();
                old.shrink_to(old.capacity() - 4 * SLOTS_IN_A_SLICE);
                meter.spend(SLOTS_IN_A_SLICE)?;
            }
            self.growth = None;
        }
        Ok(())
    }

    fn clear_in_slices(&mut self, slots: usize, meter: &mut Meter) -> Result<(), Error> {
        self.slots.try_reserve_exact(slots - self.slots.len()).map_err(Error::refused)?;
        while self.slots.len() < slots {
            self.slots.resize(slots.min(self.slots.len() + SLOTS_IN_A_SLICE), 0);
            meter.spend(SLOTS_IN_A_SLICE)?;
        }
        adopt_size(self);
        Ok(())
    }
}
