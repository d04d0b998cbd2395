mod bitmap;
mod closures;
mod field;
mod flood;
mod jump;
mod length;
mod moves;
mod prepare;
mod search;
mod sight;
mod straighten;
mod terrain;

pub use closures::ReversedGrid;
pub use field::DistanceField;
pub use length::Length;
pub use moves::Moves;
pub use search::GridSearch;

use alloc::vec::Vec;
use core::fmt;
use core::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use self::bitmap::Cells;
use self::moves::{CENTRE, Headings};
use self::prepare::Preparation;
use self::terrain::Terrain;
use crate::engine::memory::try_push;
use crate::engine::next_id;
use crate::error::Error;

/// A cell of a [`Grid`]: its column `x` and its row `y`, both from 0.
///
/// ```
/// let top_left: bestfirst::spaces::Point = (0, 0);
/// ```
pub type Point = (u32, u32);

/// A tile map of open and blocked cells.
///
/// Steps go [eight ways](Moves) without cutting corners, and every cell costs 1, until you say
/// otherwise. Cells can be changed between queries, at about the cost of reading their neighbors.
/// A map takes half a byte for each cell, and about five if cells have costs. It may have up to 2³¹ − 2
/// cells. For many queries, [`prepare`](Self::prepare) it.
///
/// Two maps are equal if their moves and cells are, whether or not they are prepared.
///
/// A point off the map is [`Error::OffMap`]. A blocked start or goal has no path.
///
/// ```
/// use bestfirst::spaces::{Grid, Moves};
///
/// let mut grid = Grid::from_rows(["..#..", "..#..", "....."], |cell| cell == '.')?;
/// grid.set_moves(Moves::Four);
/// assert_eq!((grid.width(), grid.height(), grid.moves()), (5, 3, Moves::Four));
/// assert_eq!(grid.shortest_path((0, 0), (4, 0))?.unwrap().cost().as_f64(), 8.0);
///
/// grid.set_open((2, 0), true)?; // a door,
/// grid.set_cost((2, 0), 3)?; // which is slow to open
/// assert_eq!((grid.is_open((2, 0)), grid.cost((2, 0))), (true, Some(3)));
/// assert_eq!(grid.shortest_path((0, 0), (4, 0))?.unwrap().cost().as_f64(), 6.0);
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    moves: Moves,
    open: Cells,
    /// `None` until a cell gets a cost.
    terrain: Option<Terrain>,
    preparation: Option<Preparation>,
    /// A hash of the first map and of each change since, by which a paused query knows its map.
    history: u64,
}

