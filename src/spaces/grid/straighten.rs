//! Pulling a path taut.
//!
//! The path is a chain of legs, and each round works on one corner at a time: it drops the corner,
//! slides it along a leg, or cuts it off with a short leg. A change is kept only if it is no longer
//! and crosses no cell dearer than the cheapest that the two old legs crossed. So the chain never
//! gets dearer, however a leg over several costs is priced.

use alloc::vec::Vec;

use super::moves::{Heading, Headings};
use super::{Grid, Length, Point};
use crate::cost::Cost;
use crate::engine::memory::try_push;
use crate::error::Error;

/// After so many rounds corners are only dropped, which must come to an end.
const ROUNDS_OF_TUGGING: usize = 48;

/// More than rounding can make of the lengths of five legs.
const LEAST_GAIN: u64 = 8;

#[derive(Clone, Copy)]
struct Corner {
    at: Point,
    /// Nothing can be done about it until a corner next to it changes.
    is_taut: bool,
}

impl Grid {
    /// Pulls a path taut into legs of any angle, and gives both its ends and the turns between.
    ///
    /// Each point is [in sight](Self::line_of_sight) of the next. The result is never dearer than
    /// the path: a short cut crosses no cell that costs more than the ground it avoids. It passes
    /// each wall on about the same side as the path, so it need not be the shortest of all lines.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalStep`] if the path does not fit the map as it is now, [`Error::OffMap`] and
    /// [`Error::OutOfMemory`].
    ///
    /// ```
    /// let grid = bestfirst::spaces::Grid::from_fn(9, 4, |_| true)?;
    /// let path = grid.shortest_path((0, 0), (8, 3))?.unwrap();
    /// assert_eq!(grid.straighten(&path)?, [(0, 0), (8, 3)]);
    ///
    /// // A unit that is on its way passes the cells that are left.
    /// let left = &path.states()[3..];
    /// assert_eq!(grid.straighten(left)?, [left[0], (8, 3)]);
    /// assert_eq!(grid.straighten(&left[..0])?, []);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn straighten(&self, path: impl AsRef<[Point]>) -> Result<Vec<Point>, Error> {
        let cells = path.as_ref();
        if cells.is_empty() {
            return Ok(Vec::new());
        }
        self.check_steps(cells)?;
        let (mut corners, mut spare) = (Vec::new(), Vec::new());
        for (index, &at) in cells.iter().enumerate() {
            let is_within_a_leg = index > 0
                && cells.get(index + 1).is_some_and(|&next| {
                    let three = [cells[index - 1], at, next];
                    is_straight(three) && three.iter().all(|&cell| self.cost(cell) == self.cost(at))
                });
            if !is_within_a_leg {
                try_push(&mut corners, Corner { at, is_taut: false })?;
            }
        }
        for round in 0.. {
            let has_changed = self.pull(&mut corners, &mut spare, round < ROUNDS_OF_TUGGING)?;
            core::mem::swap(&mut corners, &mut spare);
            if !has_changed {
                break;
            }
        }
        turns_of(&corners)
    }

    /// Writes the chain to `pulled`, after one round. No two corners in a row change, so legs grow
    /// by doubling and a round takes time in proportion to the chain's length.
    fn pull(
        &self,
        corners: &mut [Corner],
        pulled: &mut Vec<Corner>,
        may_tug: bool,
    ) -> Result<bool, Error> {
        pulled.clear();
        let (mut has_changed, mut must_rest) = (false, true);
        for index in 0..corners.len() {
            let corner = corners[index];
            let (Some(before), Some(after), false, false) =
                (pulled.last_mut(), corners.get_mut(index + 1), must_rest, corner.is_taut)
            else {
                must_rest = false;
                try_push(pulled, corner)?;
                continue;
            };
            let Some(better) = self.better_way([before.at, corner.at, after.at], may_tug) else {
                try_push(pulled, Corner { is_taut: true, ..corner })?;
                continue;
            };
            (before.is_taut, after.is_taut, has_changed, must_rest) = (false, false, true, true);
            for at in better.into_iter().flatten() {
                try_push(pulled, Corner { at, is_taut: false })?;
            }
        }
        Ok(has_changed)
    }

    /// The corners, none or one or two, of a better way from `from` to `to` than by `corner`.
    fn better_way(
        &self,
        [from, corner, to]: [Point; 3],
        may_tug: bool,
    ) -> Option<[Option<Point>; 2]> {
        let mut cheapest = self.entry_cost(corner);
        if self.seams().is_some() {
            for end in [from, to] {
                self.is_clear(corner, end, |cell| {
                    cheapest = cheapest.min(self.entry_cost(cell));
                    true
                });
            }
        }
        let is_clear = |a, b| self.is_clear(a, b, |cell| self.entry_cost(cell) <= cheapest);
        if is_clear(from, to) {
            return Some([None, None]);
        }
        let old_length = length(from, corner) + length(corner, to);
        let longest = [from, to].map(|end| end.0.abs_diff(corner.0).max(end.1.abs_diff(corner.1)));
        let mut reach = if may_tug { longest[0].max(longest[1]) } else { 0 };
        while reach > 1 {
            reach = reach.div_ceil(2);
            let back = along(corner, from, reach, longest[0]);
            let ahead = along(corner, to, reach, longest[1]);
            let beside = Headings::ALL.map(|heading| heading.advance(corner, reach));
            let beside = beside.filter(|&cell| self.is_open(cell));
            let ways = [(back, back), (ahead, ahead), (back, ahead)];
            for (first, second) in ways.into_iter().chain(beside.map(|cell| (cell, cell))) {
                let new_length = length(from, first) + length(first, second) + length(second, to);
                if new_length + LEAST_GAIN <= old_length
                    && is_clear(first, second)
                    && is_clear(first, from)
                    && is_clear(second, to)
                {
                    return Some([Some(first), (second != first).then_some(second)]);
                }
            }
        }
        None
    }

    /// Checks that the cells are open, and that a legal step leads from each to the next.
    pub(super) fn check_steps(&self, cells: &[Point]) -> Result<(), Error> {
        cells.iter().try_for_each(|&cell| self.check(cell))?;
        let is_illegal = |step: &[Point]| !self.edges_from(step[0]).any(|(to, _)| to == step[1]);
        let starts_in_a_wall = cells.first().is_some_and(|&start| !self.is_open(start));
        match if starts_in_a_wall { Some(0) } else { cells.windows(2).position(is_illegal) } {
            Some(step) => Err(Error::IllegalStep { step }),
            None => Ok(()),
        }
    }

    /// What legal steps through these cells cost now.
    pub(super) fn cost_of_steps(&self, cells: &[Point]) -> Option<Length> {
        cells.windows(2).try_fold(Length::ZERO, |sum, step| {
            sum.checked_plus(&Heading::towards(step[0], step[1]).length(self.entry_cost(step[1])))
        })
    }
}

