//! The costs between one end and many: a climb, and then one sweep down the elimination tree.
//!
//! The sweep takes nodes by falling rank, so each comes after its ancestors, and their labels are
//! one short array. It needs only the ancestors of the far ends.

use alloc::vec::Vec;

use super::NONE;
use super::arcs::Arcs;
use super::shape::Shape;
use super::weight::{DOWN, UP, Weight, WeightFor};
use crate::budget::Stats;
use crate::cost::Cost;
use crate::engine::memory::{try_collect, try_filled, try_push};
use crate::error::Error;
use crate::spaces::graph::parallel::{Lock, for_each_stretch};

/// With a far end for one node in so many, to sweep all nodes is quicker than to select some.
const NODES_PER_END: usize = 12;

/// Taking a node costs as much as relaxing this many arcs.
const STEPS_OF_A_NODE: usize = 8;

/// The nodes that a sweep takes.
pub(super) struct Sweep {
    /// Their ranks, rising; `None` for all.
    nodes: Option<Vec<u32>>,
    /// The place among them of each far end.
    places: Vec<u32>,
    /// The direction of the arcs that it follows.
    direction: usize,
    /// How long it takes, in relaxed arcs.
    pub(super) steps: usize,
}

impl Sweep {
    /// `ends` are the ranks of targets (`DOWN`) or of sources (`UP`).
    pub(super) fn to<W: Weight>(
        (shape, arcs): (&Shape, &Arcs<W>),
        ends: &[u32],
        direction: usize,
    ) -> Result<Self, Error> {
        let mut places = try_collect(ends.len(), ends.iter().copied())?;
        if ends.len() >= shape.tree.len() / NODES_PER_END {
            let steps = STEPS_OF_A_NODE * shape.tree.len() + arcs.weights.len() / 2;
            return Ok(Self { nodes: None, places, direction, steps });
        }
        let mut sorted = try_collect(ends.len(), ends.iter().copied().zip(0_u32..))?;
        sorted.sort_unstable_by_key(|&(end, _)| end);
        let (mut nodes, mut steps) = (Vec::new(), 0);
        for (at, &(end, nth)) in sorted.iter().enumerate() {
            places[nth as usize] = nodes.len() as u32;
            // The rest of its ancestors are those of the next end too.
            let next_end = sorted.get(at + 1).map_or(NONE, |next| next.0);
            for node in shape.ancestors(end).take_while(|&node| node < next_end) {
                try_push(&mut nodes, node)?;
                steps += STEPS_OF_A_NODE + arcs.span(node, direction).len();
            }
        }
        Ok(Self { nodes: Some(nodes), places, direction, steps })
    }

    /// Fills a line of `cells` for each of `ends`, which are ranks.
    pub(super) fn fill<C: Cost + Send + Sync, W: WeightFor<C> + Send + Sync>(
        &self,
        (shape, arcs): (&Shape, &Arcs<W>),
        ends: &[u32],
        cells: &mut [Option<C>],
        total: &Lock<Stats>,
    ) -> Result<(), Error> {
        let len = self.nodes.as_ref().map_or(shape.tree.len(), Vec::len);
        for_each_stretch(ends, self.steps / STEPS_OF_A_NODE, cells, total, |ends, cells, stats| {
            let room = || try_filled(W::NO_PATH, shape.height);
            let mut labels = Labels { climbed: room()?, swept: room()? };
            let mut weights = try_filled(W::NO_PATH, len)?;
            for (&end, cells) in ends.iter().zip(cells.chunks_mut(self.places.len())) {
                labels.climbed.fill(W::NO_PATH);
                if self.direction == DOWN {
                    arcs.climb::<UP>(shape, end, &mut labels.climbed, stats);
                    self.descend::<DOWN, W>((shape, arcs), end, &mut labels, &mut weights, stats);
                } else {
                    arcs.climb::<DOWN>(shape, end, &mut labels.climbed, stats);
                    self.descend::<UP, W>((shape, arcs), end, &mut labels, &mut weights, stats);
                }
                for (cell, &place) in cells.iter_mut().zip(&self.places) {
                    *cell = weights[place as usize].to_checked().into_answer()?;
                }
            }
            Ok(())
        })
    }

    fn descend<const DIRECTION: usize, W: Weight>(
        &self,
        (shape, arcs): (&Shape, &Arcs<W>),
        end: u32,
        Labels { climbed, swept }: &mut Labels<W>,
        weights: &mut [W],
        stats: &mut Stats,
    ) {
        let (nodes, mut relaxed) = (self.nodes.as_deref(), 0);
        for (at, weight) in weights.iter_mut().enumerate().rev() {
            let node = nodes.map_or(at as u32, |nodes| nodes[at]);
            let place = shape.tree[node as usize];
            let is_climbed = end.wrapping_sub(place.first) <= node - place.first;
            let mut best =
                if is_climbed { climbed[place.depth as usize].clone() } else { W::NO_PATH };
            let row = arcs.row(node, DIRECTION);
            relaxed += row.len();
            for (depth, arc) in row {
                best.lower_to(swept[depth].extended(1 - DIRECTION, arc));
            }
            swept[place.depth as usize] = best.clone();
            *weight = best;
        }
        stats.expanded += weights.len() as u64;
        stats.generated += relaxed as u64;
    }
}

/// By depth: the weights of the ancestors of the near end, and of those of the current node.
struct Labels<W> {
    climbed: Vec<W>,
    swept: Vec<W>,
}
