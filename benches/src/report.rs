//! Prints races as Markdown tables of ratios.
//!
//! Words on the command line pick the rows whose `table/name` holds any of them.
//! `BESTFIRST_COLUMNS=text` races only the columns whose heading holds that text.

use std::time::Duration;

use crate::clock::{self, Pace, Times};
use crate::means::{Mean, Ratio, Summary};
use crate::race::{Judge, Race, Side, Table, filter_words};

/// Holds the races that the command line asks for, and prints their tables.
pub fn print(run: impl FnOnce(&mut dyn Judge)) {
    print_with(&[], run);
}

/// As [`print`], with a last table of these means.
pub fn print_with(summaries: &[Summary], run: impl FnOnce(&mut dyn Judge)) {
    let mut report = Report {
        words: filter_words(),
        column_text: std::env::var("BESTFIRST_COLUMNS").unwrap_or_default(),
        pace: Pace::from_environment(),
        open_table: None,
        ratios: Vec::new(),
    };
    run(&mut report);
    report.close_table();
    report.summarize(summaries);
}

struct Report {
    words: Vec<String>,
    column_text: String,
    pace: Pace,
    open_table: Option<Table>,
    ratios: Vec<Ratio>,
}

impl Judge for Report {
    fn wants(&self, table: Table, name: &str) -> bool {
        table.matches(name, &self.words) && !self.columns(table).is_empty()
    }

    fn judge(&mut self, table: Table, name: &str, mut race: Race<'_>) {
        let columns = self.columns(table);
        if self.open_table != Some(table) {
            self.close_table();
            self.open_table = Some(table);
            print_head(table, &columns);
        }
        if columns.len() < table.columns.len() {
            let is_shown = |side| columns.iter().any(|&pair| pair.0 == side || pair.1 == side);
            race.contenders.retain(|one| is_shown(one.side));
        }
        let times = clock::time(name, &mut race.contenders, &self.pace);
        let mut cells = Vec::new();
        for &column in &columns {
            let Some((ours, theirs)) = times.of(column.0).zip(times.of(column.1)) else {
                cells.push(String::new());
                continue;
            };
            let value = theirs.div_duration_f64(ours);
            self.ratios.push(Ratio { table: table.key, row: name.into(), column, value });
            let (ours, theirs) = (brief(ours / race.divisor), brief(theirs / race.divisor));
            cells.push(match table.is_wide {
                true => format!("{value:.2}×"),
                false => format!("{value:.2}× ({theirs} / {ours})"),
            });
        }
        cells.extend(table.is_wide.then(|| peer_times(&columns, &times, race.divisor)));
        print_row(name, cells);
    }
}

impl Report {
    fn columns(&self, table: Table) -> Vec<(Side, Side)> {
        let columns = table.columns.iter().copied();
        columns.filter(|&column| heading(column).contains(&self.column_text)).collect()
    }

    fn mean(&self, tables: &[&str], columns: &[(Side, Side)]) -> Option<Mean<'_>> {
        let counts = |one: &&Ratio| tables.contains(&one.table) && columns.contains(&one.column);
        Mean::of(self.ratios.iter().filter(counts))
    }

    fn close_table(&mut self) {
        let Some(table) = self.open_table.take().filter(|table| table.has_mean) else { return };
        let cell = |column| match self.mean(&[table.key], &[column]) {
            Some(mean) => format!("**{:.2}×** ({:.2}×)", mean.value, mean.worst.value),
            None => String::new(),
        };
        let cells = self.columns(table).into_iter().map(cell);
        print_row("**geometric mean** (worst row)", cells.chain(table.is_wide.then(String::new)));
    }

    fn summarize(&self, summaries: &[Summary]) {
        let with_mean = |one: &Summary| Some((one.title, self.mean(one.tables, one.columns)?));
        let means: Vec<_> = summaries.iter().filter_map(with_mean).collect();
        if !means.is_empty() {
            println!("\n### Geometric means\n\n| each problem once | problems | mean | worst |");
            println!("| --- | --- | --- | --- |");
        }
        for (title, Mean { value, problems, worst }) in means {
            let Ratio { table, row, column: (ours, _), value: least } = worst;
            println!(
                "| {title} | {problems} | **{value:.2}×** | {least:.2}× ({table}/{row}; {ours}) |"
            );
        }
    }
}

fn heading((ours, theirs): (Side, Side)) -> String {
    format!("{theirs} / {ours}")
}

fn print_head(table: Table, columns: &[(Side, Side)]) {
    let mut headings: Vec<String> = columns.iter().copied().map(heading).collect();
    headings.extend(table.is_wide.then(|| "the peers' times".into()));
    let rule = " --- |".repeat(headings.len() + 1);
    println!("\n### {}\n", table.title);
    print_row(&format!("time for each {}", table.unit), headings);
    println!("|{rule}");
}

fn print_row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
}

/// In the order in which the headings first name them.
fn peer_times(columns: &[(Side, Side)], times: &Times, divisor: u32) -> String {
    let mut peers: Vec<Side> = Vec::new();
    for &(_, peer) in columns {
        if !peers.contains(&peer) {
            peers.push(peer);
        }
    }
    let times = peers.into_iter().filter_map(|peer| times.of(peer));
    Vec::from_iter(times.map(|time| brief(time / divisor))).join(", ")
}

/// About three digits.
fn brief(time: Duration) -> String {
    let decimals = match time.as_nanos().max(1).ilog10() {
        0..3 => 0,
        power => 2 - power as usize % 3,
    };
    format!("{time:.decimals$?}")
}
