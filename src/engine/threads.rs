//! The threads that share the work of a search, with the feature `rayon`.

use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;
use std::error::Error as _;
use std::sync::{Mutex, OnceLock, PoisonError};

/// How often the caller yields to the last jobs before it sleeps. Waking takes longer than a job.
const YIELDS: usize = 500;

/// The size of the pool that the caller is in, or else of the global pool. If that cannot start, it is
/// 1, and the caller must then not use rayon at all: any call would panic.
pub(crate) fn thread_count() -> usize {
    static HAS_STARTED: OnceLock<bool> = OnceLock::new();
    let start_global_pool = || match rayon::ThreadPoolBuilder::new().build_global() {
        Ok(()) => true,
        Err(error) if error.source().is_some() => false,
        // Someone else has tried first, and only a panic tells that they failed.
        Err(_) => std::panic::catch_unwind(rayon::current_num_threads).is_ok(),
    };
    let has_pool =
        rayon::current_thread_index().is_some() || *HAS_STARTED.get_or_init(start_global_pool);
    if has_pool { rayon::current_num_threads() } else { 1 }
}

/// Does each job once, and begins them in order. The caller works too, so a thread that is slow to
/// wake holds up no job. A panic reaches the caller once the other threads have stopped.
pub(crate) fn share_out<T>(jobs: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let (helpers, jobs) = (thread_count().min(jobs.len()).saturating_sub(1), Mutex::new(jobs));
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    run_with(helpers, &|| core::iter::from_fn(&next).for_each(&work));
}

fn run_with(helpers: usize, work: &(dyn Fn() + Sync)) {
    if helpers == 0 {
        return work();
    }
    let at_work = AtomicUsize::new(0);
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| {
                at_work.fetch_add(1, Relaxed);
                work();
                at_work.fetch_sub(1, Relaxed);
            });
        }
        work();
        (0..YIELDS)
            .take_while(|_| at_work.load(Relaxed) > 0)
            .for_each(|_| std::thread::yield_now());
    });
}