impl Grid {
    /// A map on which `is_open` says which cells can be entered.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if it is too large.
    ///
    /// ```
    /// let pillars = bestfirst::spaces::Grid::from_fn(9, 9, |(x, y)| x % 2 == 0 || y % 2 == 0)?;
    /// assert!(pillars.is_open((0, 1)) && !pillars.is_open((1, 1)));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn from_fn(
        width: u32,
        height: u32,
        mut is_open: impl FnMut(Point) -> bool,
    ) -> Result<Self, Error> {
        next_id((width.max(1) as usize).saturating_mul(height.max(1) as usize))?;
        let mut open = Cells::none(width, height)?;
        for y in 0..height {
            (0..width).filter(|&x| is_open((x, y))).for_each(|x| open.set((x, y), true));
        }
        let history = FixedState::default().hash_one((height, &open.east));
        let moves = Moves::default();
        Ok(Self { width, height, moves, open, terrain: None, preparation: None, history })
    }

    /// A map from rows of text, such as `text.lines()`, with one character for each cell.
    ///
    /// # Errors
    ///
    /// [`Error::RaggedRow`] if the rows differ in length, and [`Error::OutOfMemory`].
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        mut is_open: impl FnMut(char) -> bool,
    ) -> Result<Self, Error> {
        let (mut open, mut width, mut height) = (Vec::new(), None, 0);
        for row in rows {
            let before = open.len();
            row.as_ref().chars().try_for_each(|cell| try_push(&mut open, is_open(cell)))?;
            if *width.get_or_insert(open.len()) != open.len() - before {
                return Err(Error::RaggedRow { y: height });
            }
            height = next_id(height as usize + 1)?;
        }
        let width = width.unwrap_or(0);
        Self::from_fn(next_id(width)?, height, |(x, y)| open[y as usize * width + x as usize])
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The steps that are allowed.
    #[must_use]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Chooses the steps that are allowed.
    pub fn set_moves(&mut self, moves: Moves) {
        if core::mem::replace(&mut self.moves, moves) != moves {
            self.record(moves);
        }
    }

    /// Whether the cell is on the map and open.
    #[inline]
    #[must_use]
    pub fn is_open(&self, point: Point) -> bool {
        self.check(point).is_ok() && self.open.contains(point)
    }

    /// Opens or blocks a cell. It keeps its cost.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    pub fn set_open(&mut self, point: Point, open: bool) -> Result<(), Error> {
        self.check(point)?;
        if self.open.contains(point) == open {
            return Ok(());
        }
        self.open.set(point, open);
        if let Some(terrain) = &mut self.terrain {
            terrain.follow_edit(&self.open, point);
        }
        if let Some(preparation) = &mut self.preparation {
            preparation.follow_opening(row_major(self.width, point), open);
        }
        self.record((point, 0_u32));
        Ok(())
    }

    /// The cost of entering the cell, even a blocked one, or `None` if it is off the map.
    #[must_use]
    pub fn cost(&self, point: Point) -> Option<u32> {
        self.check(point).ok().map(|()| self.entry_cost(point))
    }

    /// Sets the cost of entering a cell; a diagonal step pays √2 times as much.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroCellCost`], [`Error::OffMap`] and, for the first cost, [`Error::OutOfMemory`].
    pub fn set_cost(&mut self, point: Point, cost: u32) -> Result<(), Error> {
        self.check(point)?;
        if cost == 0 {
            return Err(Error::ZeroCellCost);
        }
        let former = self.entry_cost(point);
        if former == cost {
            return Ok(());
        }
        let terrain = match &mut self.terrain {
            Some(terrain) => terrain,
            none => none.insert(Terrain::level(self.width, self.height, &self.open)?),
        };
        terrain.set_cost(&self.open, point, cost);
        if let Some(preparation) = &mut self.preparation {
            preparation.follow_cost(row_major(self.width, point), former, cost);
        }
        self.record((point, cost));
        Ok(())
    }

    fn record(&mut self, change: impl Hash) {
        self.history = FixedState::default().hash_one((self.history, change));
    }

    #[inline]
    fn check(&self, point: Point) -> Result<(), Error> {
        check_on_map(self.width, self.height, point)
    }

    fn cells(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline(always)]
    fn block(&self, (x, y): Point) -> u32 {
        self.open.east.block(y, x)
    }

    #[inline(always)]
    fn entry_cost(&self, point: Point) -> u32 {
        self.terrain.as_ref().map_or(1, |terrain| terrain.cost(point))
    }

    /// Each cell's cost, row by row, unless all are 1.
    fn costs(&self) -> Option<&[u32]> {
        self.terrain.as_ref()?.costs()
    }

    /// The least cost of an open cell.
    fn cheapest(&self) -> u32 {
        self.terrain.as_ref().map_or(1, Terrain::cheapest)
    }

    /// The open cells that touch one of another cost, if there are any.
    #[inline]
    fn seams(&self) -> Option<&Cells> {
        self.terrain.as_ref()?.seams()
    }

    /// The legal steps from a cell on the map.
    #[inline(always)]
    fn headings(&self, from: Point) -> Headings {
        let block = self.block(from);
        Headings(if block & CENTRE == 0 { 0 } else { self.moves.legal(block) })
    }

    #[inline(always)]
    fn edges_from(&self, from: Point) -> impl Iterator<Item = (Point, Length)> {
        self.headings(from).map(move |heading| {
            let to = heading.advance(from, 1);
            (to, heading.length(self.entry_cost(to)))
        })
    }

    #[inline(always)]
    fn edges_into(&self, to: Point) -> impl Iterator<Item = (Point, Length)> {
        let cost = self.entry_cost(to);
        self.headings(to).map(move |heading| (heading.advance(to, 1), heading.length(cost)))
    }
}

#[inline]
fn check_on_map(width: u32, height: u32, (x, y): Point) -> Result<(), Error> {
    if x < width && y < height { Ok(()) } else { Err(Error::OffMap { x, y }) }
}

#[inline(always)]
fn row_major(width: u32, (x, y): Point) -> usize {
    y as usize * width as usize + x as usize
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.height, self.moves, &self.open.east, self.costs())
            == (other.height, other.moves, &other.open.east, other.costs())
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}
