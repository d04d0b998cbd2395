//! The fewest moves that solve a fifteen puzzle. The search is in `model.rs`.

mod draw;
mod model;
mod read;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::Duration;

use bestfirst::{Budget, Error, Search};
use indicatif::{HumanCount, ProgressBar};

use support::input::Fault;
use support::puzzle::{Puzzle, Solution};

const HELP: &str = "\
The fewest moves that bring a fifteen puzzle to 0 1 2 ... 15, where 0 is the blank. Half of all boards
cannot be solved; for those it prints `unreachable` at once.

Input: the 16 tiles, row by row, between spaces, commas or line ends.
Limits: a random board takes seconds, but the hardest take days. After 20 minutes it stops with exit 2.";

const SAMPLE: &str = "5 4 3 7\n1 2 6 11\n12 8 0 10\n13 9 14 15\n";

const MOST_TIME: Duration = Duration::from_secs(20 * 60);

fn solve(input: &str) -> Result<Option<Solution>, Fault> {
    let board = read::board(input)?;
    if !board.is_solvable() {
        return Ok(None);
    }
    let mut search = Search::new();
    search.set_budget(Budget::default().time(MOST_TIME));
    // It draws only on a terminal.
    let spinner = ProgressBar::new_spinner();
    let mut expanded: u64 = 0;
    let result = model::solve(&mut search, board, || {
        expanded += 1;
        if expanded.is_multiple_of(1 << 21) {
            spinner.set_message(format!("{} boards tried", HumanCount(expanded)));
            spinner.tick();
        }
    });
    spinner.finish_and_clear();
    if matches!(result, Err(Error::BudgetExhausted)) {
        return Err(
            format!("no solution was proved best in {} minutes", MOST_TIME.as_secs() / 60).into()
        );
    }
    Ok(result?.map(|path| Solution {
        answer: path.cost().to_string(),
        draw: Box::new(move |palette| draw::slides(&path, palette)),
    }))
}

fn main() -> ExitCode {
    Puzzle { name: "fifteen_puzzle", help: HELP, sample: SAMPLE, solve }.main()
}
