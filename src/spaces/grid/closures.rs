//! A grid as closures, for the searches that take any graph.

use super::length::Length;
use super::map::Grid;
use super::point::Point;
use crate::edges::{Edges, Steps};

impl Grid {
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
        move |&from, out| match self.layout.check(from) {
            Ok(()) => out.extend(self.layout.edges_from(from)),
            Err(error) => out.refuse(error),
        }
    }

    /// The map as a closure for the breadth-first searches, which ignore lengths and costs. Every
    /// step can be undone, so it serves both directions.
    pub fn steps(&self) -> impl Fn(&Point, &mut Steps<'_, Point>) + Copy {
        move |&from, out| match self.layout.check(from) {
            Ok(()) => {
                out.extend(self.layout.headings(from).map(|heading| heading.advance(from, 1)))
            }
            Err(error) => out.refuse(error),
        }
    }

    /// A consistent heuristic: the length to `goal` if nothing were in the way, and every cell
    /// cost 1. So it holds through every edit of a cell.
    pub fn heuristic(&self, goal: Point) -> impl Fn(&Point) -> Length + Copy + use<> {
        let moves = self.layout.moves;
        move |&from| moves.distance(from, goal)
    }

    /// The map with every step turned round, which matters where cells have costs.
    #[must_use]
    pub fn reversed(&self) -> ReversedGrid<'_> {
        ReversedGrid(self)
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
        move |&to, out| match self.0.layout.check(to) {
            Ok(()) => out.extend(self.0.layout.edges_into(to)),
            Err(error) => out.refuse(error),
        }
    }
}
