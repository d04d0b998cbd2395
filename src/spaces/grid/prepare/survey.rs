//! Finding the regions of a map, and placing landmarks in each: every one as far as can be from
//! those before it.

use core::iter::repeat_n;

use super::landmarks::{HEAVIEST, LANDMARKS, Landmarks, Row, step_weight};
use crate::engine::best_first::{Driver, Forward, Side};
use crate::engine::memory::try_collect;
use crate::engine::meter::Meter;
use crate::engine::tree::Node;
use crate::error::Error;
use crate::spaces::grid::search::{EachStep, store_for};
use crate::spaces::grid::{Grid, Length, Point, row_major};

/// A search through a region of fewer cells is over before landmarks could help.
const SMALLEST_REGION: usize = 16;

/// Costs are scaled down only so far that the cheapest keeps this weight, and so loses under 3%.
const LIGHTEST: u32 = 32;

pub(super) fn survey(grid: &Grid) -> Result<Landmarks, Error> {
    let rows = try_collect(grid.cells(), repeat_n(Row::default(), grid.cells()))?;
    let mut survey =
        Survey { grid, landmarks: Landmarks { rows, scale: scale(grid) }, side: Side::new() };
    let mut regions = 0;
    for point in open_cells(grid) {
        if survey.landmarks.region(row_major(grid.width, point)).is_none() {
            regions += 1;
            survey.map_region(point, regions)?;
        }
    }
    Ok(survey.landmarks)
}

fn open_cells(grid: &Grid) -> impl Iterator<Item = Point> {
    let cells = (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| (x, y)));
    cells.filter(|&point| grid.open.contains(point))
}

/// The greatest common divisor of the costs, or more if that leaves them large.
fn scale(grid: &Grid) -> u32 {
    let mut divisor = grid.cheapest();
    for point in open_cells(grid) {
        if divisor == 1 {
            break;
        }
        let mut other = grid.entry_cost(point) % divisor;
        while other != 0 {
            (divisor, other) = (other, divisor % other);
        }
    }
    divisor.max(grid.cheapest() / LIGHTEST)
}

struct Survey<'a> {
    grid: &'a Grid,
    landmarks: Landmarks,
    /// Its lengths count the landmarks' half units.
    side: Side<Point, Length, ()>,
}

impl Survey<'_> {
    fn map_region(&mut self, first_cell: Point, region: i32) -> Result<(), Error> {
        self.search_from(first_cell)?;
        let mut landmark = self.record(first_cell, |row, distance| {
            row[LANDMARKS] = region;
            distance
        });
        if self.side.tree().len() < SMALLEST_REGION {
            return Ok(());
        }
        for column in 0..LANDMARKS {
            self.search_from(landmark)?;
            landmark = self.record(landmark, |row, distance| {
                row[column] = distance;
                row[..column].iter().fold(distance, |least, &other| least.min(other))
            });
        }
        Ok(())
    }

    fn search_from(&mut self, source: Point) -> Result<(), Error> {
        let Self { grid, landmarks, side } = self;
        let weight = |point| landmarks.weight(grid.entry_cost(point));
        let expander = EachStep(|from| {
            let own_weight = weight(from);
            grid.headings(from).map(move |heading| {
                let to = heading.advance(from, 1);
                (to, Length::from_raw(step_weight(own_weight, weight(to), heading.is_diagonal())))
            })
        });
        let mut driver = Driver { side, store: &store_for(grid), guide: Forward, expander };
        driver.start([(source, Length::ZERO)])?;
        driver.run_until(&mut Meter::unlimited(), |_, _| Ok(false)).map(drop)
    }

    /// Has `write` put each distance of the last search in its row and say how remote the cell is.
    /// Returns the most remote, but not a cell that is all but a wall.
    fn record(
        &mut self,
        source: Point,
        mut write: impl FnMut(&mut [i32; LANDMARKS + 1], i32) -> i32,
    ) -> Point {
        let mut best = ((false, 0), source);
        for &Node { state, cost, .. } in self.side.tree().nodes() {
            let row = &mut self.landmarks.rows[row_major(self.grid.width, state)].0;
            let remoteness = write(row, i32::try_from(cost.to_raw()).unwrap_or(i32::MAX));
            let rank = (self.landmarks.weight(self.grid.entry_cost(state)) < HEAVIEST, remoteness);
            if rank > best.0 {
                best = (rank, state);
            }
        }
        best.1
    }
}
