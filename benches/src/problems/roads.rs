//! Explicit graphs, as a user would write them: compressed rows.

use std::rc::Rc;

use fastrand::Rng;
use petgraph::csr::Csr;

use crate::sides::costs::Comparable;
use crate::sides::{Numbered, Problem, Weighted};

pub type Arc<C> = (u32, u32, C);

pub struct Network<C> {
    starts: Vec<u32>,
    edges: Vec<(u32, C)>,
}

impl<C: Comparable> Network<C> {
    pub fn new(nodes: u32, mut arcs: Vec<Arc<C>>) -> Self {
        arcs.sort_by_key(|arc| arc.0);
        let starts = (0..=nodes).map(|node| arcs.partition_point(|arc| arc.0 < node) as u32);
        Self { starts: starts.collect(), edges: arcs.iter().map(|arc| (arc.1, arc.2)).collect() }
    }

    pub fn nodes(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    #[inline]
    pub fn row(&self, node: u32) -> &[(u32, C)] {
        let node = node as usize;
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    pub fn arcs(&self) -> impl Iterator<Item = Arc<C>> {
        (0..self.nodes())
            .flat_map(|from| self.row(from).iter().map(move |&(to, cost)| (from, to, cost)))
    }

    pub fn with_costs<D: Comparable>(&self, mut cost: impl FnMut(Arc<C>) -> D) -> Network<D> {
        Network::new(self.nodes(), self.arcs().map(|arc| (arc.0, arc.1, cost(arc))).collect())
    }

    /// The fastest of petgraph's forms. It takes no parallel edges, so the cheapest stands for all.
    pub fn for_petgraph<W: Clone>(&self, weight: impl Fn(C) -> W) -> Csr<(), W> {
        let mut arcs: Vec<Arc<C>> = self.arcs().collect();
        arcs.sort();
        arcs.dedup_by_key(|arc| (arc.0, arc.1));
        let arcs: Vec<Arc<W>> = arcs.into_iter().map(|arc| (arc.0, arc.1, weight(arc.2))).collect();
        let mut graph = Csr::from_sorted_edges(&arcs).unwrap();
        while graph.node_count() < self.nodes() as usize {
            graph.add_node(());
        }
        graph
    }

    pub fn drives(self, ends: impl IntoIterator<Item = (u32, u32)>) -> Vec<Drive<C>> {
        let network = Rc::new(self);
        ends.into_iter().map(|(from, to)| Drive { network: network.clone(), from, to }).collect()
    }

    pub fn random_drives(self, count: usize) -> Vec<Drive<C>> {
        let ends = random_ends(self.nodes(), count);
        self.drives(ends)
    }
}

pub fn random_ends(nodes: u32, count: usize) -> Vec<(u32, u32)> {
    let mut rng = Rng::with_seed(4);
    (0..count).map(|_| (rng.u32(..nodes), rng.u32(..nodes))).collect()
}

/// A square of junctions with two-way roads: a quarter of the streets are missing, and every
/// sixteenth is a whole and fast one.
pub fn road_like(side: u32) -> Network<u32> {
    let (mut rng, mut arcs) = (Rng::with_seed(side.into()), Vec::new());
    for from in 0..side * side {
        let (x, y) = (from % side, from / side);
        for (to, along, street) in [(from + 1, x, y), (from + side, y, x)] {
            let is_main = street % 16 == 0;
            if along + 1 < side && (is_main || rng.u8(..4) > 0) {
                let time = if is_main { rng.u32(50..800) } else { rng.u32(200..3_000) };
                arcs.extend([(from, to, time), (to, from, time)]);
            }
        }
    }
    Network::new(side * side, arcs)
}

pub struct Drive<C> {
    pub network: Rc<Network<C>>,
    pub from: u32,
    pub to: u32,
}

impl<C> Problem for Drive<C> {
    type State = u32;

    fn start(&self) -> u32 {
        self.from
    }

    #[inline]
    fn is_goal(&self, &node: &u32) -> bool {
        node == self.to
    }
}

impl<C: Comparable> Weighted for Drive<C> {
    type Cost = C;

    #[inline]
    fn edges(&self, from: u32) -> impl Iterator<Item = (u32, C)> {
        self.network.row(from).iter().copied()
    }
}

impl<C: Comparable> Numbered for Drive<C> {
    fn numbering(&self) -> (usize, impl Fn(&u32) -> usize + Copy) {
        (self.network.nodes() as usize, |&node: &u32| node as usize)
    }
}
