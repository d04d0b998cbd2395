//! One call against `pathfinding`, on many kinds of state, at about 1,000 and 100,000 states.
//!
//! The successors are cheap and nearly every state is visited, so that the time goes to hashing,
//! comparing and storing states.

mod numbers;
mod positions;
mod sequences;

use bestfirst_benches::means::Summary;
use bestfirst_benches::race::{Judge, Race, Table, hold};
use bestfirst_benches::report;
use bestfirst_benches::sides::ways::{self, AGAINST_PATHFINDING};

const SHAPES: Table = ways::table("shapes", "Kinds of state");

pub fn main() {
    let title = "any kind of state against `pathfinding`";
    let summary = Summary { title, tables: &[SHAPES.key], columns: AGAINST_PATHFINDING };
    report::print_with(&[summary], |judge| {
        positions::run(judge);
        numbers::run(judge);
        sequences::run(judge);
    });
}

/// Races a problem at the two values of its size that give the small and the large row.
fn at_both_sizes<N, P>(
    judge: &mut dyn Judge,
    name: &str,
    sizes: [N; 2],
    problem: impl Fn(N) -> P,
    race: fn(&[P]) -> Race<'_>,
) {
    for (size, word) in sizes.into_iter().zip(["small", "large"]) {
        hold(judge, (SHAPES, &format!("{name}: {word}")), || [problem(size)], |all| race(all));
    }
}
