//! The cleanest walk through a forest. The search is in `model.rs`.

mod draw;
mod model;
mod read;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use support::input::Fault;
use support::puzzle::{Puzzle, Solution};

const HELP: &str = "\
The cleanest walk from S to F, in steps up, down, left and right (Baekjoon 1445). Prints the garbage
cells entered, and then the clean cells entered that share a side with garbage. S and F never count.

Input: `N M`, then N rows of M cells: one S, one F, g for garbage and . for clean ground.
Limits: 1 to 1,000 rows and columns.";

const SAMPLE: &str = "\
6 9
S...g....
.gg.g.gg.
....g..g.
.g..g....
.g..gg.g.
....g..gF
";

fn solve(input: &str) -> Result<Option<Solution>, Fault> {
    let forest = read::forest(input)?;
    Ok(forest.best_walk()?.map(|walk| Solution {
        answer: format!("{} {}", walk.cost().0, walk.cost().1),
        draw: Box::new(move |palette| draw::walk(&forest, &walk, palette)),
    }))
}

fn main() -> ExitCode {
    Puzzle { name: "forest_walk", help: HELP, sample: SAMPLE, solve }.main()
}
