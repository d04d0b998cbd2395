//! Jump point search (Harabor and Grastien): of the many equal routes over even ground it follows
//! one, and so stops only where a wall ends.
//!
//! A jump may end early at any cell, which then goes on in its place. Three things use that.
//!
//! - A jump ends at a seam, where costs change, and a seam steps to all its neighbors as in A*.
//!   Pruning compares routes within a 3×3 block, so it is sound wherever that block is even.
//! - A jump has a greatest length, so that a budget is looked at often enough.
//! - A sweep that leads away from the goal goes only about as far as the search has had to stray
//!   already. So an easy trip over a wide open map scans no more than A* would expand.

mod pruning;
mod scan;

pub(super) use pruning::legs;

use alloc::vec::Vec;
use core::convert::Infallible;

use self::scan::{Jump, LONGEST_SWEEP, MOST_JUMPS, Scanner};
use super::search::{Estimate, Goals};
use super::{Grid, Length, Point};
use crate::engine::best_first::{Expander, Expansion, Guide};
use crate::engine::memory::try_filled;
use crate::engine::store::Locate;
use crate::error::Error;

/// Room for the jumps of one expansion.
#[derive(Clone, Default)]
pub(super) struct JumpList(Vec<Jump>);

pub(super) struct EachJump<'a> {
    grid: &'a Grid,
    scanner: Scanner<'a>,
    estimate: Estimate<'a>,
    only_goal: Option<Point>,
    /// The estimate at the start.
    least_total: Length,
    list: &'a mut Vec<Jump>,
}

impl<'a> EachJump<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        start: Point,
        goals: &'a Goals,
        JumpList(list): &'a mut JumpList,
    ) -> Self {
        let (scanner, estimate) = (Scanner::new(grid, goals.bounds()), Estimate::new(grid, goals));
        let least_total = estimate.from(start);
        Self { grid, scanner, estimate, only_goal: goals.only(), least_total, list }
    }

    /// The length of the single jump from `start` to `goal`, if no path could be shorter.
    fn direct_length(&self, start: Point, goal: Point) -> Option<Length> {
        let (grid, cheapest, mut at) = (self.grid, self.grid.cheapest(), start);
        for (heading, steps) in legs(grid.moves, start, goal) {
            for _ in 0..steps {
                if !heading.is_in(grid.moves.legal(grid.block(at))) {
                    return None;
                }
                at = heading.advance(at, 1);
                if grid.entry_cost(at) != cheapest {
                    return None;
                }
            }
        }
        grid.moves.distance(start, goal).checked_mul(cheapest)
    }

    /// How far the search has strayed from its first estimate, in steps over cells of this cost.
    #[inline]
    fn slack(&self, at: Point, so_far: Length, cost: u32) -> u32 {
        let total = so_far.to_raw().saturating_add(self.estimate.from(at).to_raw());
        let strayed = total.saturating_sub(self.least_total.to_raw()) / Length::new(1, 0).to_raw();
        if cost == 1 { strayed } else { strayed / u64::from(cost) }.min(LONGEST_SWEEP.into()) as u32
    }
}

impl Expander<Point, Length, ()> for EachJump<'_> {
    type Error = Infallible;

    #[inline]
    fn expand<I: Locate<Point>, G: Guide<Point, Length>>(
        &mut self,
        at: &mut Expansion<'_, Point, Length, (), I, G>,
    ) -> Result<(), Error> {
        let (here, parent) = (*at.state(), at.tree().parent(at.id()).map(|parent| parent.state));
        if let (None, Some(goal)) = (parent, self.only_goal)
            && let Some(length) = self.direct_length(here, goal)
        {
            return at.relax(goal, &length, ()).map(drop);
        }
        if self.grid.seams().is_some_and(|seams| seams.contains(here)) {
            let mut steps = self.grid.edges_from(here);
            return steps.try_for_each(|(to, length)| at.relax(to, &length, ()).map(drop));
        }
        if self.list.is_empty() {
            *self.list = try_filled(Jump::default(), MOST_JUMPS)?;
        }
        let cost = self.grid.entry_cost(here);
        let len =
            self.scanner.jumps_from(here, parent, self.slack(here, *at.cost(), cost), self.list);
        let jumps = &self.list[..len];
        jumps.iter().for_each(|&(to, _)| self.estimate.prefetch(to));
        jumps.iter().try_for_each(|&(to, length)| {
            at.relax(to, &Length::from_raw(length.to_raw() * u64::from(cost)), ()).map(drop)
        })
    }
}
