//! Seeded graphs.

use bestfirst::Cost;
use bestfirst::spaces::{Graph, Preparation};
use fastrand::Rng;

pub type Edges<C> = Vec<(u32, u32, C)>;

/// A square of junctions. Some streets are missing, and some are one-way.
pub fn town<C>(side: u32, rng: &mut Rng, mut cost: impl FnMut(&mut Rng) -> C) -> Edges<C> {
    let mut edges = Vec::new();
    for from in 0..side * side {
        for (to, along) in [(from + 1, from % side), (from + side, from / side)] {
            if along + 1 < side && rng.u8(..6) > 0 {
                for (from, to) in [(from, to), (to, from)] {
                    if rng.u8(..8) > 0 {
                        edges.push((from, to, cost(rng)));
                    }
                }
            }
        }
    }
    edges
}

pub fn town_graph(side: u32) -> Graph<u32> {
    Graph::from_edges(side * side, town(side, &mut Rng::with_seed(1), |rng| rng.u32(..50))).unwrap()
}

/// With loops and parallel edges.
pub fn tangle<C>(nodes: u32, len: u32, rng: &mut Rng, cost: impl Fn(&mut Rng) -> C) -> Edges<C> {
    (0..len).map(|_| (rng.u32(..nodes), rng.u32(..nodes), cost(rng))).collect()
}

pub fn some_nodes(nodes: u32, len: usize, rng: &mut Rng) -> Vec<u32> {
    (0..len).map(|_| rng.u32(..nodes)).collect()
}

pub fn prepare_in_any_order<C: Cost + Send + Sync>(graph: &mut Graph<C>, rng: &mut Rng) {
    let mut order = Vec::from_iter(0..graph.node_count());
    rng.shuffle(&mut order);
    graph.prepare_with(Preparation::new().order(&order)).unwrap();
}
