//! A better way past one corner.

use super::chain::Way;
use super::geometry::{along, length, steps};
use crate::spaces::grid::layout::Layout;
use crate::spaces::grid::moves::Headings;
use crate::spaces::grid::point::Point;

/// More than rounding can make of the lengths of five legs.
const LEAST_GAIN: i64 = 8;

/// A better way from `from` to `to` than by `corner`.
pub(super) fn better_way(
    layout: &Layout,
    [from, corner, to]: [Point; 3],
    may_tug: bool,
) -> Option<Way> {
    let mut cheapest = layout.entry_cost(corner);
    if layout.seams().is_some() {
        for end in [from, to] {
            layout.is_clear(corner, end, |cost| {
                cheapest = cheapest.min(cost);
                true
            });
        }
    }
    let is_clear = |a, b| layout.is_clear(a, b, |cost| cost <= cheapest);
    if is_clear(from, to) {
        return Some([None, None]);
    }
    let old_length = length(from, corner) + length(corner, to);
    let mut reach = if may_tug { steps(from, corner).max(steps(corner, to)) } else { 0 };
    while reach > 1 {
        reach = reach.div_ceil(2);
        let (back, ahead) = (along(corner, from, reach), along(corner, to, reach));
        let beside = Headings::ALL.map(|heading| heading.advance(corner, reach));
        let beside =
            beside.filter(|&cell| layout.check(cell).is_ok() && layout.open.contains(cell));
        let ways = [(back, back), (ahead, ahead), (back, ahead)];
        for (first, second) in ways.into_iter().chain(beside.map(|cell| (cell, cell))) {
            let new_length = length(from, first) + length(first, second) + length(second, to);
            if new_length + LEAST_GAIN <= old_length
                && (first == second || is_clear(first, second))
                && is_clear(first, from)
                && is_clear(second, to)
            {
                return Some([Some(first), (second != first).then_some(second)]);
            }
        }
    }
    None
}
