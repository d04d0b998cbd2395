//! Finding the jump points that follow one cell, by reading rows and columns a word at a time.

use super::pruning::{last_step, round_corners, worth_trying};
use crate::spaces::grid::bitmap::{Bitmap, Cells};
use crate::spaces::grid::moves::{Heading, Headings};
use crate::spaces::grid::search::Bounds;
use crate::spaces::grid::{Grid, Length, Moves, Point};

/// A read has at least 57 good bits, and a scan looks one back and one ahead.
const SCAN_BITS: u32 = 55;

/// The most steps of a run and of a sweep, which bound the time of an expansion. They also keep a
/// jump under 1,500 cells, so that no cell's cost overflows its length.
const LONGEST_RUN: u32 = 8 * SCAN_BITS;
pub(super) const LONGEST_SWEEP: u32 = 64;

/// Four sweeps with two runs from each cell, four runs, and a spare.
pub(super) const MOST_JUMPS: usize = 4 * 2 * LONGEST_SWEEP as usize + 5;

/// A jump point, and the length to it over cells that cost 1.
pub(super) type Jump = (Point, Length);

/// All that a run in one heading reads, in the terms of that heading's bitmap.
#[derive(Clone, Copy)]
struct Lane<'a> {
    heading: Heading,
    open: &'a Bitmap,
    seams: Option<&'a Bitmap>,
    /// The first and last line that the goals' bounds cover, and the same along a line.
    goal_lines: (u32, u32),
    goal_places: (u32, u32),
}

pub(super) struct Scanner<'a> {
    grid: &'a Grid,
    goals: Bounds,
    /// East, west, south and north.
    lanes: [Lane<'a>; 4],
}

/// The jumps so far. Each run writes its end, and counts it only if it is a jump point, which saves
/// a branch that no processor could predict.
struct Found<'a> {
    jumps: &'a mut [Jump],
    len: usize,
}

impl Found<'_> {
    #[inline(always)]
    fn push_if(&mut self, is_jump: bool, jump: Jump) {
        self.jumps[self.len] = jump;
        self.len += usize::from(is_jump);
    }
}

impl<'a> Scanner<'a> {
    pub(super) fn new(grid: &'a Grid, goals: Bounds) -> Self {
        let Bounds { columns, rows } = goals;
        let mirrored = |(first, last): (u32, u32), len: u32| (len - 1 - last, len - 1 - first);
        let lane = |dx, dy, view: fn(&Cells) -> &Bitmap, goal_lines, goal_places| Lane {
            heading: Heading { dx, dy },
            open: view(&grid.open),
            seams: grid.seams().map(view),
            goal_lines,
            goal_places,
        };
        let lanes = [
            lane(1, 0, |cells| &cells.east, rows, columns),
            lane(-1, 0, |cells| &cells.west, rows, mirrored(columns, grid.width)),
            lane(0, 1, |cells| &cells.south, columns, rows),
            lane(0, -1, |cells| &cells.north, columns, mirrored(rows, grid.height)),
        ];
        Self { grid, goals, lanes }
    }

    /// Writes the jumps from a cell that is no seam, and returns their number. `parent` is the jump
    /// point before it. A sweep goes at most `slack` steps further than the goals draw it.
    pub(super) fn jumps_from(
        &self,
        at: Point,
        parent: Option<Point>,
        slack: u32,
        jumps: &mut [Jump],
    ) -> usize {
        let mut found = Found { jumps, len: 0 };
        match self.grid.moves {
            Moves::Four => self.scan(Moves::Four, at, parent, slack, &mut found),
            Moves::Eight => self.scan(Moves::Eight, at, parent, slack, &mut found),
            moves @ Moves::EightCuttingCorners => self.scan(moves, at, parent, slack, &mut found),
        }
        found.len
    }

