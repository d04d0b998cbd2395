//! What `prepare` adds to a grid, and the count that says whether it still holds.
//!
//! Landmarks bound lengths from below, and regions say which cells are apart. Both stay true for as
//! long as edits only make paths dearer, so each edit compares its cell with the map as it was.

mod landmarks;
mod survey;

pub(super) use landmarks::{Landmarks, Span};

use alloc::vec::Vec;

use super::{Grid, Moves, Point, row_major};
use crate::engine::memory::{try_collect, try_push};
use crate::error::Error;

#[derive(Clone)]
pub(super) struct Preparation {
    landmarks: Landmarks,
    moves: Moves,
    costs: FormerCosts,
    /// How many cells are open that were not, plus how many are cheaper than they were.
    eased: usize,
    /// How many cells are blocked that were not.
    blocked: usize,
    /// The map's history when it was prepared.
    history: u64,
}

/// The costs at the time of preparing, in two bytes each. All are 1 if it is empty.
#[derive(Clone, Default)]
struct FormerCosts {
    small: Vec<u16>,
    /// The cell and cost of each that is 0 in `small`, in the order of the cells.
    large: Vec<(u32, u32)>,
}

impl FormerCosts {
    fn new(costs: &[u32]) -> Result<Self, Error> {
        let small = try_collect(costs.len(), costs.iter().map(|&c| u16::try_from(c).unwrap_or(0)))?;
        let mut large = Vec::new();
        for (cell, &cost) in (0..).zip(costs).filter(|&(cell, _)| small[cell as usize] == 0) {
            try_push(&mut large, (cell, cost))?;
        }
        Ok(Self { small, large })
    }

    fn get(&self, cell: usize) -> u32 {
        match self.small.get(cell) {
            None => 1,
            Some(0) => self.large[self.large.partition_point(|&(at, _)| (at as usize) < cell)].1,
            Some(&cost) => cost.into(),
        }
    }
}

impl Preparation {
    /// To be called when a cell has changed to `is_open`.
    pub(super) fn follow_opening(&mut self, cell: usize, is_open: bool) {
        match (self.landmarks.region(cell).is_some(), is_open) {
            (false, true) => self.eased += 1,
            (false, false) => self.eased -= 1,
            (true, false) => self.blocked += 1,
            (true, true) => self.blocked -= 1,
        }
    }

    pub(super) fn follow_cost(&mut self, cell: usize, old: u32, new: u32) {
        let former = self.costs.get(cell);
        self.eased = self.eased + usize::from(new < former) - usize::from(old < former);
    }
}

impl Grid {
    /// Gives the map landmarks and regions, which every later query uses. It changes only their
    /// speed, and perhaps which of several equal paths they give.
    ///
    /// The map [stays prepared](Self::is_prepared) while no cell is more open or cheaper than it is
    /// now, and no new kind of move is allowed. So prepare once with the doors open, and then shut
    /// them and build walls at will. Otherwise queries run unprepared, until that holds again or
    /// the map is prepared anew.
    ///
    /// It takes about as long as nine searches of the whole map, and keeps 32 bytes for each cell,
    /// or 34 if cells have costs.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`], which leaves the map as it was.
    ///
    /// ```
    /// let mut grid = bestfirst::spaces::Grid::from_rows(["...", ".#.", "..."], |cell| cell == '.')?;
    /// grid.prepare()?;
    /// grid.set_open((1, 0), false)?;
    /// assert!(grid.is_prepared());
    ///
    /// grid.set_open((1, 1), true)?; // this was a wall
    /// assert!(!grid.is_prepared());
    /// grid.set_open((1, 1), false)?;
    /// assert!(grid.is_prepared());
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn prepare(&mut self) -> Result<(), Error> {
        if self.preparation.as_ref().is_some_and(|last| last.history == self.history) {
            return Ok(());
        }
        let costs = self.costs().map(FormerCosts::new).transpose()?.unwrap_or_default();
        let landmarks = survey::survey(self)?;
        // A paused query must not go on under another heuristic.
        self.record("prepare");
        let Self { moves, history, .. } = *self;
        self.preparation =
            Some(Preparation { landmarks, moves, costs, eased: 0, blocked: 0, history });
        Ok(())
    }

    /// Whether queries use the work of [`prepare`](Self::prepare), which has an example.
    #[must_use]
    pub fn is_prepared(&self) -> bool {
        self.valid_preparation().is_some()
    }

    #[inline]
    fn valid_preparation(&self) -> Option<&Preparation> {
        self.preparation.as_ref().filter(|it| it.eased == 0 && it.moves.includes(self.moves))
    }

    #[inline]
    pub(super) fn landmarks(&self) -> Option<&Landmarks> {
        self.valid_preparation().map(|preparation| &preparation.landmarks)
    }

    /// Whether two cells on the map are connected, if that is known without a search.
    pub(super) fn known_connection(&self, from: Point, to: Point) -> Option<bool> {
        if !self.open.contains(from) || !self.open.contains(to) {
            return Some(false);
        }
        let Preparation { landmarks, blocked, .. } = self.valid_preparation()?;
        let region = |point| landmarks.region(row_major(self.width, point));
        if region(from) == region(to) { (*blocked == 0).then_some(true) } else { Some(false) }
    }
}
