//! The arcs of a hierarchy, with the fastest kind of weight that is safe for them.

use super::arcs::Arcs;
use super::customize::{all_arcs, pruned_arcs};
use super::network::Network;
use super::progress::Stage;
use super::repair::Repairer;
use super::shape::Shape;
use super::weight::{Checked, WeightFor};
use crate::cost::Cost;
use crate::error::Error;
use crate::spaces::graph::Graph;

#[derive(Clone)]
pub(in crate::spaces::graph) struct Weights<C> {
    pub(super) arcs: AnyArcs<C>,
    /// From the first repair on. The arcs are pruned just if there is none.
    repairer: Option<Repairer>,
}

#[derive(Clone)]
pub(super) enum AnyArcs<C> {
    Narrow(Arcs<i32>),
    Wide(Arcs<f64>),
    Checked(Arcs<Checked<C>, u32>),
}

/// The kinds of [`AnyArcs`], the fastest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Kind {
    Narrow,
    Wide,
    Checked,
}

impl<C: Cost + Send + Sync> Weights<C> {
    /// Weighs every link, and prunes the arcs.
    pub(in crate::spaces::graph) fn new(
        graph: &Graph<C>,
        shape: &Shape,
        stage: Stage,
    ) -> Result<Self, Error> {
        Job { network: Network(graph), shape, stage, prunes: true }.weigh(Kind::Narrow)
    }

    pub(in crate::spaces::graph) fn is_pruned(&self) -> bool {
        self.repairer.is_none()
    }

    /// The weights after these edges have been edited.
    pub(in crate::spaces::graph) fn repaired(
        mut self,
        (graph, shape): (&Graph<C>, &Shape),
        edits: &[u32],
        stage: Stage,
    ) -> Result<Self, Error> {
        let network = Network(graph);
        if let Some(repairer) = &mut self.repairer {
            let is_safe = match &mut self.arcs {
                AnyArcs::Narrow(arcs) => repairer.repair((&network, shape, arcs), edits, stage),
                AnyArcs::Wide(arcs) => repairer.repair((&network, shape, arcs), edits, stage),
                AnyArcs::Checked(arcs) => repairer.repair((&network, shape, arcs), edits, stage),
            };
            if is_safe? {
                return Ok(self);
            }
        }
        let kind = match (&self.arcs, self.is_pruned()) {
            (AnyArcs::Narrow(_), true) => Kind::Narrow,
            (AnyArcs::Narrow(_), false) | (AnyArcs::Wide(_), true) => Kind::Wide,
            _ => Kind::Checked,
        };
        drop(self);
        Job { network, shape, stage, prunes: false }.weigh(kind)
    }
}

/// The weighing of every link.
struct Job<'a, 'p, C> {
    network: Network<'a, C>,
    shape: &'a Shape,
    stage: Stage<'a, 'p>,
    prunes: bool,
}

impl<C: Cost + Send + Sync> Job<'_, '_, C> {
    /// Takes the first kind of weight that is safe, from `first` on.
    fn weigh(&self, first: Kind) -> Result<Weights<C>, Error> {
        if C::identity().to_machine_number().is_some() {
            if first == Kind::Narrow
                && C::ADDS_EXACTLY
                && let Some(weights) = self.weigh_as(AnyArcs::Narrow)?
            {
                return Ok(weights);
            }
            if first <= Kind::Wide
                && let Some(weights) = self.weigh_as(AnyArcs::Wide)?
            {
                return Ok(weights);
            }
        }
        // Checked weights have no limit to pass.
        self.weigh_as(AnyArcs::Checked)?.ok_or(Error::CostOverflow)
    }

    fn weigh_as<W: WeightFor<C> + Send + Sync>(
        &self,
        wrap: fn(Arcs<W>) -> AnyArcs<C>,
    ) -> Result<Option<Weights<C>>, Error> {
        let Self { network, shape, stage, .. } = self;
        if self.prunes {
            let arcs = pruned_arcs(network, shape, *stage)?;
            return Ok(arcs.map(|arcs| Weights { arcs: wrap(arcs), repairer: None }));
        }
        let Some(arcs) = all_arcs(network, shape, stage.share(0.7))? else { return Ok(None) };
        let Some(repairer) = Repairer::new(shape, &arcs)? else { return Ok(None) };
        stage.advance(0.25)?;
        Ok(Some(Weights { arcs: wrap(arcs), repairer: Some(repairer) }))
    }
}
