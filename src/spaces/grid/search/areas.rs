//! The queries that cover an area, and have no goal.

use alloc::vec::Vec;

use super::GridSearch;
use super::steps::{EachStep, store_for};
use super::trip::Stage;
use crate::engine::best_first::{Driver, Forward, Guide};
use crate::engine::memory::try_push;
use crate::error::Error;
use crate::spaces::grid::{DistanceField, Grid, Length, Point};

/// Dijkstra's order, for the cells within a limit.
struct Within(Length);

impl Guide<Point, Length> for Within {
    #[inline]
    fn priority(&mut self, _: &Point, &cost: &Length) -> Result<Option<Length>, Error> {
        Ok((cost <= self.0).then_some(cost))
    }
}

impl GridSearch {
    /// The cells that can be reached from `start` at a length of at most `limit`, each with that
    /// length, the nearest first. A blocked start reaches none.
    ///
    /// Afterwards [`partial_path`](Self::partial_path) gives the path to any of them.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`], [`Error::OutOfMemory`] and [`Error::BudgetExhausted`], after which it
    /// cannot be resumed.
    ///
    /// ```
    /// use bestfirst::spaces::{Grid, GridSearch, Length};
    ///
    /// let (grid, mut search) = (Grid::from_fn(9, 9, |_| true)?, GridSearch::new());
    /// let range = search.reachable(&grid, (4, 4), Length::new(2, 0))?;
    /// assert_eq!((range.len(), range[0]), (13, ((4, 4), Length::ZERO)));
    /// assert_eq!(search.partial_path(&grid, (6, 4)).unwrap().states(), [(4, 4), (5, 4), (6, 4)]);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn reachable(
        &mut self,
        grid: &Grid,
        start: Point,
        limit: Length,
    ) -> Result<Vec<(Point, Length)>, Error> {
        self.begin(grid, start);
        grid.check(start)?;
        let (side, store, guide) = (&mut self.side, &store_for(grid), Within(limit));
        let mut driver =
            Driver { side, store, guide, expander: EachStep(|cell| grid.edges_from(cell)) };
        driver.start(grid.is_open(start).then_some((start, Length::ZERO)))?;
        (self.trip.stage, self.trip.has_tree) = (Stage::Ended, true);
        let mut cells = Vec::new();
        driver.run_until(&mut self.query.meter, |_, node| {
            try_push(&mut cells, (node.state, node.cost)).map(|()| false)
        })?;
        Ok(cells)
    }

    /// The way from every cell to the nearest of `sources`. Blocked sources are left out.
    /// See [`DistanceField`] for an example.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`], [`Error::CostOverflow`], [`Error::OutOfMemory`] and
    /// [`Error::BudgetExhausted`], after which it cannot be resumed.
    pub fn distance_field(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = Point>,
    ) -> Result<DistanceField, Error> {
        self.distance_field_with_costs(grid, sources.into_iter().map(|cell| (cell, Length::ZERO)))
    }

    /// A [`distance_field`](Self::distance_field) in which each source has a starting cost, which is
    /// part of every length to it. The way may lead through one source to a better one.
    ///
    /// # Errors
    ///
    /// Those of [`distance_field`](Self::distance_field).
    ///
    /// ```
    /// use bestfirst::spaces::{Grid, GridSearch, Length};
    ///
    /// let hall = Grid::from_fn(10, 1, |_| true)?;
    /// let exits = [((0, 0), Length::ZERO), ((9, 0), Length::new(20, 0))]; // one has a queue
    /// let field = GridSearch::new().distance_field_with_costs(&hall, exits)?;
    /// assert_eq!(field.next_step((8, 0))?, Some((7, 0)));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn distance_field_with_costs(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = (Point, Length)>,
    ) -> Result<DistanceField, Error> {
        self.begin(grid, Point::default());
        let (side, store) = (&mut self.side, &store_for(grid));
        let expander = EachStep(|cell| grid.edges_into(cell));
        let mut driver = Driver { side, store, guide: Forward, expander };
        let mut on_map = Ok(());
        driver.start(sources.into_iter().filter(|&(source, _)| {
            on_map = on_map.and(grid.check(source));
            grid.is_open(source)
        }))?;
        on_map?;
        driver.run_to_goal(&mut self.query.meter, |_| false)?;
        DistanceField::new(grid, self.side.tree())
    }
}
