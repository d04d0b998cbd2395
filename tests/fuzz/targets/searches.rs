//! Every search against brute force, on a graph of 7 nodes with three bytes for each edge.

#![no_main]

#[allow(dead_code)]
#[path = "../../library/reference.rs"]
mod reference;

use bestfirst::*;
use reference::Net;

const NODES: usize = 7;
const GOAL: usize = 1;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let edge = |&[from, to, cost]: &[u8; 3]| {
        (usize::from(from) % NODES, usize::from(to) % NODES, i64::from(cost as i8))
    };
    let signed =
        Net { nodes: NODES, edges: bytes.as_chunks().0.iter().take(20).map(edge).collect() };
    check_negative_costs(&signed);
    // Small costs give ties; shifted ones reach the upper levels of the queue.
    let net = signed.map(|&cost| if cost < 0 { -cost % 3 } else { cost << (cost % 50) });
    check_best_path(&net);
    check_lists(&net);
    check_steps(&net.map(|_| 1));
    check_front(&signed);
});

fn is_goal(&node: &usize) -> bool {
    node == GOAL
}

fn check_best_path(net: &Net<i64>) {
    let (best, reversed) = (net.best(0, &[GOAL]), net.reversed());
    let to_go = reversed.relax(&[(GOAL, 0)]).unwrap();
    let patchy = |&node: &usize| to_go[node].unwrap_or(0) * (node as i64 % 2);
    let answers = [
        dijkstra(0, net.neighbors(), is_goal),
        astar(0, net.neighbors(), patchy, is_goal),
        idastar(0, net.neighbors(), patchy, is_goal),
        bidirectional_dijkstra(0, net.neighbors(), reversed.neighbors(), GOAL),
    ];
    for answer in answers {
        assert_eq!(answer.unwrap().map(|path| net.check(&path, 0, &[GOAL])), best);
    }
}

fn check_lists(net: &Net<i64>) {
    let all = net.paths(0, &[GOAL]);
    let entry =
        |path: Path<usize, i64, usize>| (net.check(&path, 0, &[GOAL]), path.labels().to_vec());
    let mut listed: Vec<_> =
        k_shortest_paths(0, net.neighbors(), is_goal).map(|path| entry(path.unwrap())).collect();
    assert!(listed.is_sorted_by_key(|(cost, _)| cost));
    listed.sort();
    assert_eq!(listed, all);

    let ties = all_shortest_paths(0, net.neighbors(), is_goal).unwrap();
    let mut tied: Vec<_> = ties.iter().flat_map(ShortestPaths::paths).map(entry).collect();
    tied.sort();
    assert_eq!(tied, all[..all.partition_point(|(cost, _)| *cost == all[0].0)]);
    assert_eq!(ties.map_or(Ok(0), |ties| ties.count()), Ok(tied.len() as u128));
}

fn check_steps(net: &Net<i64>) {
    let reversed = net.reversed();
    for answer in
        [bfs(0, net.steps(), is_goal), bidirectional_bfs(0, net.steps(), reversed.steps(), GOAL)]
    {
        assert_eq!(answer.unwrap().map(|path| net.retrace(&path)), net.best(0, &[GOAL]));
    }
}

fn check_negative_costs(net: &Net<i64>) {
    match (bellman_ford(0, net.neighbors()).unwrap(), net.relax(&[(0, 0)])) {
        (Ok(reached), Some(costs)) => {
            assert!((0..NODES).map(|node| reached.cost_to(&node)).eq(costs))
        }
        (Err(cycle), None) => {
            assert!(net.retrace(cycle.path()) < 0 && cycle.path().start() == cycle.path().end())
        }
        (found, wanted) => panic!("{found:?}, but relaxation gives {wanted:?}"),
    }
}

fn check_front(net: &Net<i64>) {
    let (time, toll) = (net.map(|cost| cost & 7), net.map(|cost| cost >> 3 & 7));
    let mut costs: Vec<(i64, i64)> =
        time.paths(0, &[GOAL]).iter().map(|(time, walk)| (*time, toll.cost_of(walk))).collect();
    costs.sort();
    costs.dedup_by(|later, kept| kept.1 <= later.1);
    let both = net.map(|cost| (cost & 7, cost >> 3 & 7));
    assert!(pareto_front(0, both.neighbors(), is_goal).map(|path| path.unwrap().cost()).eq(costs));
}
