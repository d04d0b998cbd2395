//! The walls, costs and moves of a map, and the steps that follow from them.

use super::bitmap::Cells;
use super::length::Length;
use super::moves::{CENTRE, Headings, Moves};
use super::point::{Point, check_on_map, row_major};
use super::terrain::Terrain;
use crate::cost::Cost;
use crate::error::Error;

#[derive(Clone)]
pub(super) struct Layout {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) moves: Moves,
    pub(super) open: Cells,
    /// `None` until a cell gets a cost.
    pub(super) terrain: Option<Terrain>,
}

impl Layout {
    #[inline]
    pub(super) fn check(&self, point: Point) -> Result<(), Error> {
        check_on_map(self.width, self.height, point)
    }

    pub(super) fn cells(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline(always)]
    pub(super) fn index(&self, point: Point) -> usize {
        row_major(self.width, point)
    }

    #[inline(always)]
    pub(super) fn block(&self, (x, y): Point) -> u32 {
        self.open.east.block(y, x)
    }

    #[inline(always)]
    pub(super) fn entry_cost(&self, point: Point) -> u32 {
        self.terrain.as_ref().map_or(1, |terrain| terrain.cost(point))
    }

    /// The same, by the cell's index.
    pub(super) fn cost_at(&self, cell: usize) -> u32 {
        self.costs().map_or(1, |costs| costs[cell])
    }

    /// Each cell's cost, row by row, unless all are 1.
    pub(super) fn costs(&self) -> Option<&[u32]> {
        self.terrain.as_ref()?.costs()
    }

    /// The least cost of an open cell.
    pub(super) fn cheapest(&self) -> u32 {
        self.terrain.as_ref().map_or(1, Terrain::cheapest)
    }

    /// The open cells that touch one of another cost, if there are any.
    #[inline]
    pub(super) fn seams(&self) -> Option<&Cells> {
        self.terrain.as_ref()?.seams()
    }

    /// The legal steps from a cell on the map.
    #[inline(always)]
    pub(super) fn headings(&self, from: Point) -> Headings {
        let block = self.block(from);
        Headings(if block & CENTRE == 0 { 0 } else { self.moves.legal(block) })
    }

    #[inline(always)]
    pub(super) fn edges_from(&self, from: Point) -> impl Iterator<Item = (Point, Length)> {
        self.headings(from).map(move |heading| {
            let to = heading.advance(from, 1);
            (to, heading.length(self.entry_cost(to)))
        })
    }

    #[inline(always)]
    pub(super) fn edges_into(&self, to: Point) -> impl Iterator<Item = (Point, Length)> {
        let cost = self.entry_cost(to);
        self.headings(to).map(move |heading| (heading.advance(to, 1), heading.length(cost)))
    }

    /// What it costs to walk through these cells, or `None` if a step is not legal.
    pub(super) fn cost_of_steps(&self, cells: &[Point]) -> Option<Length> {
        cells.first().filter(|&&start| self.check(start).is_ok() && self.open.contains(start))?;
        cells.windows(2).try_fold(Length::ZERO, |sum, step| {
            sum.checked_plus(&self.edges_from(step[0]).find(|&(to, _)| to == step[1])?.1)
        })
    }
}
