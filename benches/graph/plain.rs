//! Searches on a graph that is not prepared.

use std::sync::Mutex;

use bestfirst::spaces::{Graph, GraphSearch};
use pathfinding::prelude::dijkstra_bidirectional;
use rayon::prelude::*;

use bestfirst_benches::data::sample;
use bestfirst_benches::problems::roads::{Drive, Network};
use bestfirst_benches::race::{
    BY_HAND, Contender, Judge, PATHFINDING, PETGRAPH, REUSED, Race, Side, Table, digest, hold,
};
use bestfirst_benches::sides::{Weighted, by_hand, our_answer, their_answer};

use crate::roads::Roads;

const TWO_THREADS: Side = Side("two threads");

const TO_ALL: Table = Table {
    has_mean: true,
    ..Table::new(
        "graph-all",
        "`Graph`, one source to all",
        &[(REUSED, PETGRAPH), (REUSED, BY_HAND)],
    )
};

const TO_ONE: Table = Table {
    has_mean: true,
    ..Table::new(
        "graph-one",
        "`Graph`, point to point",
        &[(REUSED, PATHFINDING), (TWO_THREADS, REUSED)],
    )
};

const DRIVES: usize = 50;
const SOURCES: usize = 5;

pub fn run(judge: &mut dyn Judge, all: &[Roads]) {
    let drives = |roads: &Roads| roads.network().drives(sample(&roads.queries(), DRIVES));
    for roads in all {
        let name = &roads.name;
        hold(
            judge,
            (TO_ALL, name),
            || drives(roads),
            |drives| to_all(&drives[..SOURCES.min(drives.len())]),
        );
    }
    for roads in all {
        hold(judge, (TO_ONE, &roads.name), || drives(roads), |drives| to_one(drives));
    }
}

fn graph_of(network: &Network<u32>) -> Graph<u32> {
    Graph::from_edges(network.nodes(), network.arcs()).unwrap()
}

fn to_all(drives: &[Drive<u32>]) -> Race<'_> {
    let network = &*drives[0].network;
    let (graph, mut search) = (graph_of(network), GraphSearch::new());
    let theirs = network.for_petgraph(|cost| cost);
    let mut arrays = by_hand::Weighted::new(network.nodes() as usize);
    Race::new(drives.len())
        .enter(REUSED, drives, move |p| {
            let reached = search.dijkstra_all(&graph, [(p.from, 0)], None).unwrap();
            Some(reached.iter().map(|(_, cost)| u64::from(cost)).sum())
        })
        .enter(PETGRAPH, drives, move |p| {
            let costs = petgraph::algo::dijkstra(&theirs, p.from, None, |edge| *edge.weight());
            Some(costs.into_values().map(u64::from).sum())
        })
        .enter(BY_HAND, drives, move |p| {
            arrays.search(
                p.from,
                |&node| node as usize,
                |node| p.edges(node),
                |_, cost| cost,
                |_| false,
            );
            Some(
                arrays
                    .costs
                    .iter()
                    .map(|&cost| if cost < u32::MAX { u64::from(cost) } else { 0 })
                    .sum(),
            )
        })
}

/// `Graph` searches from both ends, so the peer does too.
fn to_one(drives: &[Drive<u32>]) -> Race<'_> {
    let (graph, mut search) = (graph_of(&drives[0].network), GraphSearch::new());
    let run = on_two_threads(graph.clone(), drives.iter().map(|p| (p.from, p.to)).collect());
    let network = &drives[0].network;
    let turned = network.arcs().map(|(from, to, cost)| (to, from, cost));
    let turned = Network::new(network.nodes(), turned.collect());
    let mut race = Race::new(drives.len())
        .enter(REUSED, drives, move |p| our_answer(search.shortest_path(&graph, p.from, p.to)))
        .enter(PATHFINDING, drives, move |p| {
            let onward = |&node: &u32| p.network.row(node).iter().copied();
            let back = |&node: &u32| turned.row(node).iter().copied();
            their_answer::<u32, _>(dijkstra_bidirectional(&p.from, &p.to, onward, back))
        });
    race.contenders.push(Contender { side: TWO_THREADS, run: Box::new(run) });
    race
}

fn on_two_threads(graph: Graph<u32>, queries: Vec<(u32, u32)>) -> impl FnMut() -> u64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let searches: [Mutex<GraphSearch<u32>>; 2] = Default::default();
    move || {
        let answer = |&(from, to): &(u32, u32)| {
            let mut search = searches[rayon::current_thread_index().unwrap()].lock().unwrap();
            our_answer(search.shortest_path(&graph, from, to))
        };
        digest(pool.install(|| queries.par_iter().with_max_len(1).map(answer).collect::<Vec<_>>()))
    }
}
