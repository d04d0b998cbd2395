//! The one route that jumps follow among equal ones: a *sweep*, and then a straight *run*.
//!
//! With eight ways the sweep is diagonal; with four it is vertical, and the run horizontal. The cell
//! where the two meet is never stored.

use crate::spaces::grid::moves::Heading;
use crate::spaces::grid::{Moves, Point};

/// The two parts of the jump between two cells, each as a heading and a number of steps.
#[inline]
pub(in crate::spaces::grid) fn legs(moves: Moves, from: Point, to: Point) -> [(Heading, u32); 2] {
    let (wide, high) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    let (towards, run) = (Heading::towards(from, to), last_step(moves, from, to));
    match moves {
        Moves::Four => [(Heading { dx: 0, ..towards }, high), (run, wide)],
        _ => [(towards, wide.min(high)), (run, wide.abs_diff(high))],
    }
}

/// The heading at the end of the jump from `parent` to `at`.
#[inline]
pub(super) fn last_step(moves: Moves, parent: Point, at: Point) -> Heading {
    let Heading { dx, dy } = Heading::towards(parent, at);
    let (wide, high) = (parent.0.abs_diff(at.0), parent.1.abs_diff(at.1));
    if moves == Moves::Four && wide > 0 {
        return Heading { dx, dy: 0 };
    }
    Heading { dx: if wide >= high { dx } else { 0 }, dy: if high >= wide { dy } else { 0 } }
}

#[inline]
fn bit(dx: i32, dy: i32) -> u32 {
    1 << Heading { dx, dy }.bit()
}

/// The steps, as bits of the block, whose ends no route as short reaches without passing this cell.
#[inline]
pub(super) fn worth_trying(moves: Moves, block: u32, heading: Heading) -> u32 {
    let Heading { dx, dy } = heading;
    if heading.is_diagonal() {
        return bit(dx, dy) | bit(dx, 0) | bit(0, dy) | round_corners(block, heading);
    }
    if moves == Moves::Four && dx == 0 {
        return bit(0, dy) | bit(1, 0) | bit(-1, 0);
    }
    let past_wall = |side_x: i32, side_y: i32| {
        let (side, side_ahead) = (bit(side_x, side_y), bit(side_x + dx, side_y + dy));
        match moves {
            Moves::EightCuttingCorners if block & side == 0 => side_ahead,
            Moves::Four | Moves::Eight if block & bit(side_x - dx, side_y - dy) == 0 => {
                side | side_ahead
            }
            _ => 0,
        }
    };
    bit(dx, dy) | past_wall(dy, dx) | past_wall(-dy, -dx)
}

/// After a diagonal step that cut a corner, the step that goes on round it.
#[inline]
pub(super) fn round_corners(block: u32, Heading { dx, dy }: Heading) -> u32 {
    let round = |wall: u32, step: u32| if block & wall == 0 { step } else { 0 };
    round(bit(-dx, 0), bit(-dx, dy)) | round(bit(0, -dy), bit(dx, -dy))
}
