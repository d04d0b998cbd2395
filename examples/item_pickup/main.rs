//! The shortest walk along the outline of some rectangles. The search is in `model.rs`.

mod draw;
mod model;
mod read;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use support::input::Fault;
use support::puzzle::{Puzzle, Solution};

const HELP: &str = "\
The shortest walk from (x, y) to the item along the outer outline of some rectangles (Programmers
87694). A shared side and the rim of a hole are not on the outline. A corner where two pieces touch
can be walked through, and an item on a separate piece is unreachable.

Input: `rectangles x y itemX itemY`, as JSON values between spaces, commas or line ends.
A rectangle is [x1, y1, x2, y2], with x1 < x2 and y1 < y2. Both points must be on the outline.
Limits: 1 to 100 rectangles, and coordinates of 0 to 1,000.";

const SAMPLE: &str = "[[1,2,9,4],[2,1,4,6],[5,3,7,7]] 1 3 7 6\n";

fn solve(input: &str) -> Result<Option<Solution>, Fault> {
    let read::Task { outline, character, item } = read::task(input)?;
    Ok(outline.walk(character, item)?.map(|walk| Solution {
        answer: (walk.cost() / 2).to_string(),
        draw: Box::new(move |palette| draw::walk(&outline, &walk, palette)),
    }))
}

fn main() -> ExitCode {
    Puzzle { name: "item_pickup", help: HELP, sample: SAMPLE, solve }.main()
}
