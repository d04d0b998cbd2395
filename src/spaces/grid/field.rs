use alloc::vec::Vec;
use core::fmt;

use super::moves::Heading;
use super::{Grid, Length, Point, row_major};
use crate::engine::memory::{try_filled, try_push};
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::path::Path;

const UNREACHED: u8 = 0xff;
const STAY: Heading = Heading { dx: 0, dy: 0 };

/// The way from every cell of a [`Grid`] to the nearest of some sources, for moving crowds.
///
/// Lengths are those of walking *to* a source, which matters where cells have costs. The field is a
/// snapshot: it does not follow later changes to the map. For a cell that is blocked or cut off, the
/// methods give `Ok(None)`.
///
/// ```
/// use bestfirst::spaces::{Grid, Length};
///
/// let hall = Grid::from_fn(10, 1, |_| true)?;
/// let exits = hall.distance_field([(0, 0), (9, 0)])?;
///
/// assert_eq!(exits.cost_from((7, 0))?, Some(Length::new(2, 0)));
/// assert_eq!(exits.next_step((7, 0))?, Some((8, 0)));
/// assert_eq!(exits.path_from((2, 0))?.unwrap().states(), [(2, 0), (1, 0), (0, 0)]);
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone)]
pub struct DistanceField {
    width: u32,
    height: u32,
    lengths: Vec<Length>,
    /// `Heading::bit` of the next step.
    headings: Vec<u8>,
}

impl DistanceField {
    pub(super) fn new(grid: &Grid, tree: &Tree<Point, Length, ()>) -> Result<Self, Error> {
        let mut lengths = try_filled(Length::default(), grid.cells())?;
        let mut headings = try_filled(UNREACHED, grid.cells())?;
        for node in tree.nodes() {
            let at = row_major(grid.width, node.state);
            let towards = |parent| Heading::towards(node.state, tree.node(parent).state);
            lengths[at] = node.cost;
            headings[at] = node.parent().map_or(STAY, towards).bit() as u8;
        }
        Ok(Self { width: grid.width, height: grid.height, lengths, headings })
    }

    /// The length to the nearest source.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    pub fn cost_from(&self, point: Point) -> Result<Option<Length>, Error> {
        Ok(self.heading(point)?.map(|_| self.lengths[row_major(self.width, point)]))
    }

    /// The cell to step to. At the end of the way, that is the cell itself.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    pub fn next_step(&self, point: Point) -> Result<Option<Point>, Error> {
        Ok(self.heading(point)?.map(|heading| heading.advance(point, 1)))
    }

    /// A shortest path to the nearest source.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`] and [`Error::OutOfMemory`].
    pub fn path_from(&self, point: Point) -> Result<Option<Path<Point, Length>>, Error> {
        let onward = |&cell: &Point| self.next_step(cell).ok()?.filter(|&next| next != cell);
        let Some(length) = self.cost_from(point)? else { return Ok(None) };
        let mut cells = Vec::new();
        core::iter::successors(Some(point), onward)
            .try_for_each(|cell| try_push(&mut cells, cell))?;
        Ok(Some(Path::unlabeled(cells, length)))
    }

    fn heading(&self, point: Point) -> Result<Option<Heading>, Error> {
        super::check_on_map(self.width, self.height, point)?;
        let bit = self.headings[row_major(self.width, point)];
        Ok((bit != UNREACHED).then(|| Heading::from_bit(bit.into())))
    }
}

impl fmt::Debug for DistanceField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceField")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
