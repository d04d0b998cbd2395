use std::collections::HashSet;

use bestfirst::Path;

use super::model::{Cell, Outline};
use crate::support::paint::{Ink, Palette, turns_if_too_large};

pub fn walk(outline: &Outline, walk: &Path<Cell, usize>, palette: Palette) -> String {
    let (width, height) = outline.size();
    let size = (width.into(), height.into());
    let halved = |&(x, y): &Cell| (u32::from(x / 2), u32::from(y / 2));
    let whole_points: Vec<(u32, u32)> = walk.states().iter().step_by(2).map(halved).collect();
    let walked: HashSet<&Cell> = walk.states().iter().collect();
    let picture = turns_if_too_large(size, &whole_points).unwrap_or_else(|| {
        // The problem's y grows upwards.
        palette.picture(size, |x, y| match (x as u16, height - 1 - y as u16) {
            cell if cell == *walk.start() => ('C', Ink::Mark),
            cell if cell == *walk.end() => ('I', Ink::Mark),
            cell if walked.contains(&cell) => ('*', Ink::Route),
            cell if outline.holds(cell) => ('.', Ink::Faint),
            _ => (' ', Ink::Plain),
        })
    });
    let (picture, steps) = (picture.trim_matches('\n'), walk.cost());
    format!(
        "{picture}\nFrom C to the item I (*) is {steps} steps on the doubled grid, so a distance of {}.\n",
        steps / 2
    )
}
