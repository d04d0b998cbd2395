//! The deadline of one call. Reading the time costs as much as an expansion, so it is read seldom.

use core::time::Duration;

use crate::error::Error;

/// How often the time should be read.
const INTERVAL: Duration = Duration::from_micros(20);
/// Bounds the delay when fast expansions turn slow.
const LONGEST_STRIDE: u64 = 128;
/// How much work outside expansions goes between two readings.
const WORK_STRIDE: usize = 512;

#[derive(Clone, Debug)]
pub(super) struct Clock {
    stopwatch: Stopwatch,
    limit: Duration,
    last_reading: Duration,
    /// The number of expansions between two readings; 0 before the call's first expansion.
    stride: u64,
    unread_work: usize,
}

impl Clock {
    /// `None` for a limit that can never be reached.
    pub(super) fn start(limit: Duration) -> Option<Self> {
        (limit < Duration::MAX).then(|| Self {
            stopwatch: Stopwatch::start(),
            limit,
            last_reading: Duration::ZERO,
            stride: 0,
            unread_work: 0,
        })
    }

    /// How many expansions to make before asking again; `None` if the time is up. The first
    /// expansion of a call is always granted.
    pub(super) fn next_stride(&mut self) -> Result<Option<u64>, Error> {
        let now = self.stopwatch.read()?;
        if now >= self.limit && self.stride > 0 {
            return Ok(None);
        }
        let is_early = now.saturating_sub(self.last_reading) < INTERVAL;
        self.stride = if is_early { (self.stride * 2).clamp(1, LONGEST_STRIDE) } else { 1 };
        self.last_reading = now;
        Ok(Some(self.stride))
    }

    #[cfg(feature = "rayon")]
    pub(super) fn time_left(&self) -> Duration {
        self.limit.saturating_sub(self.stopwatch.read().unwrap_or(self.limit))
    }

    pub(super) fn has_time_after(&mut self, work: usize) -> Result<bool, Error> {
        self.unread_work += work;
        if self.unread_work < WORK_STRIDE {
            return Ok(true);
        }
        self.unread_work = 0;
        Ok(self.stopwatch.read()? < self.limit)
    }
}

#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
#[derive(Clone, Debug)]
pub(crate) struct Stopwatch(std::time::Instant);

#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(std::time::Instant::now())
    }

    pub(crate) fn read(&self) -> Result<Duration, Error> {
        Ok(self.0.elapsed())
    }
}

/// On bare WebAssembly `Instant::now` panics, and without `std` there is none.
#[cfg(not(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))))]
#[derive(Clone, Debug)]
pub(crate) struct Stopwatch;

#[cfg(not(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))))]
impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self
    }

    pub(crate) fn read(&self) -> Result<Duration, Error> {
        Err(Error::NoClock)
    }
}
