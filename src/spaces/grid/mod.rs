mod bitmap;
mod field;
mod jump;
mod length;
mod moves;
mod search;

pub use field::DistanceField;
pub use length::Length;
pub use moves::Moves;
pub use search::GridSearch;

use alloc::vec::Vec;
use core::fmt;

use self::bitmap::Bitmap;
use self::moves::Heading;
use crate::edges::{Edges, Steps};
use crate::engine::memory::{try_filled, try_push};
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
/// otherwise. Cells can be changed between queries, each in constant time. A map takes half a byte
/// for each cell, and four more if cells have costs. It may have up to 2³¹ − 2 cells.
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
    /// The map once for each heading, so that a scan always runs towards higher bits.
    east: Bitmap,
    west: Bitmap,
    south: Bitmap,
    north: Bitmap,
    /// Empty until a cell gets a cost.
    costs: Vec<u32>,
    /// How many cells cost more than 1.
    dear_cells: usize,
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
        let mut grid = Self {
            width,
            height,
            moves: Moves::default(),
            east: Bitmap::blocked(height, width)?,
            west: Bitmap::blocked(height, width)?,
            south: Bitmap::blocked(width, height)?,
            north: Bitmap::blocked(width, height)?,
            costs: Vec::new(),
            dear_cells: 0,
        };
        for y in 0..height {
            for x in (0..width).filter(|&x| is_open((x, y))) {
                grid.set_open((x, y), true)?;
            }
        }
        Ok(grid)
    }

    /// A map from rows of text, such as `text.lines()`, with one character for each cell.
    ///
    /// # Errors
    ///
    /// [`Error::RaggedRow`] if the rows differ in length.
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
        self.moves = moves;
    }

    /// Whether the cell is on the map and open.
    #[must_use]
    pub fn is_open(&self, point: Point) -> bool {
        self.check(point).is_ok() && self.block(point) & 0b000_010_000 != 0
    }

    /// Opens or blocks a cell.
    pub fn set_open(&mut self, (x, y): Point, open: bool) -> Result<(), Error> {
        self.check((x, y))?;
        self.east.set(y, x, open);
        self.west.set(y, self.width - 1 - x, open);
        self.south.set(x, y, open);
        self.north.set(x, self.height - 1 - y, open);
        Ok(())
    }

    /// The cost of entering the cell, or `None` if it is off the map.
    #[must_use]
    pub fn cost(&self, point: Point) -> Option<u32> {
        self.check(point).ok().map(|()| self.entry_cost(point))
    }

    /// Sets the cost of entering a cell; a diagonal step pays √2 times as much.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroCellCost`] and [`Error::OffMap`].
    pub fn set_cost(&mut self, point: Point, cost: u32) -> Result<(), Error> {
        self.check(point)?;
        if cost == 0 {
            return Err(Error::ZeroCellCost);
        }
        if self.costs.is_empty() {
            self.costs = try_filled(1, self.cells())?;
        }
        let at = row_major(self.width, point);
        let former = core::mem::replace(&mut self.costs[at], cost);
        self.dear_cells = self.dear_cells + usize::from(cost > 1) - usize::from(former > 1);
        Ok(())
    }

    /// The map as a closure for any weighted search of this crate. A blocked cell has no edges.
    ///
    /// ```
    /// let grid = bestfirst::spaces::Grid::from_fn(4, 2, |_| true)?;
    /// let goal = (3, 1);
    /// let ties = bestfirst::all_shortest_paths((0, 0), grid.neighbors(), |&cell| cell == goal)?;
    /// assert_eq!(ties.unwrap().count()?, 3);
    ///
    /// let guided = bestfirst::astar((0, 0), grid.neighbors(), grid.heuristic(goal), |&cell| cell == goal)?;
    /// let fewest = bestfirst::bfs((0, 0), grid.steps(), |&cell| cell == goal)?;
    /// assert_eq!(guided.unwrap().states().len(), fewest.unwrap().states().len());
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn neighbors(&self) -> impl Fn(&Point, &mut Edges<'_, Point, Length>) + Copy {
        move |&from, out| match self.check(from) {
            Ok(()) => out.extend(self.edges_from(from)),
            Err(error) => out.refuse(error),
        }
    }

    /// The map as a closure for the breadth-first searches, which ignore lengths and costs. Every
    /// step can be undone, so it serves both directions.
    pub fn steps(&self) -> impl Fn(&Point, &mut Steps<'_, Point>) + Copy {
        move |&from, out| match self.check(from) {
            Ok(()) => out.extend(self.headings(from).map(|heading| heading.from(from, 1))),
            Err(error) => out.refuse(error),
        }
    }

    /// A consistent heuristic: the length to `goal` if nothing were in the way.
    pub fn heuristic(&self, goal: Point) -> impl Fn(&Point) -> Length + Copy + use<> {
        let moves = self.moves;
        move |&from| moves.distance(from, goal)
    }

    /// The map with every step turned round, which matters where cells have costs.
    #[must_use]
    pub fn reversed(&self) -> ReversedGrid<'_> {
        ReversedGrid(self)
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
        self.east.block(y, x)
    }

    #[inline(always)]
    fn entry_cost(&self, point: Point) -> u32 {
        if self.dear_cells == 0 { 1 } else { self.costs[row_major(self.width, point)] }
    }

    /// The legal steps from a cell on the map.
    #[inline(always)]
    fn headings(&self, from: Point) -> impl Iterator<Item = Heading> {
        let block = self.block(from);
        let mut legal = if block & 0b000_010_000 == 0 { 0 } else { self.moves.legal(block) };
        core::iter::from_fn(move || {
            let bit = (legal != 0).then(|| legal.trailing_zeros())?;
            legal &= legal - 1;
            Some(Heading::to_bit(bit))
        })
    }

    #[inline(always)]
    fn edges_from(&self, from: Point) -> impl Iterator<Item = (Point, Length)> {
        self.headings(from).map(move |heading| {
            let to = heading.from(from, 1);
            (to, heading.length(self.entry_cost(to)))
        })
    }

    #[inline(always)]
    fn edges_into(&self, to: Point) -> impl Iterator<Item = (Point, Length)> {
        let cost = self.entry_cost(to);
        self.headings(to).map(move |heading| (heading.from(to, 1), heading.length(cost)))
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

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

/// A [`Grid`] with every step turned round, for searching from the goal.
///
/// ```
/// let grid = bestfirst::spaces::Grid::from_fn(9, 9, |_| true)?;
/// let path = bestfirst::bidirectional_dijkstra((0, 0), grid.neighbors(), grid.reversed().neighbors(), (8, 0))?;
/// assert_eq!(path.unwrap().cost().as_f64(), 8.0);
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ReversedGrid<'a>(&'a Grid);

impl ReversedGrid<'_> {
    /// A closure that writes the cells that lead to a cell, for the breadth-first searches.
    pub fn steps(self) -> impl Fn(&Point, &mut Steps<'_, Point>) + Copy {
        self.0.steps()
    }

    /// A closure that writes the steps *into* a cell, each at the cost that it has going forward.
    pub fn neighbors(self) -> impl Fn(&Point, &mut Edges<'_, Point, Length>) + Copy {
        move |&to, out| match self.0.check(to) {
            Ok(()) => out.extend(self.0.edges_into(to)),
            Err(error) => out.refuse(error),
        }
    }
}
