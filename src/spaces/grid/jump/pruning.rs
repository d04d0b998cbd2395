//! The one route that jumps follow among equal ones: a *sweep*, and then a straight *run*.
//!
//! With eight ways the sweep is diagonal; with four it is vertical, and the run horizontal. The cell
//! where the two meet is never stored.

use core::hint::select_unpredictable;

use crate::spaces::grid::moves::Heading;
use crate::spaces::grid::moves::Moves;
use crate::spaces::grid::point::Point;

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
fn last_step(moves: Moves, parent: Point, at: Point) -> Heading {
    let Heading { dx, dy } = Heading::towards(parent, at);
    let (wide, high) = (parent.0.abs_diff(at.0), parent.1.abs_diff(at.1));
    let (goes_across, goes_down) = match moves {
        Moves::Four => (true, wide == 0),
        _ => (wide >= high, high >= wide),
    };
    Heading { dx: dx * i32::from(goes_across), dy: dy * i32::from(goes_down) }
}

const fn bit(dx: i32, dy: i32) -> u32 {
    1 << Heading { dx, dy }.bit()
}

/// The steps that are worth trying after one in some heading, as bits of a block. To all other
/// cells a route as short leads without passing this one.
#[derive(Clone, Copy)]
struct Onward {
    always: u32,
    /// A cell on either side, and the steps that it forces if it is a wall.
    forced: [(u32, u32); 2],
}

impl Onward {
    const fn after(moves: Moves, Heading { dx, dy }: Heading) -> Self {
        const NONE: [(u32, u32); 2] = [(0, 0); 2];
        let (left, right) = (bit(dy, dx), bit(-dy, -dx));
        let (always, forced) = match (moves, dx, dy) {
            (_, 0, 0) => (u32::MAX, NONE),
            (Moves::Four, 0, _) => (bit(0, dy) | left | right, NONE),
            (Moves::EightCuttingCorners, 0, _) | (Moves::EightCuttingCorners, _, 0) => {
                (bit(dx, dy), [(left, bit(dx + dy, dy + dx)), (right, bit(dx - dy, dy - dx))])
            }
            (_, 0, _) | (_, _, 0) => {
                let round_left = (bit(dy - dx, dx - dy), left | bit(dx + dy, dy + dx));
                let round_right = (bit(-dy - dx, -dx - dy), right | bit(dx - dy, dy - dx));
                (bit(dx, dy), [round_left, round_right])
            }
            // Only a step that cut a corner has one of these walls beside it.
            _ => {
                let forced = [(bit(-dx, 0), bit(-dx, dy)), (bit(0, -dy), bit(dx, -dy))];
                (bit(dx, dy) | bit(dx, 0) | bit(0, dy), forced)
            }
        };
        Self { always, forced }
    }

    const fn for_each_heading(moves: Moves) -> [Self; 9] {
        let (mut table, mut bit) = ([Self { always: 0, forced: [(0, 0); 2] }; 9], 0);
        while bit < 9 {
            table[bit] = Self::after(moves, Heading::from_bit(bit as u32));
            bit += 1;
        }
        table
    }

    /// A table, because the heading of the next jump point cannot be predicted.
    #[inline]
    fn of(moves: Moves, heading: Heading) -> &'static Self {
        let table = match moves {
            Moves::Four => &const { Self::for_each_heading(Moves::Four) },
            Moves::Eight => &const { Self::for_each_heading(Moves::Eight) },
            _ => &const { Self::for_each_heading(Moves::EightCuttingCorners) },
        };
        &table[heading.bit() as usize]
    }

    #[inline]
    fn forced_by(&self, block: u32) -> u32 {
        let [one, other] =
            self.forced.map(|(wall, steps)| select_unpredictable(block & wall == 0, steps, 0));
        one | other
    }
}

/// The steps to try from `at`, which has this block round it. The start is its own `parent`.
#[inline(always)]
pub(super) fn worth_trying(moves: Moves, block: u32, parent: Point, at: Point) -> u32 {
    let onward = Onward::of(moves, last_step(moves, parent, at));
    onward.always | onward.forced_by(block)
}

/// After a diagonal step that cut a corner, the step that goes on round it.
#[inline]
pub(super) fn round_corners(block: u32, heading: Heading) -> u32 {
    Onward::of(Moves::EightCuttingCorners, heading).forced_by(block)
}
