use std::collections::HashSet;

use bestfirst::Path;

use super::model::{Cell, Forest, Toll};
use crate::support::paint::{Ink, Palette, turns_if_too_large};

pub fn walk(forest: &Forest, walk: &Path<Cell, Toll>, palette: Palette) -> String {
    let size = (forest.width, forest.height);
    let walked: HashSet<&Cell> = walk.states().iter().collect();
    let picture = turns_if_too_large(size, walk.states()).unwrap_or_else(|| {
        palette.picture(size, |x, y| match (walked.contains(&(x, y)), forest.toll((x, y))) {
            _ if (x, y) == forest.start => ('S', Ink::Mark),
            _ if (x, y) == forest.flower => ('F', Ink::Mark),
            (true, (1, _)) => ('X', Ink::Route),
            (true, (_, 1)) => ('+', Ink::Route),
            (true, _) => ('*', Ink::Route),
            (false, (1, _)) => ('g', Ink::Hazard),
            (false, _) => ('.', Ink::Faint),
        })
    });
    let (through, beside) = walk.cost();
    format!(
        "{picture}The walk (*) goes through garbage (X) on {through} of its cells, and beside it (+) on {beside}.\n"
    )
}
