//! Straight lines between the middles of cells.

use core::cmp::Ordering;

use super::moves::Heading;
use super::{Grid, Point};
use crate::error::Error;

impl Grid {
    /// Whether the straight line between the middles of two cells crosses only open cells.
    ///
    /// It is exact, and the same both ways. A line through a corner follows the map's rule: both
    /// cells beside it must be open, or one with [`Moves::EightCuttingCorners`](super::Moves). So no
    /// line passes between walls that touch. A blocked cell is in sight of none.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    ///
    /// ```
    /// let grid = bestfirst::spaces::Grid::from_rows([".....", "..#..", "....."], |cell| cell == '.')?;
    /// assert!(grid.line_of_sight((0, 0), (4, 0))?);
    /// assert!(!grid.line_of_sight((0, 0), (4, 1))?); // it clips the wall
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn line_of_sight(&self, from: Point, to: Point) -> Result<bool, Error> {
        self.check(from).and(self.check(to))?;
        Ok(self.is_clear(from, to, |_| true))
    }

    /// Whether the cells are in sight of each other, and `admits` holds for each that the line
    /// crosses, its ends too. To touch a corner is not to cross the cell.
    pub(super) fn is_clear(
        &self,
        from: Point,
        to: Point,
        mut admits: impl FnMut(Point) -> bool,
    ) -> bool {
        let Heading { dx, dy } = Heading::towards(from, to);
        let (wide, high) = (i64::from(from.0.abs_diff(to.0)), i64::from(from.1.abs_diff(to.1)));
        // Negative if the line meets the next side of a column before the next side of a row.
        let mut lead = high - wide;
        let mut at = from;
        while self.open.contains(at) && admits(at) {
            if at == to {
                return true;
            }
            let (heading, change) = match lead.cmp(&0) {
                Ordering::Less => (Heading { dx, dy: 0 }, high),
                Ordering::Greater => (Heading { dx: 0, dy }, -wide),
                Ordering::Equal => (Heading { dx, dy }, high - wide),
            };
            if lead == 0 && !heading.is_in(self.moves.with_diagonals().legal(self.block(at))) {
                return false;
            }
            (at, lead) = (heading.advance(at, 1), lead + 2 * change);
        }
        false
    }
}
