use super::field::DistanceField;
use super::jump::{Jumps, cells_between};
use super::{Grid, Length, Point, row_major};
use crate::budget::{Budget, Stats};
use crate::cost::Cost;
use crate::engine::best_first::Expansion;
use crate::engine::guide::{Forward, Guide, Heuristic};
use crate::engine::store::{Dense, DenseIndex};
use crate::error::Error;
use crate::path::Path;
use crate::search::{Query, Search};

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

type Expanding<'a, G> = Expansion<'a, Point, Length, (), Dense<RowMajor>, G>;

/// The memory for queries on a [`Grid`]. Keep one for each thread; it serves any map.
///
/// Every method gives a shortest path that lists each cell, or `Ok(None)` if there is none.
/// To resume a query, use a [`Search`] with [`Grid::neighbors`].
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
    search: Search<Point, Length, (), Dense<RowMajor>>,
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
        Self { search: Search::dense(0, RowMajor { width: 0 }) }
    }

    /// Sets the limits for each later query.
    pub fn set_budget(&mut self, budget: Budget) {
        self.search.set_budget(budget);
    }

    /// What the last query did.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }

    /// The cells that the last query settled, each with the length of its route there. Jump point
    /// search settles only jump points.
    pub fn settled(&self) -> impl Iterator<Item = (&Point, Length)> {
        self.search.settled()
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
        let path = self.search.partial_path(grid.heuristic(goal))?;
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
            self.search.begin();
            return Err(Error::CellsHaveCosts);
        }
        let jumps = self.run(grid, start, goal, Heuristic(grid.heuristic(goal)), |at| {
            let tree = at.tree();
            let parent = tree.node(at.id()).parent().map(|id| tree.node(id).state);
            let here = *at.state();
            let found = |point: Point, length: Length| at.relax(point, &length, ()).map(drop);
            Jumps { grid, goal, found }.from(here, parent)
        })?;
        Ok(jumps.map(|jumps| with_every_cell(grid, &jumps)))
    }

    /// By A*, with [`Grid::heuristic`].
    pub fn astar(
        &mut self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        self.run(grid, start, goal, Heuristic(grid.heuristic(goal)), |at| {
            relax_each(grid.edges_from(*at.state()), at)
        })
    }

    /// By Dijkstra's algorithm, with no heuristic.
    pub fn dijkstra(
        &mut self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        self.run(grid, start, goal, Forward, |at| relax_each(grid.edges_from(*at.state()), at))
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
        let reached = self.search.run_to_limit(
            open.map(|source| (source, Length::identity())),
            |at, _| relax_each(grid.edges_into(*at.state()), at),
            None,
        );
        let field = reached.and_then(|reached| DistanceField::new(grid, &reached.tree));
        // Its routes run towards the sources, so they are no answer to `settled` or `partial_path`.
        self.search.query = Query::Void;
        field
    }

    fn begin_on(&mut self, grid: &Grid) {
        self.search.begin();
        self.search.reached.store = Dense::new(grid.cells(), RowMajor { width: grid.width });
    }

    fn run<G: Guide<Point, Length> + Copy>(
        &mut self,
        grid: &Grid,
        start: Point,
        goal: Point,
        guide: G,
        mut expand: impl FnMut(&mut Expanding<'_, G>) -> Result<(), Error>,
    ) -> Result<Option<Path<Point, Length>>, Error> {
        self.begin_on(grid);
        grid.check(start).and(grid.check(goal))?;
        if !grid.is_open(start) || !grid.is_open(goal) {
            return Ok(None);
        }
        self.search.begin_best_first([(start, Length::identity())], guide)?;
        self.search.run_to_goal(Query::AStar, guide, |at, _| expand(at), |&point| point == goal)
    }
}

fn with_every_cell(grid: &Grid, jumps: &Path<Point, Length>) -> Path<Point, Length> {
    Path::unlabeled(cells_between(grid.moves, jumps.states()), jumps.cost())
}

#[inline(always)]
fn relax_each(
    mut edges: impl Iterator<Item = (Point, Length)>,
    at: &mut Expanding<'_, impl Guide<Point, Length>>,
) -> Result<(), Error> {
    edges.try_for_each(|(point, length)| at.relax(point, &length, ()).map(drop))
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
