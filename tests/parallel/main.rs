//! The parallel searches as a user runs them, on graphs large enough to be shared out. The tests in
//! `src/parallel` force small blocks, and so try far more kinds of graph.

mod depths;
mod searches;
mod threads;

use rayon::ThreadPoolBuilder;

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn on_any_number_of_threads(check: impl Fn() + Sync) {
    [1, 2, 7].into_iter().for_each(|threads| on_threads(threads, &check));
}

const LEN: usize = 20_011;

/// A wide graph with many ties, and some free edges.
fn hops(n: usize) -> [(usize, u32); 3] {
    [(n + 1, n % 7), (n * 3, 2 + n % 5), (n * 11 + 5, 4)].map(|(to, cost)| (to % LEN, cost as u32))
}

/// The cost of each state from state 1, by plain relaxation.
fn relaxed(price: impl Fn(u32) -> u32) -> Vec<u32> {
    let (mut costs, mut has_changed) = (vec![u32::MAX / 2; LEN], true);
    costs[1] = 0;
    while std::mem::take(&mut has_changed) {
        for (from, (to, cost)) in (0..LEN).flat_map(|from| hops(from).map(|hop| (from, hop))) {
            has_changed |= costs[from] + price(cost) < costs[to];
            costs[to] = costs[to].min(costs[from] + price(cost));
        }
    }
    costs
}
