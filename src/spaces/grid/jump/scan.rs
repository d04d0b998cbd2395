//! Finding the jump points that follow one cell.

use super::lane::{Lane, Rules, Stop};
use super::pruning::{legs, round_corners, worth_trying};
use crate::spaces::grid::moves::{CORNERS, Heading, Headings, SIDES};
use crate::spaces::grid::search::Bounds;
use crate::spaces::grid::{Grid, Moves, Point};

/// With the limit on runs, this bounds the time of an expansion. It also keeps a jump under 1,500
/// cells, so that no cell's cost overflows its length.
pub(super) const LONGEST_SWEEP: u32 = 80;

/// Room for four sweeps with two runs from each cell and one to the goals, and for four runs.
pub(super) const MOST_LANDINGS: usize =
    (4 * (3 * LONGEST_SWEEP as usize + 1) + 5).next_power_of_two();

pub(super) type Landings = [Point; MOST_LANDINGS];

pub(super) struct Scanner<'a> {
    grid: &'a Grid,
    goals: Bounds,
    lanes: [Lane<'a>; 4],
    scan: fn(&Self, Point, Point, u32, &mut Landings) -> usize,
}

/// The jump points so far. Each run writes its end, and counts it only if it is open, which saves a
/// branch that no processor could predict.
struct Found<'a> {
    landings: &'a mut Landings,
    len: usize,
}

impl Found<'_> {
    #[inline(always)]
    fn push_if(&mut self, is_open: bool, cell: Point) {
        self.landings[self.len % MOST_LANDINGS] = cell;
        self.len += usize::from(is_open);
    }

    /// Runs from the cell at `place`. True if the first step is open.
    #[inline(always)]
    fn run<R: Rules>(&mut self, lane: &Lane, heading: Heading, at: Point, place: u64) -> bool {
        let Stop { steps, is_open } = lane.run::<R>(place);
        self.push_if(is_open, heading.advance(at, steps));
        is_open | (steps > 1)
    }
}

struct Compiled<const MOVES: usize, const HAS_SEAMS: bool>;

impl<const MOVES: usize, const HAS_SEAMS: bool> Rules for Compiled<MOVES, HAS_SEAMS> {
    const MOVES: Moves = [Moves::Four, Moves::Eight, Moves::EightCuttingCorners][MOVES];
    const HAS_SEAMS: bool = HAS_SEAMS;
}

impl<'a> Scanner<'a> {
    pub(super) fn new(grid: &'a Grid, goals: Bounds) -> Self {
        let scan = match (grid.moves, grid.seams().is_some()) {
            (Moves::Four, false) => Self::scan::<Compiled<0, false>>,
            (Moves::Four, true) => Self::scan::<Compiled<0, true>>,
            (Moves::Eight, false) => Self::scan::<Compiled<1, false>>,
            (Moves::Eight, true) => Self::scan::<Compiled<1, true>>,
            (Moves::EightCuttingCorners, false) => Self::scan::<Compiled<2, false>>,
            (Moves::EightCuttingCorners, true) => Self::scan::<Compiled<2, true>>,
        };
        Self { grid, goals, lanes: Lane::all(grid), scan }
    }

    /// Lets a run end after about so many cells.
    pub(super) fn set_reach(&mut self, cells: u32) {
        self.lanes.iter_mut().for_each(|lane| lane.set_reach(cells));
    }

    /// Writes the jump points that follow a cell, and returns their number. The cell is no seam and
    /// not within the goals' bounds, and `parent` is the jump point before it. A sweep goes at most
    /// `slack` steps further than the goals draw it.
    #[inline]
    pub(super) fn jumps_from(
        &self,
        at: Point,
        parent: Point,
        slack: u32,
        landings: &mut Landings,
    ) -> usize {
        (self.scan)(self, at, parent, slack, landings)
    }

    fn scan<R: Rules>(
        &self,
        at: Point,
        parent: Point,
        slack: u32,
        landings: &mut Landings,
    ) -> usize {
        const ACROSS: u32 = 0b000_101_000;
        let (mut found, block) = (Found { landings, len: 0 }, self.grid.block(at));
        let headings = R::MOVES.legal(block) & worth_trying(R::MOVES, block, parent, at);
        let (runs, sweeps) =
            if R::MOVES == Moves::Four { (ACROSS, !ACROSS) } else { (SIDES, CORNERS) };
        // Worked out for all four, so that no run waits for it after a mispredicted branch.
        let places = self.lanes.each_ref().map(|lane| lane.place(at));
        let (mut runs, is_in_line) = (headings & runs, self.goals.is_in_line_with(at, at));
        while runs != 0 {
            let index = runs.trailing_zeros() as usize / 2 % 4;
            let lane = &self.lanes[index];
            runs &= runs - 1;
            found.run::<R>(lane, lane.heading, at, places[index]);
            if is_in_line {
                found.len = self.run_to_goals::<R>(lane, at, found.landings, found.len);
            }
        }
        for heading in Headings(headings & sweeps) {
            let limit = match slack {
                LONGEST_SWEEP.. => LONGEST_SWEEP,
                _ => (self.goals.steps_that_near(at, heading) + slack).clamp(1, LONGEST_SWEEP),
            };
            let limit = if R::MOVES == Moves::Four {
                limit.min(steps_to_a_stop_row(at, heading))
            } else {
                limit
            };
            let end = self.sweep::<R>(at, heading, limit, &mut found);
            if self.goals.is_in_line_with(at, end) {
                found.len = self.sweep_to_goals::<R>(at, heading, end, found.landings, found.len);
            }
        }
        found.len
    }

