//! The fewest moves that solve a fifteen puzzle. The search is in `model.rs`, and three quicker
//! ones are in `quick.rs`.

mod draw;
mod model;
mod patterns;
mod quick;
mod read;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::Duration;

use bestfirst::{Budget, Error, Search};
use indicatif::{HumanCount, ProgressBar};

use model::{Board, Estimate, Slides};
use patterns::Patterns;
use support::input::Fault;
use support::puzzle::{Puzzle, Solution, Solver};

const HELP: &str = "\
The fewest moves that bring a fifteen puzzle to 0 1 2 ... 15, where 0 is the blank. Half of all boards
cannot be solved; for those it prints `unreachable` at once.

Input: the 16 tiles, row by row, between spaces, commas or line ends.
Limits: a random board takes about a second, but the hardest take far longer. After 20 minutes it stops with exit 2.

That is --algo idastar. The others answer any board within a second, perhaps with more moves:
weighted  at once, and at most twice the fewest
anytime   that solution, and then ever better ones until 0.7 s are up
beam      mostly the fewest, with no promise";

const SAMPLE: &str = "5 4 3 7\n1 2 6 11\n12 8 0 10\n13 9 14 15\n";

/// A board that needs more expansions is likely to pay for the pattern databases.
const EASY: u64 = 4_000_000;
const MOST_TIME: Duration = Duration::from_secs(20 * 60);

const SOLVERS: [(&str, Solver); 4] = [
    ("idastar", |input| solve(input, |board| Ok((fewest_moves(board)?, true)))),
    ("weighted", |input| solve(input, |board| Ok((quick::by_weighted_astar(board)?, false)))),
    ("anytime", |input| solve(input, |board| Ok(quick::by_anytime_astar(board)?))),
    ("beam", |input| solve(input, |board| Ok((quick::by_beam(board)?, false)))),
];

/// `search` also says whether its solution is proven the best.
fn solve(
    input: &str,
    search: fn(Board) -> Result<(Option<Slides>, bool), Fault>,
) -> Result<Option<Solution>, Fault> {
    let board = read::board(input)?;
    if !board.is_solvable() {
        return Ok(None);
    }
    let (path, is_proven) = search(board)?;
    Ok(path.map(|path| Solution {
        answer: path.cost().to_string(),
        draw: Box::new(move |palette| draw::slides(&path, is_proven, palette)),
    }))
}

fn fewest_moves(board: Board) -> Result<Option<Slides>, Fault> {
    let conflicts = Estimate::new();
    let mut result = attempt(board, Budget::new().expansions(EASY), |board| conflicts.of(board));
    if matches!(result, Err(Error::BudgetExhausted)) {
        let patterns = Patterns::build()?;
        result = attempt(board, Budget::new().time(MOST_TIME), |board| patterns.estimate(board));
    }
    if matches!(result, Err(Error::BudgetExhausted)) {
        let minutes = MOST_TIME.as_secs() / 60;
        return Err(
            format!("no solution was proved best in {minutes} minutes; try --algo beam").into()
        );
    }
    Ok(result?)
}

fn attempt(
    board: Board,
    budget: Budget,
    estimate: impl Fn(Board) -> u32,
) -> Result<Option<Slides>, Error> {
    let mut search = Search::new();
    search.set_budget(budget);
    // It draws only on a terminal.
    let spinner = ProgressBar::new_spinner();
    let mut expanded: u64 = 0;
    let result = model::solve(&mut search, board, estimate, || {
        expanded += 1;
        if expanded.is_multiple_of(1 << 21) {
            spinner.set_message(format!("{} boards tried", HumanCount(expanded)));
            spinner.tick();
        }
    });
    spinner.finish_and_clear();
    result
}

fn main() -> ExitCode {
    Puzzle { name: "fifteen_puzzle", help: HELP, sample: SAMPLE, solve: SOLVERS[0].1 }
        .main_with(&SOLVERS)
}
