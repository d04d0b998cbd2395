//! A customizable contraction hierarchy, after Dibbelt, Strasser and Wagner.
//!
//! Nodes are put in an order, and contracted from the lowest: each leaves shortcuts between its
//! higher neighbors. Every trip then has a best path that only climbs and then only descends, over a
//! few hundred nodes. The [`Shape`] depends on which edges exist, and so outlasts edits. The
//! [`Weights`] depend on the costs and on which edges are open, and an edit drops them.

mod arcs;
mod customize;
mod many_ends;
mod order;
pub(super) mod progress;
mod prune;
mod query;
mod shape;
mod table;
mod unpack;
mod weight;

use alloc::vec::Vec;

pub(super) use shape::Shape;

use self::arcs::Arcs;
use self::customize::customize;
use self::order::Adjacency;
use self::progress::Stage;
use self::query::Labels;
use self::unpack::Unpacker;
use self::weight::{Checked, WeightFor};
use super::Graph;
use crate::budget::Stats;
use crate::cost::Cost;
use crate::error::Error;
use crate::path::Path;

/// No node. It is above every rank.
const NONE: u32 = u32::MAX;

/// Contracts the graph in the order given, or else in one that it finds.
pub(super) fn contract<C>(
    graph: &Graph<C>,
    order: Option<&[u32]>,
    limit: u64,
    stage: Stage,
) -> Result<Shape, Error> {
    stage.advance(0.0)?;
    let graph = Adjacency::of(graph)?;
    match order {
        Some(order) => Shape::new(&graph, order, limit, stage),
        None => {
            let order = order::find(&graph, limit, stage.share(0.9))?;
            Shape::new(&graph, &order, limit, stage.share(0.1))
        }
    }
}

/// The arcs of a hierarchy, with the fastest kind of weight that is safe for them.
#[derive(Clone)]
pub(super) enum Weights<C> {
    Narrow(Arcs<i32>),
    Wide(Arcs<f64>),
    Checked(Arcs<Checked<C>, u32>),
}

impl<C: Cost + Send + Sync> Weights<C> {
    pub(super) fn new(graph: &Graph<C>, shape: &Shape, stage: Stage) -> Result<Self, Error> {
        stage.advance(0.0)?;
        if C::identity().to_machine_number().is_some() {
            if C::ADDS_EXACTLY
                && let Some(arcs) = customize(graph, shape, stage)?
            {
                return Ok(Self::Narrow(arcs));
            }
            if let Some(arcs) = customize(graph, shape, stage)? {
                return Ok(Self::Wide(arcs));
            }
        }
        // Checked weights have no limit to pass.
        customize(graph, shape, stage)?.map(Self::Checked).ok_or(Error::CostOverflow)
    }
}

/// The memory of queries on a hierarchy.
#[derive(Clone, Debug)]
pub(super) struct Memory<C> {
    narrow: Labels<i32>,
    wide: Labels<f64>,
    checked: Labels<Checked<C>>,
    unpacker: Unpacker,
}

impl<C> Memory<C> {
    pub(super) fn new() -> Self {
        Self {
            narrow: [Vec::new(), Vec::new()],
            wide: [Vec::new(), Vec::new()],
            checked: [Vec::new(), Vec::new()],
            unpacker: Unpacker::default(),
        }
    }
}

/// A prepared graph. Its queries take nodes that have been checked.
///
/// Where a cost's overflow is not dearer, `CostOverflow` only means that it cannot tell.
pub(super) struct Hierarchy<'a, C> {
    pub(super) graph: &'a Graph<C>,
    pub(super) shape: &'a Shape,
    pub(super) weights: &'a Weights<C>,
}

/// Runs `$body` with the arcs, and the labels that go with them.
macro_rules! with_arcs {
    ($hierarchy:ident, $memory:ident, |$arcs:ident, $labels:pat_param| $body:expr) => {
        match $hierarchy.weights {
            Weights::Narrow($arcs) => {
                let $labels = &mut $memory.narrow;
                $body
            }
            Weights::Wide($arcs) => {
                let $labels = &mut $memory.wide;
                $body
            }
            Weights::Checked($arcs) => {
                let $labels = &mut $memory.checked;
                $body
            }
        }
    };
}

impl<C: Cost> Hierarchy<'_, C> {
    pub(super) fn cost(
        &self,
        start: u32,
        goal: u32,
        memory: &mut Memory<C>,
        stats: &mut Stats,
    ) -> Result<Option<C>, Error> {
        let ends = [start, goal].map(|node| self.shape.ranks[node as usize]);
        with_arcs!(self, memory, |arcs, labels| {
            let meeting = arcs.meet(self.shape, ends, labels, stats)?;
            WeightFor::<C>::to_checked(&meeting.weight).into_answer()
        })
    }

    /// A best path from any start to any goal, each with a cost of its own.
    pub(super) fn path(
        &self,
        starts: &[(u32, C)],
        goals: &[(u32, C)],
        memory: &mut Memory<C>,
        stats: &mut Stats,
    ) -> Result<Option<Path<u32, C, u32>>, Error> {
        let mut chosen = [0, 0];
        if (starts.len(), goals.len()) != (1, 1) {
            let cost;
            (cost, chosen) = with_arcs!(self, memory, |arcs, _| {
                many_ends::best_pair((self.shape, arcs), [starts, goals], stats)?
            });
            if cost.into_answer()?.is_none() {
                return Ok(None);
            }
        }
        let ((start, first), (goal, last)) = (starts[chosen[0]].clone(), goals[chosen[1]].clone());
        let ends = [start, goal].map(|node| self.shape.ranks[node as usize]);
        with_arcs!(self, memory, |arcs, labels| {
            let meeting = arcs.meet(self.shape, ends, labels, stats)?;
            if WeightFor::<C>::to_checked(&meeting.weight).into_answer()?.is_none() {
                return Ok(None);
            }
            memory.unpacker.unpack((self.shape, arcs), ends, meeting.node, labels)?;
        });
        memory.unpacker.path(self.graph, start, [first, last]).map(Some)
    }

    /// Neither list may be empty.
    pub(super) fn fill_table(
        &self,
        ends: (&[u32], &[u32]),
        cells: &mut [Option<C>],
        stats: &mut Stats,
    ) -> Result<(), Error>
    where
        C: Send + Sync,
    {
        match self.weights {
            Weights::Narrow(arcs) => table::fill((self.shape, arcs), ends, cells, stats),
            Weights::Wide(arcs) => table::fill((self.shape, arcs), ends, cells, stats),
            Weights::Checked(arcs) => table::fill((self.shape, arcs), ends, cells, stats),
        }
    }
}
