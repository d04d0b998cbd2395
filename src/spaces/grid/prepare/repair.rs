//! Repairing the regions, and then the distances from each landmark.
//!
//! Afterwards all are exact for the map as it is, walls that were built included. A region keeps its
//! landmarks unless it has lost one, or has changed too much for them to lie at its ends.

use super::landmarks::{LANDMARKS, Landmarks};
use super::regions::{Probe, Regions, open_cells};
use super::rows::{Column, Rows};
use super::survey::survey_region;
use crate::engine::meter::Meter;
use crate::error::Error;
use crate::spaces::grid::distances::Workspace;
use crate::spaces::grid::layout::Layout;
use crate::spaces::grid::point::{Point, block_round};

/// A repair gives up once it has withdrawn one distance for this many cells. A survey finds eight for
/// each cell, and withdrawing one takes as long as finding three, so that wastes a fifth of a survey.
const WITHDRAWN_SHARE: usize = 2;

/// Even on a tiny map, a repair may work on this many cells.
const FEW_CELLS: usize = 32;

/// Follows the cells that were opened, blocked or given another cost, and says whether it did. If not,
/// as after an error, the landmarks are as they were.
pub(super) fn repair(
    layout: &Layout,
    edits: &[Point],
    landmarks: &mut Landmarks,
    regions: &mut Regions,
) -> Result<bool, Error> {
    let rows = Rows::on_trial(layout, landmarks)?;
    let allowance = FEW_CELLS + open_cells(&regions.list) / WITHDRAWN_SHARE;
    let mut repair = Repair { edits, rows, regions, allowance, workspace: Workspace::default() };
    let result = repair.run();
    if result != Ok(true) {
        repair.rows.take_back();
    }
    result
}

/// Each stage returns `false` if it gives up.
struct Repair<'a> {
    edits: &'a [Point],
    rows: Rows<'a>,
    regions: &'a mut Regions,
    /// How many more cells may be flooded, or have a distance withdrawn.
    allowance: usize,
    workspace: Workspace,
}

impl<'a> Repair<'a> {
    fn run(&mut self) -> Result<bool, Error> {
        Ok(self.follow_regions()? && self.replace_poor_landmarks()? && self.follow_distances()?)
    }

    fn cells_round_edits(&self) -> impl Iterator<Item = Point> + use<'a> {
        let Layout { width, height, .. } = *self.rows.layout;
        self.edits.iter().flat_map(move |&edit| block_round(width, height, edit))
    }

    fn follow_regions(&mut self) -> Result<bool, Error> {
        let Self { edits, rows, regions, allowance, .. } = self;
        let (layout, mut probes) = (rows.layout, None);
        // Open cells come first, so that a door that has moved never parts its region.
        for is_open in [true, false] {
            for &cell in edits.iter().filter(|&&cell| layout.open.contains(cell) == is_open) {
                let work = match (rows.region(cell), is_open, &mut probes) {
                    (0, false, _) => 0,
                    (0, true, _) => regions.open(rows, cell)?,
                    (number, true, _) => {
                        regions.get(number).drift_by(1);
                        0
                    }
                    (_, false, Some(probes)) => regions.block(rows, cell, probes)?,
                    (_, false, none) => {
                        let probes = none.insert([Probe::new(layout)?, Probe::new(layout)?]);
                        regions.block(rows, cell, probes)?
                    }
                };
                let Some(left) = allowance.checked_sub(work) else { return Ok(false) };
                *allowance = left;
            }
        }
        Ok(true)
    }

    fn replace_poor_landmarks(&mut self) -> Result<bool, Error> {
        let poor = self.regions.list.iter().filter(|region| region.needs_landmarks());
        if poor.map(|region| region.cells as usize).sum::<usize>()
            > open_cells(&self.regions.list) / 2
        {
            return Ok(false);
        }
        // A region that has changed lies beside an edit.
        for cell in self.cells_round_edits() {
            let number = self.rows.region(cell);
            if number != 0 && self.regions.get(number).needs_landmarks() {
                survey_region(&mut self.rows, self.regions, cell, &mut self.workspace)?;
            }
        }
        Ok(true)
    }

    fn follow_distances(&mut self) -> Result<bool, Error> {
        let meter = &mut Meter::unlimited();
        for index in 0..LANDMARKS {
            self.workspace.reset(self.rows.least_step());
            self.cells_round_edits()
                .try_for_each(|cell| self.workspace.suspect(self.rows.layout.index(cell)))?;
            let column = &mut Column { rows: &mut self.rows, index };
            if !self.workspace.withdraw(column, &mut self.allowance, meter)? {
                return Ok(false);
            }
            self.workspace.spread(column, meter)?;
        }
        Ok(true)
    }
}
