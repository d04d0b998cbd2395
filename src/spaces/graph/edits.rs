//! Changes to the edges of a graph.
//!
//! An edge never moves: closing it sets a bit that searches test, so rows keep their order.

use super::{Graph, HalfEdge};
use crate::cost::{Cost, check_valid};
use crate::error::Error;

impl<C: Cost> Graph<C> {
    /// Gives an edge a new cost, in constant time. If it differs from the old one, the graph is then
    /// not prepared, until [`prepare`](Self::prepare) repairs it.
    ///
    /// ```
    /// let mut graph = bestfirst::spaces::Graph::from_edges(3, [(0, 1, 2), (1, 2, 2), (0, 2, 5)])?;
    /// graph.set_cost(1, 30)?;
    /// assert_eq!(graph.shortest_path(0, 2)?.unwrap().cost(), 5);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchEdge`] and [`Error::InvalidCost`], which change nothing.
    pub fn set_cost(&mut self, edge: u32, cost: C) -> Result<(), Error> {
        check_valid(&cost)?;
        self.edit(edge, |half| half.cost = cost.clone())
    }

    /// Opens or closes an edge, in constant time. If that changes it, the graph is then not prepared,
    /// until [`prepare`](Self::prepare) repairs it.
    ///
    /// A closed edge is gone from every search and closure. It keeps its id and its cost.
    ///
    /// ```
    /// let mut graph = bestfirst::spaces::Graph::from_edges(2, [(0, 1, 7)])?;
    /// graph.set_open(0, false)?;
    /// assert_eq!(graph.shortest_path(0, 1)?, None);
    /// assert_eq!((graph.is_open(0), graph.edge(0)), (false, Some((0, 1, 7))));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchEdge`].
    pub fn set_open(&mut self, edge: u32, open: bool) -> Result<(), Error> {
        let id = if open { edge } else { edge | HalfEdge::<C>::CLOSED };
        self.edit(edge, |half| half.id = id)
    }

    /// Whether there is an edge with this id, and it is [open](Self::set_open).
    #[must_use]
    pub fn is_open(&self, edge: u32) -> bool {
        self.halves(edge).is_some_and(|[outgoing, _]| outgoing.is_open())
    }

    fn edit(&mut self, edge: u32, change: impl Fn(&mut HalfEdge<C>)) -> Result<(), Error> {
        let missing = Error::NoSuchEdge { edge, edges: self.edge_count() };
        let [outgoing, incoming] = *self.places.get(edge as usize).ok_or(missing)?;
        change(&mut self.incoming.items_mut()[incoming as usize]);
        let half = &mut self.outgoing.items_mut()[outgoing as usize];
        self.negative_edges -= u32::from(half.is_negative());
        let before = half.clone();
        change(half);
        self.negative_edges += u32::from(half.is_negative());
        if half.id != before.id || half.cost != before.cost {
            self.derived.note_edit(edge, self.places.len());
            self.version.advance();
        }
        Ok(())
    }
}
