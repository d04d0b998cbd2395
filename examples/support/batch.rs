//! Many queries, on all cores.

use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::cli::Fallible;

pub const MOST_THREADS: u64 = 256;

/// With `threads` 0 it has one for each core.
pub fn pool(threads: usize) -> Fallible<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?)
}

/// The answers in the order of the queries, or the first error in that order. Each thread keeps one
/// `Memory`. With `threads` 0 there is one for each core.
pub fn answer_all<Query: Sync, Memory: Default + Send, Answer: Send>(
    queries: &[Query],
    threads: usize,
    answer: impl Fn(&mut Memory, &Query) -> Fallible<Answer> + Sync,
) -> Fallible<Vec<Answer>> {
    let pool = pool(threads)?;
    // Rayon's `map_init` would make a new memory for each of its many small jobs. A memory is taken
    // out and not locked, as a thread that waits inside one answer may begin another.
    let memories: Vec<Mutex<Option<Box<Memory>>>> =
        (0..pool.current_num_threads()).map(|_| Mutex::default()).collect();
    // It draws only on a terminal.
    let progress = ProgressBar::new(queries.len() as u64);
    let answer_one = |query: &Query| {
        let slot = &memories[rayon::current_thread_index().unwrap_or(0)];
        let lock = || slot.lock().unwrap_or_else(PoisonError::into_inner);
        let mut memory = lock().take().unwrap_or_default();
        let result = answer(&mut memory, query);
        *lock() = Some(memory);
        progress.inc(1);
        result
    };
    let answers: Vec<Fallible<Answer>> =
        pool.install(|| queries.par_iter().with_max_len(4).map(answer_one).collect());
    progress.finish_and_clear();
    answers.into_iter().collect()
}
