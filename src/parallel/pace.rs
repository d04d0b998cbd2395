//! Decides when to share out work, and how much of it.
//!
//! No result depends on that, so it can go by the clock. The search expands a short stretch of states
//! alone, which shows what one costs. Blocks are then shared out as long as they beat that pace. If
//! they fall behind, the search rests from sharing for several times as long as it has lost.

use core::time::Duration;

use crate::engine::clock::Stopwatch;
use crate::engine::threads::thread_count;

/// With fewer states waiting, the search does no work ahead.
const NARROW_FRONTIER: usize = 32;
/// All times are in nanoseconds. Less work than this does not pay for waking a thread.
const LEAST_BLOCK: f64 = 100_000.0;
/// A job takes about this long, and so does a stretch that is expanded alone.
const JOB: f64 = 40_000.0;
const LARGEST_JOB: usize = 256;
const JOBS_FOR_A_THREAD: usize = 32;
/// After this many blocks the speed of one thread is measured again, since it slows as the tree grows.
const BLOCKS_IN_A_ROW: u32 = 4;
/// Just after a block, one thread finds its cache cold, and seems slower than it is. So sharing pays
/// only if it takes less than this share of the time.
const MARGIN: f64 = 0.9;
/// What sharing may lose while the threads wake.
const FIRST_CREDIT: f64 = 400_000.0;
/// Time saved makes up for a thread that is held up now and then, but not for long.
const MOST_CREDIT: f64 = 10_000_000.0;

#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// Expand about this many states on this thread, and then ask again.
    Alone(usize),
    Shared(Block),
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    /// The most states to expand.
    pub(super) most: usize,
    /// Fewer are not worth sharing.
    pub(super) fewest: usize,
    /// How many states make a job: a power of two.
    pub(super) job: usize,
}

/// The work since the last plan.
struct Stretch {
    is_shared: bool,
    began_at: f64,
    expanded_before: u64,
}

pub(super) struct Pace {
    /// 0 until it matters, so that a small search starts no pool.
    threads: usize,
    stopwatch: Stopwatch,
    time_limit: Option<Duration>,
    stretch: Option<Stretch>,
    /// The time of one expansion on one thread; 0 until it has been measured.
    alone: f64,
    blocks_in_a_row: u32,
    /// The time that sharing has saved lately.
    credit: f64,
    /// How often in a row it has lost time.
    losses: u32,
    rests_until: f64,
}

impl Pace {
    pub(super) fn new(time_limit: Option<Duration>) -> Self {
        Self {
            threads: 0,
            stopwatch: Stopwatch::start(),
            time_limit,
            stretch: None,
            alone: 0.0,
            blocks_in_a_row: 0,
            credit: FIRST_CREDIT,
            losses: 0,
            rests_until: 0.0,
        }
    }

    pub(super) fn has_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }

    /// What to do next, in a call that has made `expanded` expansions and has `width` states waiting.
    #[inline]
    pub(super) fn plan(&mut self, expanded: u64, width: usize) -> Plan {
        #[cfg(test)]
        if let Some(plan) = super::tests::random_plan() {
            return plan;
        }
        if width < NARROW_FRONTIER && self.stretch.is_none() {
            return Plan::Alone(NARROW_FRONTIER);
        }
        self.plan_by_the_clock(expanded, width)
    }

    #[inline(never)]
    fn plan_by_the_clock(&mut self, expanded: u64, width: usize) -> Plan {
        if self.threads == 0 {
            self.threads = thread_count();
        }
        let Some(now) = self.now().filter(|_| self.threads > 1) else {
            return Plan::Alone(usize::MAX);
        };
        self.end_stretch(now, expanded);
        if width < NARROW_FRONTIER {
            return Plan::Alone(NARROW_FRONTIER);
        }
        let block = self.block(now, width);
        let is_shared = block.most >= block.fewest
            && now >= self.rests_until
            && (self.alone > 0.0 && self.blocks_in_a_row < BLOCKS_IN_A_ROW);
        self.blocks_in_a_row = if is_shared { self.blocks_in_a_row + 1 } else { 0 };
        self.stretch = Some(Stretch { is_shared, began_at: now, expanded_before: expanded });
        if is_shared { Plan::Shared(block) } else { Plan::Alone(self.states_in(JOB)) }
    }

    /// For a block that was planned and has not been shared out. Says how many to expand alone.
    pub(super) fn go_alone(&mut self) -> usize {
        self.stretch.iter_mut().for_each(|stretch| stretch.is_shared = false);
        self.blocks_in_a_row = 0;
        self.states_in(JOB)
    }

    /// For work that says nothing about the pace.
    pub(super) fn forget_stretch(&mut self) {
        self.stretch = None;
    }

    /// Does work, such as growing the table, that a search on one thread would have too.
    pub(super) fn untimed<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (before, result) = (self.now(), work());
        if let (Some(before), Some(after), Some(stretch)) = (before, self.now(), &mut self.stretch)
        {
            stretch.began_at += after - before;
        }
        result
    }

    fn now(&self) -> Option<f64> {
        self.stopwatch.read().ok().map(nanoseconds)
    }

    fn states_in(&self, time: f64) -> usize {
        if self.alone > 0.0 { (time / self.alone) as usize + 1 } else { 4 }
    }

    fn block(&self, now: f64, width: usize) -> Block {
        let job = 1 << self.states_in(JOB).min(LARGEST_JOB).ilog2();
        let in_time = self.time_limit.map(|limit| self.states_in(nanoseconds(limit) - now));
        let most = width.min(job * JOBS_FOR_A_THREAD * self.threads);
        let fewest = self.states_in(LEAST_BLOCK).max(2 * job);
        Block { most: most.min(in_time.unwrap_or(most)), fewest, job }
    }

    fn end_stretch(&mut self, now: f64, expanded: u64) {
        let Some(Stretch { is_shared, began_at, expanded_before }) = self.stretch.take() else {
            return;
        };
        let (time, states) = (now - began_at, (expanded - expanded_before) as f64);
        if !is_shared {
            // One slow stretch, in which a list grew or the thread was put aside, says little.
            let pace = (time / states.max(1.0)).max(1.0);
            self.alone = if self.alone > 0.0 {
                self.alone.midpoint(pace.min(1.5 * self.alone))
            } else {
                pace
            };
            return;
        }
        let gain = MARGIN * states * self.alone - time;
        // A block that waits long for one thread says little about the next.
        self.credit = MOST_CREDIT.min(self.credit + gain.max(-states * self.alone - FIRST_CREDIT));
        if self.credit < 0.0 {
            self.losses = (self.losses + 1).min(4);
            self.rests_until = now + (FIRST_CREDIT - self.credit) * f64::from(2 << self.losses);
            self.credit = FIRST_CREDIT;
        } else if self.credit > MOST_CREDIT / 4.0 {
            self.losses = 0;
        }
    }
}

fn nanoseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e9
}
