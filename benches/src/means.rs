//! Geometric means in which each problem counts once, however many rows it has.

use std::collections::BTreeMap;

use crate::race::Side;

/// One cell of a table: how many times as long the peer took.
pub struct Ratio {
    pub table: &'static str,
    /// `problem`, or `problem: variant`.
    pub row: String,
    /// Our side, and the peer.
    pub column: (Side, Side),
    pub value: f64,
}

impl Ratio {
    fn problem(&self) -> (&str, &str) {
        (self.table, self.row.split_once(": ").map_or(&self.row, |(problem, _)| problem))
    }
}

/// A mean over several tables and columns, for the end of a report.
pub struct Summary {
    pub title: &'static str,
    /// The tables' keys.
    pub tables: &'static [&'static str],
    pub columns: &'static [(Side, Side)],
}

pub struct Mean<'a> {
    pub value: f64,
    pub problems: usize,
    pub worst: &'a Ratio,
}

impl<'a> Mean<'a> {
    /// The ratios of one problem are first averaged among themselves.
    pub fn of(ratios: impl Iterator<Item = &'a Ratio> + Clone) -> Option<Self> {
        let worst = ratios.clone().min_by(|a, b| a.value.total_cmp(&b.value))?;
        let mut problems: BTreeMap<_, Vec<f64>> = BTreeMap::new();
        for ratio in ratios {
            problems.entry(ratio.problem()).or_default().push(ratio.value);
        }
        let means: Vec<f64> = problems.values().map(|values| geometric_mean(values)).collect();
        Some(Self { value: geometric_mean(&means), problems: means.len(), worst })
    }
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::{BY_HAND, REUSED};

    #[test]
    fn a_problem_with_many_rows_counts_once() {
        let rows = [("forest: small", 4.0), ("forest: large", 16.0), ("maze", 0.5)];
        let column = (REUSED, BY_HAND);
        let ratios = rows.map(|(row, value)| Ratio { table: "", row: row.into(), column, value });
        let mean = Mean::of(ratios.iter()).unwrap();
        assert!((mean.value - 2.0).abs() < 1e-9);
        assert_eq!((mean.problems, &*mean.worst.row), (2, "maze"));
    }
}
