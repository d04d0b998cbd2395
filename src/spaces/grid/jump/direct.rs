//! The trip with nothing in its way, which needs no search.

use super::pruning::legs;
use crate::spaces::grid::bitmap::Bitmap;
use crate::spaces::grid::layout::Layout;
use crate::spaces::grid::length::Length;
use crate::spaces::grid::moves::Heading;
use crate::spaces::grid::moves::Moves;
use crate::spaces::grid::point::Point;

/// A sweep and a run, in either order, over only the cheapest ground. No path is shorter.
#[derive(Clone, Copy)]
pub(in crate::spaces::grid) struct DirectRoute {
    /// Where the run ends, if it comes first; otherwise the route is one jump.
    bend: Point,
    goal: Point,
}

impl DirectRoute {
    /// Both cells must be open.
    pub(in crate::spaces::grid) fn find(
        layout: &Layout,
        start: Point,
        goal: Point,
    ) -> Option<Self> {
        let cost = layout.entry_cost(start);
        if cost != layout.cheapest()
            || layout.moves.distance(start, goal).checked_mul(cost).is_none()
        {
            return None;
        }
        let [sweep, run] = legs(layout.moves, start, goal);
        let is_clear = |first: (Heading, u32), second| {
            is_clear(layout, start, first)
                && is_clear(layout, first.0.advance(start, first.1), second)
        };
        if is_clear(sweep, run) {
            return Some(Self { bend: start, goal });
        }
        is_clear(run, sweep).then(|| Self { bend: run.0.advance(start, run.1), goal })
    }

    /// The one edge from the start or the bend.
    pub(in crate::spaces::grid) fn leg_from(
        self,
        layout: &Layout,
        cell: Point,
    ) -> impl Iterator<Item = (Point, Length)> + use<> {
        let to = if cell == self.bend { self.goal } else { self.bend };
        core::iter::once((to, layout.moves.distance(cell, to) * layout.cheapest()))
    }
}

/// Whether this many steps from an open cell are legal, and touch no seam.
fn is_clear(layout: &Layout, from: Point, (heading, steps): (Heading, u32)) -> bool {
    let (open, seams) = (&layout.open, layout.seams());
    let to = heading.advance(from, steps);
    let (left, top) = (from.0.min(to.0), from.1.min(to.1));
    match heading {
        Heading { dy: 0, .. } => {
            is_line_clear(&open.east, seams.map(|s| &s.east), top, left, steps)
        }
        Heading { dx: 0, .. } => {
            is_line_clear(&open.south, seams.map(|s| &s.south), left, top, steps)
        }
        Heading { dx, .. } => (0..steps).all(|step| {
            let (at, next) = (heading.advance(from, step), heading.advance(from, step + 1));
            let pair = |y: u32| open.east.bits_from(y, at.0.min(next.0)) & 0b11;
            let (here, ahead) = (pair(at.1), pair(next.1));
            let is_legal = match layout.moves {
                Moves::Eight => here & ahead == 0b11,
                _ => ahead == 0b11 || here == 0b11 && ahead >> u32::from(dx > 0) & 1 == 1,
            };
            is_legal && seams.is_none_or(|seams| !seams.contains(at))
        }),
    }
}

fn is_line_clear(open: &Bitmap, seams: Option<&Bitmap>, line: u32, first: u32, steps: u32) -> bool {
    const CELLS: u32 = 56;
    (0..=steps / CELLS).all(|chunk| {
        let (along, cells) = (first + chunk * CELLS, CELLS.min(steps + 1 - chunk * CELLS));
        let stops = !open.bits_from(line, along) | seams.map_or(0, |s| s.bits_from(line, along));
        stops.trailing_zeros() >= cells
    })
}