    /// Whether the single jump between two cells is legal, and meets no seam before its end.
    pub(super) fn is_clear(&self, from: Point, to: Point) -> bool {
        let (grid, [(sweep, swept), (run, ran)]) = (self.grid, legs(self.grid.moves, from, to));
        let (east, mut place) = (&self.lanes[2], self.lanes[2].place(from));
        let needs_both_sides = grid.moves != Moves::EightCuttingCorners;
        let [ahead, across, down] = [sweep, Heading { dy: 0, ..sweep }, Heading { dx: 0, ..sweep }]
            .map(|heading| east.stride(heading));
        let is_open = |place: u64, stride: i64| east.is_open(place.wrapping_add_signed(stride));
        for _ in 0..swept {
            let sides = (is_open(place, across), is_open(place, down));
            let passes_corner =
                if needs_both_sides { sides.0 & sides.1 } else { sides.0 | sides.1 };
            if !(passes_corner & is_open(place, ahead)) || east.is_seam(place) {
                return false;
            }
            place = place.wrapping_add_signed(ahead);
        }
        let stride = east.stride(run);
        (0..ran).all(|_| {
            let is_seam = east.is_seam(place);
            place = place.wrapping_add_signed(stride);
            east.is_open(place) & !is_seam
        })
    }

    /// The lanes of the two runs from each cell of a sweep.
    #[inline(always)]
    fn lanes_beside<R: Rules>(&self, Heading { dx, dy }: Heading) -> [&Lane<'a>; 2] {
        match R::MOVES {
            Moves::Four => [&self.lanes[1], &self.lanes[2]],
            _ => [&self.lanes[1 + usize::from(dx > 0)], &self.lanes[3 * usize::from(dy > 0)]],
        }
    }

    /// Steps on while it can, and runs both ways from every cell. The first step must be legal.
    /// Returns the last cell that it ran from, or else `at`.
    #[inline(always)]
    fn sweep<R: Rules>(
        &self,
        mut at: Point,
        heading: Heading,
        mut limit: u32,
        found: &mut Found,
    ) -> Point {
        let [first, second] = self.lanes_beside::<R>(heading);
        let (one, other) = match R::MOVES {
            Moves::Four => (Heading { dx: -1, dy: 0 }, Heading { dx: 1, dy: 0 }),
            _ => (Heading { dy: 0, ..heading }, Heading { dx: 0, ..heading }),
        };
        let strides = (first.stride(heading), second.stride(heading));
        let mut places = (first.place(at).wrapping_add_signed(strides.0), second.place(at));
        loop {
            let next = heading.advance(at, 1);
            limit -= 1;
            if limit == 0
                || R::HAS_SEAMS && first.is_seam(places.0)
                || self.must_turn::<R>(next, heading)
            {
                found.push_if(true, next);
                return at;
            }
            (at, places.1) = (next, places.1.wrapping_add_signed(strides.1));
            let sides = (
                found.run::<R>(first, one, at, places.0),
                found.run::<R>(second, other, at, places.1),
            );
            let passes_corner = match R::MOVES {
                Moves::Four => true,
                Moves::Eight => sides.0 & sides.1,
                Moves::EightCuttingCorners => sides.0 | sides.1,
            };
            places.0 = places.0.wrapping_add_signed(strides.0);
            if !(passes_corner & first.is_open(places.0)) {
                return at;
            }
        }
    }

    #[inline(always)]
    fn must_turn<R: Rules>(&self, at: Point, heading: Heading) -> bool {
        R::MOVES == Moves::EightCuttingCorners && {
            let block = self.grid.block(at);
            R::MOVES.legal(block) & round_corners(block, heading) != 0
        }
    }

    /// Sweeps and runs pay no heed to the goals, as few come near them. This goes over a sweep
    /// again, and adds the cells where it or its runs enter their bounds.
    #[inline(never)]
    fn sweep_to_goals<R: Rules>(
        &self,
        mut at: Point,
        heading: Heading,
        end: Point,
        landings: &mut Landings,
        mut len: usize,
    ) -> usize {
        while at != end {
            at = heading.advance(at, 1);
            if self.goals.contains(at) {
                landings[len] = at;
                return len + 1;
            }
            if self.goals.is_in_line_with(at, at) {
                for lane in self.lanes_beside::<R>(heading) {
                    len = self.run_to_goals::<R>(lane, at, landings, len);
                }
            }
        }
        len
    }

    #[inline(never)]
    fn run_to_goals<R: Rules>(
        &self,
        lane: &Lane,
        at: Point,
        landings: &mut Landings,
        len: usize,
    ) -> usize {
        let steps = self.goals.steps_that_near(at, lane.heading);
        landings[len] = lane.heading.advance(at, steps);
        len + usize::from(
            self.goals.contains(landings[len]) && steps < lane.run::<R>(lane.place(at)).steps,
        )
    }
}

/// With four ways, the jump points of a column would each sweep the same cells. If all such sweeps
/// end on the same rows, only the cheapest goes on from there.
#[inline]
fn steps_to_a_stop_row((_, y): Point, heading: Heading) -> u32 {
    const ROWS_APART: u32 = 32;
    ROWS_APART - (if heading.dy > 0 { y } else { y.wrapping_neg() }) % ROWS_APART
}
