//! The part of a graph that has been seen, kept for algorithms that cross it many times.

use alloc::vec::Vec;
use core::ops::Range;

use super::meter::Meter;
use super::store::Locate;
use super::tree::Tree;
use crate::cost::{Cost, check_edge, check_valid};
use crate::edges::{Edges, Outcome, Validity, list_edges, pour_edges};
use crate::engine::memory::try_push;
use crate::engine::{Id, next_id};
use crate::error::Error;

const BATCH: usize = 16;

pub(crate) struct Edge<C, L> {
    pub(crate) to: Id,
    pub(crate) cost: C,
    pub(crate) label: L,
}

/// States by id, the start first. The edges of a state lie side by side, in the closure's order.
pub(crate) struct Explored<S, C, L> {
    states: Tree<S, (), ()>,
    edges: Vec<Edge<C, L>>,
    listed: Vec<(S, C, L)>,
}

impl<S: Eq, C: Cost, L> Explored<S, C, L> {
    pub(crate) fn new(store: &impl Locate<S>, start: S) -> Result<Self, Error> {
        let mut states = Tree::new();
        states.restart(store, start, ())?;
        Ok(Self { states, edges: Vec::new(), listed: Vec::new() })
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub(crate) fn state(&self, id: Id) -> &S {
        &self.states.node(id).state
    }

    #[inline]
    pub(crate) fn edge(&self, at: u32) -> &Edge<C, L> {
        &self.edges[at as usize]
    }

    #[inline]
    pub(crate) fn edges(&self, row: &Range<u32>) -> &[Edge<C, L>] {
        &self.edges[row.start as usize..row.end as usize]
    }

    /// Asks the closure for the edges of a state, refuses negative ones, and returns where they lie.
    pub(crate) fn expand<R: Outcome>(
        &mut self,
        store: &impl Locate<S>,
        neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        (from, cost_so_far): (Id, &C),
    ) -> Result<(Range<u32>, Validity), Error<R::Error>> {
        let state = &self.states.node(from).state;
        let validity = list_edges(neighbors, state, cost_so_far, &mut self.listed)?;
        let row = self.edges.len() as u32..(self.edges.len() + self.listed.len()) as u32;
        self.keep_listed(store, check_edge).map_err(Error::widen)?;
        Ok((row, validity))
    }

    /// Expands every state that can be reached, and returns where the edges of each lie.
    pub(crate) fn expand_all<R: Outcome>(
        &mut self,
        store: &impl Locate<S>,
        meter: &mut Meter,
        neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    ) -> Result<Vec<Range<u32>>, Error<R::Error>> {
        let mut rows = Vec::new();
        while rows.len() < self.len() {
            // Calling the closure for several states in a row lets its cache misses overlap.
            meter.charge(self.len()).map_err(Error::widen)?;
            for (at, node) in self.states.nodes()[rows.len()..].iter().take(BATCH).enumerate() {
                if at > 0 && !meter.charge_if_sure(self.states.len() + self.listed.len()) {
                    break;
                }
                let start = self.edges.len() + self.listed.len();
                pour_edges(neighbors, &node.state, &C::identity(), &mut self.listed)?
                    .require_any_route()?;
                let row = start as u32..(self.edges.len() + self.listed.len()) as u32;
                try_push(&mut rows, row).map_err(Error::widen)?;
            }
            meter.count_edges(self.listed.len());
            self.keep_listed(store, check_valid).map_err(Error::widen)?;
            meter.stats.stored = self.len();
        }
        Ok(rows)
    }

    #[inline]
    fn keep_listed(
        &mut self,
        store: &impl Locate<S>,
        check: impl Fn(&C) -> Result<(), Error>,
    ) -> Result<(), Error> {
        next_id(self.edges.len() + self.listed.len())?;
        for (state, cost, label) in self.listed.drain(..) {
            check(&cost)?;
            let to = match self.states.locate(store, &state)? {
                (_, Some(id)) => id,
                // The tree serves only to number the states, so any parent will do.
                (slot, None) => self.states.add(store, slot, (state, (), ()), 0)?,
            };
            try_push(&mut self.edges, Edge { to, cost, label })?;
        }
        Ok(())
    }

    /// Forgets the newest row of edges.
    pub(crate) fn forget(&mut self, row: &Range<u32>) {
        self.edges.truncate(row.start as usize);
    }

    pub(crate) fn into_parts(self) -> (Tree<S, (), ()>, Vec<Edge<C, L>>) {
        (self.states, self.edges)
    }
}
