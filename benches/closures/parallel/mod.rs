//! The searches on one and two threads against the serial ones, and the tables of depths.

mod best_first;
mod breadth_first;
mod depths;

use std::sync::LazyLock;

use bestfirst_benches::race::{Race, Side};
use bestfirst_benches::report;
use rayon::{ThreadPool, ThreadPoolBuilder};

const SERIAL: Side = Side("serial");
const ONE_THREAD: Side = Side("one thread");
const TWO_THREADS: Side = Side("two threads");
const AGAINST_SERIAL: &[(Side, Side)] = &[(ONE_THREAD, SERIAL), (TWO_THREADS, SERIAL)];

static POOLS: LazyLock<[ThreadPool; 2]> = LazyLock::new(|| {
    [1, 2].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().expect("a pool"))
});

pub fn main() {
    report::print(|judge| {
        breadth_first::run(judge);
        best_first::run(judge);
        depths::run(judge);
    });
}

/// The serial side runs in a pool too, since the allocator treats the main thread differently.
fn race_threads<'a>(
    serial: impl Fn() -> u64 + Sync + 'a,
    parallel: impl Fn() -> u64 + Sync + Copy + 'a,
) -> Race<'a> {
    Race::new(1)
        .enter(SERIAL, &[()], move |()| Some(POOLS[0].install(&serial)))
        .enter(ONE_THREAD, &[()], move |()| Some(POOLS[0].install(&parallel)))
        .enter(TWO_THREADS, &[()], move |()| Some(POOLS[1].install(&parallel)))
}

/// A number that looks random, and depends only on `n`.
fn noise(n: u64) -> u32 {
    let mixed = (n ^ n >> 17).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 40) as u32
}

type Stacks = Vec<Vec<u8>>;

/// Seven crates, and room for four stacks: 604,800 states that own memory.
fn yard() -> Stacks {
    vec![Vec::from_iter(0..7), vec![], vec![], vec![]]
}

/// Each move of a top crate, and the work that it takes.
fn crane_moves(stacks: &Stacks) -> impl Iterator<Item = (Stacks, u32)> {
    (0..16_usize).map(|pair| (pair / 4, pair % 4)).filter_map(|(from, to)| {
        let top = *stacks[from].last().filter(|_| from != to)?;
        let mut next = stacks.clone();
        next[from].pop();
        next[to].push(top);
        Some((next, 10 + u32::from(top) * 3 * from.abs_diff(to) as u32))
    })
}
