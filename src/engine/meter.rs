//! Counts a query's work and holds it to its budget.

#[cfg(feature = "std")]
use std::time::{Duration, Instant};

use crate::budget::{Budget, Stats};
use crate::error::Error;

#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    pub(crate) budget: Budget,
    pub(crate) stats: Stats,
    /// The count of expansions at which this call must stop.
    stop_at: u64,
    /// The count of expansions at which to look at the limits again.
    check_at: u64,
    #[cfg(feature = "std")]
    clock: Option<Clock>,
}

impl Meter {
    pub(crate) fn unlimited() -> Self {
        let mut meter = Self::default();
        meter.start_call();
        meter
    }

    pub(crate) fn start_query(&mut self) {
        self.stats = Stats::default();
    }

    pub(crate) fn start_call(&mut self) {
        self.stop_at = self.stats.expanded.saturating_add(self.budget.expansions);
        self.check_at = self.stop_at;
        #[cfg(feature = "std")]
        {
            self.clock = self.budget.time.and_then(Clock::start);
            if self.clock.is_some() {
                self.check_at = self.stop_at.min(self.stats.expanded + 1);
            }
        }
    }

    /// Pays for one expansion by a query that holds `stored` states.
    #[inline(always)]
    pub(crate) fn charge(&mut self, stored: usize) -> Result<(), Error> {
        if self.charge_if_sure(stored) { Ok(()) } else { self.check_and_charge(stored) }
    }

    /// Pays unless a limit is reached or the clock must be read.
    #[inline(always)]
    pub(crate) fn charge_if_sure(&mut self, stored: usize) -> bool {
        let is_sure = self.stats.expanded < self.check_at && stored <= self.budget.states;
        if is_sure {
            self.stats.expanded += 1;
        }
        is_sure
    }

    #[inline(always)]
    pub(crate) fn count_edges(&mut self, edges: usize) {
        self.stats.generated += edges as u64;
    }

    #[cold]
    fn check_and_charge(&mut self, stored: usize) -> Result<(), Error> {
        if self.stats.expanded >= self.stop_at || stored > self.budget.states {
            return Err(Error::BudgetExhausted);
        }
        #[cfg(feature = "std")]
        if let Some(clock) = &mut self.clock {
            self.check_at = self.stop_at.min(self.stats.expanded + clock.next_stride()?);
        }
        self.stats.expanded += 1;
        Ok(())
    }
}

/// A deadline, and how many expansions to make between two looks at it.
#[cfg(feature = "std")]
#[derive(Clone, Debug)]
struct Clock {
    deadline: Instant,
    last_read: Instant,
    stride: u64,
}

#[cfg(feature = "std")]
impl Clock {
    const INTERVAL: Duration = Duration::from_micros(20);
    /// Bounds the delay when fast expansions turn slow.
    const LONGEST_STRIDE: u64 = 128;

    /// `None` if the limit is too far off to be reached.
    fn start(limit: Duration) -> Option<Self> {
        let now = Instant::now();
        Some(Self { deadline: now.checked_add(limit)?, last_read: now, stride: 1 })
    }

    fn next_stride(&mut self) -> Result<u64, Error> {
        let now = Instant::now();
        if now >= self.deadline {
            return Err(Error::BudgetExhausted);
        }
        let quick = now - self.last_read < Self::INTERVAL;
        self.stride = if quick { Self::LONGEST_STRIDE.min(self.stride * 2) } else { 1 };
        self.last_read = now;
        Ok(self.stride)
    }
}
