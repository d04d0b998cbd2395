//! One workload with its contenders, and what is done with it.

use std::fmt;

/// A contender's name. A program may define more of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side(pub &'static str);

pub const ONE_CALL: Side = Side("one call");
/// A dense `Search`, or the search of a ready-made space, kept between queries.
pub const REUSED: Side = Side("reused");
pub const PATHFINDING: Side = Side("pathfinding");
pub const PETGRAPH: Side = Side("petgraph");
pub const BY_HAND: Side = Side("by hand");

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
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
    /// Its cells hold only ratios, and a last column gives the peers' times.
    pub is_wide: bool,
}

impl Table {
    pub const fn new(
        key: &'static str,
        title: &'static str,
        columns: &'static [(Side, Side)],
    ) -> Self {
        Self { key, title, unit: "query", columns, has_mean: false, is_wide: false }
    }

    pub const fn with_mean(self) -> Self {
        Self { has_mean: true, ..self }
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

    /// Adds the contenders of another race on the same queries.
    pub fn and(mut self, other: Self) -> Self {
        self.contenders.extend(other.contenders);
        self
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

/// The arguments that are not Cargo's own flags.
pub fn filter_words() -> Vec<String> {
    std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect()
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
///
/// Rows named `problem: variant` that share the part before the colon count once in a mean.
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
