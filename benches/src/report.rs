//! Runs bestfirst and its peers in turn, checks that they agree, and prints tables of ratios.

use std::time::{Duration, Instant};

use crate::race::{Contender, Judge, Race, Side, Table, filter_words};

const ROUNDS: usize = 9;
/// A slow race stops after this long, once it has had `FEWEST_ROUNDS`.
const LONGEST_RACE: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: usize = 3;
const SHORTEST_TURN: Duration = Duration::from_millis(25);

/// Holds the races whose `table/name` has any word of the command line in it.
pub fn print(run: impl FnOnce(&mut dyn Judge)) {
    let mut report = Report { words: filter_words(), table: None, ratios: Vec::new() };
    run(&mut report);
    report.close_table();
}

struct Report {
    words: Vec<String>,
    table: Option<Table>,
    /// For each column of the open table, its ratios so far.
    ratios: Vec<Vec<f64>>,
}

impl Judge for Report {
    fn wants(&self, table: Table, name: &str) -> bool {
        table.matches(name, &self.words)
    }

    fn judge(&mut self, table: Table, name: &str, mut race: Race<'_>) {
        if self.table != Some(table) {
            self.close_table();
            self.open_table(table);
        }
        let times = median_times(name, &mut race);
        let best = |side: Side| {
            let entries = race.contenders.iter().zip(&times).filter(|(one, _)| one.side == side);
            entries.map(|(_, &time)| time).min()
        };
        print!("| {name} |");
        for (&(ours, theirs), ratios) in table.columns.iter().zip(&mut self.ratios) {
            let Some((ours, theirs)) = best(ours).zip(best(theirs)) else {
                print!(" |");
                continue;
            };
            let ratio = theirs.div_duration_f64(ours);
            ratios.push(ratio);
            let (ours, theirs) = (ours / race.divisor, theirs / race.divisor);
            print!(" {ratio:.2}× ({} / {}) |", brief(theirs), brief(ours));
        }
        println!();
    }
}

impl Report {
    fn open_table(&mut self, table: Table) {
        println!("\n### {}\n", table.title);
        print!("| time for each {} |", table.unit);
        table.columns.iter().for_each(|(ours, theirs)| print!(" {theirs} / {ours} |"));
        println!("\n| --- |{}", " --- |".repeat(table.columns.len()));
        (self.table, self.ratios) = (Some(table), vec![Vec::new(); table.columns.len()]);
    }

    fn close_table(&mut self) {
        if !self.table.take().is_some_and(|table| table.has_mean) {
            return;
        }
        print!("| **geometric mean** |");
        for ratios in &self.ratios {
            let logs: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
            match ratios.len() {
                0 => print!(" |"),
                len => print!(" **{:.2}×** |", (logs / len as f64).exp()),
            }
        }
        println!();
    }
}

/// The median time of each contender, over rounds in which they take turns. The median also drops
/// the first round, in which caches and reused memory are cold.
fn median_times(name: &str, race: &mut Race<'_>) -> Vec<Duration> {
    let mut times: Vec<Vec<Duration>> = vec![Vec::new(); race.contenders.len()];
    let start = Instant::now();
    for round in 0..ROUNDS {
        if round >= FEWEST_ROUNDS && start.elapsed() > LONGEST_RACE {
            break;
        }
        let mut answers: Vec<(Side, u64)> = Vec::new();
        for (contender, times) in race.contenders.iter_mut().zip(&mut times) {
            let (time, answer) = take_turn(contender);
            times.push(time);
            answers.push((contender.side, answer));
        }
        check_answers(name, &answers);
    }
    times.iter_mut().for_each(|times| times.sort());
    times.iter().map(|times| times[times.len() / 2]).collect()
}

fn check_answers(name: &str, answers: &[(Side, u64)]) {
    let agree = answers.iter().all(|answer| answer.1 == answers[0].1);
    assert!(agree, "the answers to {name} differ: {answers:?}");
}

fn take_turn(contender: &mut Contender<'_>) -> (Duration, u64) {
    let (start, mut runs, mut answer) = (Instant::now(), 0, 0);
    while runs == 0 || start.elapsed() < SHORTEST_TURN {
        answer = std::hint::black_box((contender.run)());
        runs += 1;
    }
    (start.elapsed() / runs, answer)
}

/// About three digits.
fn brief(time: Duration) -> String {
    let decimals = match time.as_nanos().max(1).ilog10() {
        0..3 => 0,
        power => 2 - power as usize % 3,
    };
    format!("{time:.decimals$?}")
}
