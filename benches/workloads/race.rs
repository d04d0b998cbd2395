//! One workload with its contenders, and what is done with it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    OneCall,
    /// A dense `Search`, or the search of a ready-made space, kept between queries.
    Reused,
    TwoThreads,
    Pathfinding,
    GridPathfinding,
    Petgraph,
    ByHand,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OneCall => "one call",
            Self::Reused => "reused",
            Self::TwoThreads => "two threads",
            Self::Pathfinding => "pathfinding",
            Self::GridPathfinding => "grid_pathfinding",
            Self::Petgraph => "petgraph",
            Self::ByHand => "by hand",
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Table {
    pub key: &'static str,
    pub title: &'static str,
    /// What a time is given for.
    pub unit: &'static str,
    /// Our side, and the side that it is compared with.
    pub columns: &'static [(Side, Side)],
    pub has_mean: bool,
    pub is_timed_alone: bool,
}

impl Table {
    pub const fn new(
        key: &'static str,
        title: &'static str,
        columns: &'static [(Side, Side)],
    ) -> Self {
        Self { key, title, unit: "query", columns, has_mean: false, is_timed_alone: false }
    }

    pub fn matches(self, name: &str, words: &[String]) -> bool {
        words.is_empty() || words.iter().any(|word| format!("{}/{name}", self.key).contains(word))
    }
}

pub struct Contender<'a> {
    pub side: Side,
    /// Runs every query of the workload, and gives a digest of the answers.
    pub run: Box<dyn FnMut() -> u64 + 'a>,
}

/// A side may enter several times, written in different ways. Its best entry counts.
pub struct Race<'a> {
    pub contenders: Vec<Contender<'a>>,
    /// How many of the table's units one run holds.
    pub divisor: u32,
}

impl<'a> Race<'a> {
    pub fn new(divisor: usize) -> Self {
        Self { contenders: Vec::new(), divisor: divisor as u32 }
    }

    /// Enters a side that answers each query with a number, or `None` for no path.
    pub fn enter<Q>(
        mut self,
        side: Side,
        queries: &'a [Q],
        mut answer: impl FnMut(&'a Q) -> Option<u64> + 'a,
    ) -> Self {
        let run = move || digest(std::hint::black_box(queries).iter().map(&mut answer));
        self.contenders.push(Contender { side, run: Box::new(run) });
        self
    }
}

pub fn digest(answers: impl IntoIterator<Item = Option<u64>>) -> u64 {
    let mix = |sum: u64, answer: u64| sum.wrapping_mul(1_000_003).wrapping_add(answer);
    answers.into_iter().map(|answer| answer.unwrap_or(u64::MAX)).fold(0, mix)
}

pub trait Judge {
    /// Asked first, so that a workload that is not wanted is not built.
    fn wants(&self, table: Table, name: &str) -> bool;

    fn judge(&mut self, table: Table, name: &str, race: Race<'_>);
}

/// Builds a workload and has its race judged, if it is wanted.
pub fn hold<D>(
    judge: &mut dyn Judge,
    (table, name): (Table, &str),
    build: impl FnOnce() -> D,
    race: impl FnOnce(&D) -> Race<'_>,
) {
    if judge.wants(table, name) {
        judge.judge(table, name, race(&build()));
    }
}
