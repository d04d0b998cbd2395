use core::convert::Infallible;

use super::field::DistanceField;
use super::jump::{Jumps, cells_between};
use super::{Grid, Length, Point, row_major};
use crate::budget::{Budget, Stats};
use crate::cost::Cost;
use crate::engine::best_first::{Expander, Expansion, Forward, Guide, Heuristic};
use crate::engine::meter::Meter;
use crate::engine::store::{Dense, DenseIndex, Locate};
use crate::error::Error;
use crate::path::Path;
use crate::reached::{Reached, Shown};

#[derive(Clone, Copy)]
struct RowMajor {
    width: u32,
}

impl DenseIndex<Point> for RowMajor {
    #[inline(always)]
    fn index(&self, &point: &Point) -> usize {
        row_major(self.width, point)
    }
}

/// Expands a cell by the steps that a function gives for it.
struct EachStep<F>(F);

impl<F: Fn(Point) -> T, T: Iterator<Item = (Point, Length)>> Expander<Point, Length, ()>
    for EachStep<F>
{
    type Error = Infallible;

    #[inline(always)]
    fn expand<I: Locate<Point>, G: Guide<Point, Length>>(
        &mut self,
        at: &mut Expansion<'_, Point, Length, (), I, G>,
    ) -> Result<(), Error> {
        self.0(*at.state()).try_for_each(|(point, length)| at.relax(point, &length, ()).map(drop))
    }
}

/// Expands a jump point by the jump points that follow it.
struct EachJump<'a> {
    grid: &'a Grid,
    goal: Point,
}

impl Expander<Point, Length, ()> for EachJump<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn expand<I: Locate<Point>, G: Guide<Point, Length>>(
        &mut self,
        at: &mut Expansion<'_, Point, Length, (), I, G>,
    ) -> Result<(), Error> {
        let (here, parent) = (*at.state(), at.tree().parent(at.id()).map(|parent| parent.state));
        let found = |point: Point, length: Length| at.relax(point, &length, ()).map(drop);
        Jumps { grid: self.grid, goal: self.goal, found }.from(here, parent)
    }
}

/// The memory for queries on a [`Grid`]. Keep one for each thread; it serves any map.
///
/// Every method gives a shortest path that lists each cell, or `Ok(None)` if there is none.
/// To resume a query, use a [`Search`](crate::Search) with [`Grid::neighbors`].
///
/// ```
/// use bestfirst::spaces::{Grid, GridSearch};
///
/// let grid = Grid::from_fn(100, 100, |(x, y)| x != 50 || y == 99)?;
/// let mut search = GridSearch::new();
///
/// let length = search.dijkstra(&grid, (0, 0), (99, 0))?.unwrap().cost();
/// assert_eq!(search.astar(&grid, (0, 0), (99, 0))?.unwrap().cost(), length);
/// assert!(search.stats().expanded > 1_000);
/// assert_eq!(search.jump_points(&grid, (0, 0), (99, 0))?.unwrap().cost(), length);
/// assert!(search.settled().count() < 10);
/// assert_eq!(search.shortest_path(&grid, (0, 0), (99, 0))?.unwrap().cost(), length);
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridSearch {
    reached: Reached<Point, Length, (), Dense<RowMajor>>,
    meter: Meter,
}

impl Default for GridSearch {
    fn default() -> Self {
        Self::new()
    }
}

impl GridSearch {
    /// Allocates nothing until its first query.
    #[must_use]
    pub fn new() -> Self {
        Self {
            reached: Reached::new(Dense::new(0, RowMajor { width: 0 })),
            meter: Meter::default(),
        }
    }

    /// Sets the limits for each later query.
    pub fn set_budget(&mut self, budget: Budget) {
        self.meter.budget = budget;
    }

