//! Tells the caller how far a preparation has come, and lets the caller cancel it.

use alloc::boxed::Box;
use core::ops::ControlFlow;

use crate::error::Error;
use crate::spaces::graph::parallel::Lock;

pub(in crate::spaces::graph) type Callback<'a> = Box<dyn FnMut(f64) -> ControlFlow<()> + Send + 'a>;

pub(in crate::spaces::graph) struct Progress<'a>(Option<Lock<Listener<'a>>>);

struct Listener<'a> {
    /// `None` while it runs.
    callback: Option<Callback<'a>>,
    done: f64,
    cancelled: bool,
}

impl<'a> Progress<'a> {
    pub(in crate::spaces::graph) fn new(callback: Option<Callback<'a>>) -> Self {
        Self(callback.map(|callback| {
            Lock::new(Listener { callback: Some(callback), done: 0.0, cancelled: false })
        }))
    }

    pub(in crate::spaces::graph) fn whole(&self) -> Stage<'_, 'a> {
        Stage { progress: self, size: 1.0 }
    }

    pub(in crate::spaces::graph) fn finish(&self) -> Result<(), Error> {
        self.report(|_| 1.0)
    }

    fn report(&self, advance: impl FnOnce(f64) -> f64) -> Result<(), Error> {
        let Some(listener) = &self.0 else { return Ok(()) };
        // The callback runs outside the lock. If it waits for rayon, its thread may take up one of our
        // jobs meanwhile, and report again.
        let turn = listener.with(|listener| {
            listener.done = advance(listener.done);
            let turn = listener.callback.take().map(|callback| (callback, listener.done));
            if listener.cancelled { Err(Error::Cancelled) } else { Ok(turn) }
        });
        let Some((mut callback, done)) = turn? else { return Ok(()) };
        let cancelled = callback(done).is_break();
        listener
            .with(|listener| (listener.callback, listener.cancelled) = (Some(callback), cancelled));
        if cancelled { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// A share of the whole preparation.
#[derive(Clone, Copy)]
pub(in crate::spaces::graph) struct Stage<'p, 'a> {
    progress: &'p Progress<'a>,
    size: f64,
}

impl<'p, 'a> Stage<'p, 'a> {
    pub(in crate::spaces::graph) fn share(self, share: f64) -> Self {
        Self { size: self.size * share, ..self }
    }

    /// Reports that this share of the stage has been done since the last report.
    pub(in crate::spaces::graph) fn advance(self, share: f64) -> Result<(), Error> {
        // Only `finish` says 1.
        self.progress.report(|done| (done + self.size * share).min(0.999))
    }

    /// Counts the steps of a stage that has `total` of them.
    pub(super) fn counter(self, total: u64) -> Counter<'p, 'a> {
        Counter { step: self.share(1.0 / total.max(1) as f64), unreported: 0 }
    }
}

/// Gathers small steps, so that a report is made every few milliseconds.
pub(super) struct Counter<'p, 'a> {
    step: Stage<'p, 'a>,
    unreported: u64,
}

impl Counter<'_, '_> {
    #[inline]
    pub(super) fn count(&mut self, steps: u64) -> Result<(), Error> {
        self.unreported += steps;
        if self.unreported < 1 << 19 { Ok(()) } else { self.report() }
    }

    #[cold]
    pub(super) fn report(&mut self) -> Result<(), Error> {
        self.step.advance(core::mem::take(&mut self.unreported) as f64)
    }
}