/// The chain without its repeats and the corners at which it goes straight on.
fn turns_of(corners: &[Corner]) -> Result<Vec<Point>, Error> {
    let mut turns = Vec::new();
    for &Corner { at, .. } in corners {
        match &mut turns[..] {
            [.., last] if *last == at => {}
            [.., before, last] if is_straight([*before, *last, at]) => *last = at,
            _ => try_push(&mut turns, at)?,
        }
    }
    Ok(turns)
}

fn offset(from: Point, to: Point) -> (i64, i64) {
    (i64::from(to.0) - i64::from(from.0), i64::from(to.1) - i64::from(from.1))
}

fn is_straight([from, by, to]: [Point; 3]) -> bool {
    let (first, second) = (offset(from, by), offset(by, to));
    first.0 * second.1 == first.1 * second.0
        && Heading::towards(from, by) == Heading::towards(by, to)
}

/// The distance in 65,536ths of a cell, rounded down.
fn length(from: Point, to: Point) -> u64 {
    let (wide, high) = offset(from, to);
    (u128::from((wide * wide + high * high).unsigned_abs()) << 32).isqrt() as u64
}

/// The cell `steps` along the leg from `from` to `to`, which takes `all_steps`; at most its end.
fn along(from: Point, to: Point, steps: u32, all_steps: u32) -> Point {
    let (steps, all_steps) = (i64::from(steps.min(all_steps)), i64::from(all_steps.max(1)));
    let (wide, high) = offset(from, to);
    let part = |whole: i64| (whole * steps + all_steps / 2).div_euclid(all_steps) as i32;
    (from.0.wrapping_add_signed(part(wide)), from.1.wrapping_add_signed(part(high)))
}
