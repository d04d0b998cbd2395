//! How many threads can work, with the feature `rayon`.

use std::error::Error as _;
use std::sync::OnceLock;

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
