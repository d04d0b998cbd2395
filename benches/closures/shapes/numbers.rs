//! States that are one integer.

use std::hash::Hash;

use bestfirst_benches::problems::described::Described;
use bestfirst_benches::race::Judge;
use bestfirst_benches::sides::ways::{bfs, dijkstra};
use bestfirst_benches::sides::{Unweighted, Weighted};

use super::at_both_sizes;

pub fn run(judge: &mut dyn Judge) {
    let short = |limit| counting(limit, |n| n as u16, |&n| n.into());
    at_both_sizes(judge, "BFS, `u16`", [1_000, 65_000], short, bfs);
    let word = |limit| counting(limit, |n| n as usize, |&n| n as u32);
    at_both_sizes(judge, "BFS, `usize`", [1_000, 100_000], word, bfs);
    at_both_sizes(judge, "BFS, a chain of `i64`", [1_000, 100_000], chain, bfs);
    at_both_sizes(judge, "Dijkstra, `u32`", [1_000, 100_000], priced_counting, dijkstra);
    at_both_sizes(judge, "BFS, a `u128` of bits", [10, 17], switches, bfs);
}

#[inline]
fn onward(n: u32) -> [u32; 3] {
    [n + 1, n.wrapping_sub(1), 2 * n]
}

/// Adds one, takes one or doubles, below the limit. The goal is the limit, so it is never reached.
fn counting<S: Copy + Eq + Hash>(
    limit: u32,
    pack: impl Fn(u32) -> S + Copy,
    unpack: impl Fn(&S) -> u32,
) -> impl Unweighted {
    Described::new(pack(1), pack(limit), move |n: &S| {
        onward(unpack(n)).into_iter().filter(move |&next| next < limit).map(pack)
    })
}

fn priced_counting(limit: u32) -> impl Weighted {
    Described::new(1, limit, move |&n: &u32| {
        onward(n).into_iter().zip([3_u32, 2, 7]).filter(move |&(next, _)| next < limit)
    })
}

/// The frontier never holds more than two states.
fn chain(states: i64) -> impl Unweighted {
    Described::new(0, states / 2, |&n: &i64| [n - 1, n + 1].into_iter())
}

/// Turns on switches that lie all over the word, one at a time.
fn switches(count: u32) -> impl Unweighted {
    let bit = |switch: u32| 1_u128 << (7 * switch);
    Described::new(0, (0..count).map(bit).sum(), move |&on: &u128| {
        (0..count).map(move |switch| on | bit(switch)).filter(move |&next| next != on)
    })
}