    /// Inlined, with all that it calls, so that each kind of move gets code of its own.
    #[inline(always)]
    fn scan(&self, moves: Moves, at: Point, parent: Option<Point>, slack: u32, found: &mut Found) {
        let block = self.grid.block(at);
        let mut headings = moves.legal(block);
        if let Some(parent) = parent {
            headings &= worth_trying(moves, block, last_step(moves, parent, at));
        }
        for heading in Headings(headings) {
            let Heading { dx, dy } = heading;
            if dy == 0 {
                self.across(dx < 0, at).run(moves, Length::ZERO, found);
            } else if dx == 0 && moves != Moves::Four {
                self.down(dy < 0, at).run(moves, Length::ZERO, found);
            } else {
                let steps = self.goals.steps_that_near(at, heading).saturating_add(slack);
                self.sweep(moves, at, heading, steps.clamp(1, LONGEST_SWEEP), found);
            }
        }
    }

    #[inline(always)]
    fn across(&self, is_west: bool, at: Point) -> Runner<'_> {
        let along = if is_west { self.grid.width - 1 - at.0 } else { at.0 };
        Runner { lane: &self.lanes[usize::from(is_west)], at, line: at.1, along }
    }

    #[inline(always)]
    fn down(&self, is_north: bool, at: Point) -> Runner<'_> {
        let along = if is_north { self.grid.height - 1 - at.1 } else { at.1 };
        Runner { lane: &self.lanes[2 + usize::from(is_north)], at, line: at.0, along }
    }

    /// Steps on while it can, and runs both ways from every cell. The first step must be legal.
    #[inline(always)]
    fn sweep(&self, moves: Moves, mut at: Point, heading: Heading, limit: u32, found: &mut Found) {
        let seams = self.grid.seams();
        for steps in 1.. {
            at = heading.advance(at, 1);
            let (block, swept) = (self.grid.block(at), heading.length(steps));
            let legal = moves.legal(block);
            if steps == limit
                || self.goals.contains(at)
                || seams.is_some_and(|seams| seams.contains(at))
                || moves == Moves::EightCuttingCorners && legal & round_corners(block, heading) != 0
            {
                return found.push_if(true, (at, swept));
            }
            self.across(heading.dx < 0, at).run(moves, swept, found);
            match moves {
                Moves::Four => self.across(true, at).run(moves, swept, found),
                _ => self.down(heading.dy < 0, at).run(moves, swept, found),
            }
            if !heading.is_in(legal) {
                return;
            }
        }
    }
}

/// A cell from which to run along a lane.
struct Runner<'a> {
    lane: &'a Lane<'a>,
    at: Point,
    line: u32,
    along: u32,
}

impl Runner<'_> {
    /// Goes straight to the goals' bounds, a seam or the next turn, if one comes before a wall.
    #[inline(always)]
    fn run(&self, moves: Moves, swept: Length, found: &mut Found) {
        let Lane { heading, goal_lines, goal_places, .. } = *self.lane;
        let (mut steps, mut is_open) = self.next_stop(moves);
        if self.line.wrapping_sub(goal_lines.0) <= goal_lines.1 - goal_lines.0
            && self.along < goal_places.1
        {
            let to_goals = goal_places.0.saturating_sub(self.along).max(1);
            if to_goals < steps {
                (steps, is_open) = (to_goals, true);
            }
        }
        let length = Length::from_raw(swept.to_raw() + Length::new(steps, 0).to_raw());
        found.push_if(is_open, (heading.advance(self.at, steps), length));
    }

    /// The steps to the first wall, seam or place where a wall beside the line ends, and whether
    /// that cell is open. The place is past the wall's end, or before it when cutting corners.
    #[inline(always)]
    fn next_stop(&self, moves: Moves) -> (u32, bool) {
        let mut steps = 0;
        while steps < LONGEST_RUN {
            let along = self.along + steps;
            let [before, here, after] = self.lane.open.three_lines_from(self.line, along);
            let wall_ends = before & !(before << 1) | after & !(after << 1);
            let turns = match moves {
                Moves::EightCuttingCorners => (wall_ends & here) >> 1,
                _ => wall_ends,
            };
            let seams = self.lane.seams.map_or(0, |seams| seams.bits_from(self.line, along));
            let stops = (turns | seams | !here) & ((1 << SCAN_BITS) - 1) << 1;
            if stops != 0 {
                let at = stops.trailing_zeros();
                return (steps + at, here >> at & 1 == 1);
            }
            steps += SCAN_BITS;
        }
        (steps, true)
    }
}
