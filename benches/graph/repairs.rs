//! `prepare` after edits, against doing the whole job.

use std::time::Duration;

use bestfirst::spaces::{Graph, Preparation};
use fastrand::Rng;

use crate::preparing::least;
use crate::roads::{Roads, timed};
use crate::sheet::{self, Cell};

/// Edges and their new costs.
pub type Batch = Vec<(u32, u32)>;

pub fn run(all: &[Roads]) {
    let title = "`prepare` after edits to a share of the edges, as a share of the whole job";
    let headings = ["the first repair", "1 in 1,000", "1 in 250", "1 in 130", "1 in 10"];
    sheet::print(("repair-share", title), headings, all, |roads| {
        let (pruned, repaired) = (&roads.prepared().narrow, &roads.repaired());
        let edges = pruned.edge_count() as usize;
        let cases =
            [(pruned, edges), (repaired, 1_000), (repaired, 250), (repaired, 130), (repaired, 10)];
        cases.map(|(graph, share)| {
            let batch = &traffic(graph, edges.div_ceil(share), 1)[0];
            let whole = after(pruned, batch, || Preparation::new().in_full());
            Cell::share(after(graph, batch, Preparation::new), whole)
        })
    });
    let title = "Memory of the whole `Graph`, ready for repairs";
    sheet::print(("repair-memory", title), ["u32"], all, |roads| {
        let (repaired, mut copy) = (roads.repaired(), None);
        let bytes = allocation_counter::measure(|| copy = Some(repaired.clone())).bytes_current;
        [Cell::megabytes(bytes as u64)]
    });
}

fn after(graph: &Graph<u32>, batch: &Batch, choices: fn() -> Preparation<'static>) -> Duration {
    least(|| {
        let mut copy = graph.clone();
        batch.iter().for_each(|&(edge, cost)| copy.set_cost(edge, cost).unwrap());
        timed(|| copy.prepare_with(choices()).unwrap()).1
    })
}

/// So many batches that triple or halve the costs of random edges, and as many that put them back.
pub fn traffic(graph: &Graph<u32>, edits: usize, batches: usize) -> Vec<Batch> {
    let mut rng = Rng::with_seed(6);
    let roads = Vec::from_iter(graph.edges().filter(|edge| edge.from != edge.to));
    let mut edit = || {
        let edge = rng.choice(&roads).unwrap();
        (edge.id, if rng.bool() { edge.cost.saturating_mul(3) } else { edge.cost / 2 })
    };
    let jams: Vec<Batch> = (0..batches).map(|_| (0..edits).map(|_| edit()).collect()).collect();
    let undo =
        |batch: &Batch| batch.iter().map(|&(id, _)| (id, graph.edge(id).unwrap().2)).collect();
    jams.iter().cloned().chain(jams.iter().map(undo)).collect()
}

#[cfg(feature = "cch-rs")]
pub fn apply(graph: &mut Graph<u32>, batch: &Batch) {
    batch.iter().for_each(|&(edge, cost)| graph.set_cost(edge, cost).unwrap());
    graph.prepare().unwrap();
}
