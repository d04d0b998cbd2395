//! Jump point search (Harabor and Grastien): of the many equal routes over open ground it follows
//! one, and so stops only where a wall ends.
//!
//! That route is a *sweep* and then a straight *run*. With eight ways the sweep is diagonal; with
//! four it is vertical, and the run horizontal. The cell where the two meet is never stored.

use alloc::vec::Vec;

use super::bitmap::Stop;
use super::moves::Heading;
use super::{Grid, Length, Moves, Point};
use crate::cost::Cost;
use crate::error::Error;

const EAST: Heading = Heading { dx: 1, dy: 0 };
const WEST: Heading = Heading { dx: -1, dy: 0 };

/// Finds the jump points that follow one cell.
pub(super) struct Jumps<'a, F> {
    pub(super) grid: &'a Grid,
    pub(super) goal: Point,
    /// Takes each jump point, and the length to it.
    pub(super) found: F,
}

impl<F: FnMut(Point, Length) -> Result<(), Error>> Jumps<'_, F> {
    /// `parent` is the jump point before `at`; the start has none.
    pub(super) fn from(&mut self, at: Point, parent: Option<Point>) -> Result<(), Error> {
        let moves = self.grid.moves;
        let block = self.grid.block(at);
        let mut headings = moves.legal(block);
        if let Some(parent) = parent {
            headings &= worth_trying(moves, block, last_step(moves, parent, at));
        }
        while headings != 0 {
            let heading = Heading::to_bit(headings.trailing_zeros());
            headings &= headings - 1;
            match heading {
                Heading { dx: 0, .. } if moves == Moves::Four => {
                    self.sweep(at, heading, [EAST, WEST])?
                }
                Heading { dx: 0, .. } | Heading { dy: 0, .. } => {
                    self.run(at, heading, Length::identity())?
                }
                Heading { dx, dy } => {
                    self.sweep(at, heading, [Heading { dx, dy: 0 }, Heading { dx: 0, dy }])?
                }
            }
        }
        Ok(())
    }

    /// Steps on while it can, and runs both ways from every cell. The first step must be legal.
    #[inline(always)]
    fn sweep(&mut self, mut at: Point, heading: Heading, runs: [Heading; 2]) -> Result<(), Error> {
        let moves = self.grid.moves;
        for steps in 1.. {
            at = heading.from(at, 1);
            let (block, swept) = (self.grid.block(at), heading.length(steps));
            let legal = moves.legal(block);
            let must_turn =
                moves == Moves::EightCuttingCorners && legal & round_corners(block, heading) != 0;
            if at == self.goal || must_turn {
                return (self.found)(at, swept);
            }
            self.run(at, runs[0], swept)?;
            self.run(at, runs[1], swept)?;
            if legal >> heading.bit() & 1 == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Goes straight to the goal or the next turn, if one comes before a wall.
    #[inline(always)]
    fn run(&mut self, at: Point, heading: Heading, swept: Length) -> Result<(), Error> {
        let (Grid { width, height, .. }, (x, y), (goal_x, goal_y)) = (self.grid, at, self.goal);
        let (bitmap, line, along, goal_line, to_goal) = match (heading.dx, heading.dy) {
            (1, _) => (&self.grid.east, y, x, goal_y, goal_x.wrapping_sub(x)),
            (-1, _) => (&self.grid.west, y, width - 1 - x, goal_y, x.wrapping_sub(goal_x)),
            (_, 1) => (&self.grid.south, x, y, goal_x, goal_y.wrapping_sub(y)),
            _ => (&self.grid.north, x, height - 1 - y, goal_x, y.wrapping_sub(goal_y)),
        };
        let Stop { steps, is_turn } =
            bitmap.scan(line, along, self.grid.moves == Moves::EightCuttingCorners);
        let steps = if line == goal_line && to_goal <= steps {
            to_goal
        } else if is_turn {
            steps
        } else {
            return Ok(());
        };
        let length = swept.checked_plus(&Length::new(steps, 0)).ok_or(Error::CostOverflow)?;
        (self.found)(heading.from(at, steps), length)
    }
}

/// The heading at the end of the jump from `parent` to `at`.
#[inline(always)]
fn last_step(moves: Moves, parent: Point, at: Point) -> Heading {
    let Heading { dx, dy } = Heading::towards(parent, at);
    let (wide, high) = (parent.0.abs_diff(at.0), parent.1.abs_diff(at.1));
    if moves == Moves::Four && wide > 0 {
        return Heading { dx, dy: 0 };
    }
    Heading { dx: if wide >= high { dx } else { 0 }, dy: if high >= wide { dy } else { 0 } }
}

#[inline(always)]
fn bit(dx: i32, dy: i32) -> u32 {
    1 << Heading { dx, dy }.bit()
}

/// The steps, as bits of the block, whose ends no route as short reaches without passing this cell.
#[inline(always)]
fn worth_trying(moves: Moves, block: u32, heading: Heading) -> u32 {
    let Heading { dx, dy } = heading;
    if heading.is_diagonal() {
        return bit(dx, dy) | bit(dx, 0) | bit(0, dy) | round_corners(block, heading);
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
#[inline(always)]
fn round_corners(block: u32, Heading { dx, dy }: Heading) -> u32 {
    let round = |wall: u32, step: u32| if block & wall == 0 { step } else { 0 };
    round(bit(-dx, 0), bit(-dx, dy)) | round(bit(0, -dy), bit(dx, -dy))
}

/// Every cell of the path through these jump points.
pub(super) fn cells_between(moves: Moves, jump_points: &[Point]) -> Vec<Point> {
    let legs = jump_points.iter().zip(&jump_points[1..]).map(|(&from, &to)| {
        let (wide, high) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        let towards = Heading::towards(from, to);
        let (sweep, swept, ran) = match moves {
            Moves::Four => (Heading { dx: 0, ..towards }, high, wide),
            _ => (towards, wide.min(high), wide.abs_diff(high)),
        };
        (from, sweep, swept, last_step(moves, from, to), ran)
    });
    let steps: usize = legs.clone().map(|(_, _, swept, _, ran)| (swept + ran) as usize).sum();
    let mut cells = Vec::with_capacity(steps + 1);
    cells.push(jump_points[0]);
    for (from, sweep, swept, run, ran) in legs {
        let bend = sweep.from(from, swept);
        cells.extend((0..swept).map(|step| sweep.from(from, step + 1)));
        cells.extend((0..ran).map(|step| run.from(bend, step + 1)));
    }
    cells
}