    /// What the last query did.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.meter.stats
    }

    /// The cells that the last query settled, each with the length of its route there. Jump point
    /// search settles only jump points.
    pub fn settled(&self) -> impl Iterator<Item = (&Point, Length)> {
        self.reached.settled()
    }

    /// The path to the cell, of those that the last query settled, that is closest to `goal`: where
    /// to head when the budget has run out or the goal is cut off. It may end in a dead end.
    /// `grid` must be the map of that query.
    ///
    /// ```
    /// use bestfirst::spaces::{Grid, GridSearch};
    ///
    /// let (grid, mut search) = (Grid::from_rows(["...#."], |cell| cell == '.')?, GridSearch::new());
    /// assert_eq!(search.astar(&grid, (0, 0), (4, 0))?, None);
    /// assert_eq!(search.partial_path(&grid, (4, 0)).unwrap().end(), &(2, 0));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[must_use]
    pub fn partial_path(&self, grid: &Grid, goal: Point) -> Option<Path<Point, Length>> {
        let path = self.reached.path_to_closest(grid.heuristic(goal))?;
        Some(with_every_cell(grid, &path))
    }

    /// By the fastest exact method: [`jump_points`](Self::jump_points) while every cell costs 1,
    /// and otherwise [`astar`](Self::astar).
    pub fn shortest_path(
        &mut self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        if grid.dear_cells == 0 {
            self.jump_points(grid, start, goal)
        } else {
            self.astar(grid, start, goal)
        }
    }

    /// By jump point search, which scans rows and columns a word at a time.
    ///
    /// # Errors
    ///
    /// [`Error::CellsHaveCosts`] if any cell costs more than 1.
    pub fn jump_points(
        &mut self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        if grid.dear_cells > 0 {
            self.begin_on(grid);
            return Err(Error::CellsHaveCosts);
        }
        let jumps =
            self.run(grid, start, goal, Heuristic(grid.heuristic(goal)), EachJump { grid, goal })?;
        Ok(jumps.map(|jumps| with_every_cell(grid, &jumps)))
    }

    /// By A*, with [`Grid::heuristic`].
    pub fn astar(
        &mut self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        self.run(
            grid,
            start,
            goal,
            Heuristic(grid.heuristic(goal)),
            EachStep(|cell| grid.edges_from(cell)),
        )
    }

    /// By Dijkstra's algorithm, with no heuristic.
    pub fn dijkstra(
        &mut self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        self.run(grid, start, goal, Forward, EachStep(|cell| grid.edges_from(cell)))
    }

    /// The way from every cell to the nearest of `sources`. Blocked sources are left out.
    /// See [`DistanceField`] for an example.
    pub fn distance_field(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = Point>,
    ) -> Result<DistanceField, Error> {
        self.begin_on(grid);
        let sources: alloc::vec::Vec<Point> = sources.into_iter().collect();
        sources.iter().try_for_each(|&source| grid.check(source))?;
        let open = sources.into_iter().filter(|&source| grid.is_open(source));
        let sources = open.map(|source| (source, Length::identity()));
        // Its routes run towards the sources, so they are not shown to `settled` or `partial_path`.
        self.reached.settle_within(
            sources,
            EachStep(|cell| grid.edges_into(cell)),
            None,
            &mut self.meter,
        )?;
        DistanceField::new(grid, self.reached.side().tree())
    }

    fn begin_on(&mut self, grid: &Grid) {
        self.meter.start_query();
        self.reached.set_store(Dense::new(grid.cells(), RowMajor { width: grid.width }));
    }

    fn run(
        &mut self,
        grid: &Grid,
        start: Point,
        goal: Point,
        guide: impl Guide<Point, Length>,
        expander: impl Expander<Point, Length, (), Error = Infallible>,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        self.begin_on(grid);
        grid.check(start).and(grid.check(goal))?;
        if !grid.is_open(start) || !grid.is_open(goal) {
            return Ok(None);
        }
        let mut driver = self.reached.best_first(guide, expander);
        driver.start([(start, Length::identity())])?;
        let found = driver.run_to_goal(&mut self.meter, |&point| point == goal);
        if found.as_ref().err().is_none_or(Error::is_resumable) {
            self.reached.show(Shown::Settled);
        }
        found?.map(|id| self.reached.side().tree().path(id)).transpose()
    }
}

fn with_every_cell(grid: &Grid, jumps: &Path<Point, Length>) -> Path<Point, Length> {
    Path::unlabeled(cells_between(grid.moves, jumps.states()), jumps.cost())
}

impl Grid {
    /// [`GridSearch::shortest_path`] with memory of its own. For many queries, keep a [`GridSearch`].
    pub fn shortest_path(
        &self,
        start: Point,
        goal: Point,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        GridSearch::new().shortest_path(self, start, goal)
    }

    /// [`GridSearch::distance_field`] with memory of its own.
    pub fn distance_field(
        &self,
        sources: impl IntoIterator<Item = Point>,
    ) -> Result<DistanceField, Error> {
        GridSearch::new().distance_field(self, sources)
    }
}
