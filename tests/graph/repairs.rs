//! `prepare` after a few edits.

use std::ops::ControlFlow;

use bestfirst::Error;
use bestfirst::spaces::{Graph, GraphSearch, Preparation};
use fastrand::Rng;

use crate::model::Model;
use crate::towns::*;

/// Each call changes the edge.
fn jam(graph: &mut Graph<u32>, edge: u32) {
    graph.set_cost(edge, graph.edge(edge).unwrap().2 + 100).unwrap();
}

fn arcs_relaxed(graph: &Graph<u32>) -> u64 {
    let mut search = GraphSearch::new();
    search.cost(graph, 33, 850).unwrap().unwrap();
    search.stats().generated
}

#[test]
fn an_edit_that_changes_nothing_keeps_the_graph_prepared() {
    let mut graph = town_graph(10);
    graph.set_open(1, false).unwrap();
    graph.prepare().unwrap();
    for edge in Vec::from_iter(graph.edges()) {
        graph.set_cost(edge.id, edge.cost).unwrap();
        graph.set_open(edge.id, edge.is_open).unwrap();
    }
    graph.set_turns(|_, _| Some(0)).unwrap();
    assert!(graph.is_prepared());
}

#[test]
fn only_the_first_repair_builds_anything() {
    let mut graph = town_graph(40);
    let first = allocation_counter::measure(|| graph.prepare().unwrap());
    let [second, third] = [5, 700].map(|edge| {
        jam(&mut graph, edge);
        allocation_counter::measure(|| graph.prepare().unwrap())
    });
    assert!(second.bytes_current > first.bytes_current / 4 && third.bytes_max < 10_000);
    let in_full = || graph.prepare_with(Preparation::new().in_full()).unwrap();
    assert!(allocation_counter::measure(in_full).bytes_current < -first.bytes_current / 4);
}

#[test]
fn the_whole_job_is_done_on_request_and_after_many_edits() {
    let mut graph = town_graph(30);
    graph.prepare().unwrap();
    for (edits, in_full, is_pruned) in
        [(1, false, false), (0, true, true), (1, true, true), (9, false, false), (900, false, true)]
    {
        (0..edits).for_each(|edge| jam(&mut graph, edge));
        let preparation = if in_full { Preparation::new().in_full() } else { Preparation::new() };
        graph.prepare_with(preparation).unwrap();
        let mut fresh = graph.clone();
        fresh.prepare_with(Preparation::new().order(graph.contraction_order().unwrap())).unwrap();
        assert_eq!(arcs_relaxed(&graph) == arcs_relaxed(&fresh), is_pruned, "{edits} edits");
    }
}

/// With many ties, so a path shows which of them each shortcut has taken.
#[test]
fn a_long_run_of_repairs_gives_the_paths_of_a_single_one() {
    let rng = &mut Rng::with_seed(4);
    let mut model = Model::new(900, town(30, rng, |rng| rng.u32(..3)));
    for round in 0..120 {
        if round == 80 {
            model.set_turns(|junction, _| (junction % 9 > 0 || rng.bool()).then_some(0));
        }
        for _ in 0..rng.u32(1..15) {
            let edge = rng.u32(..model.graph.edge_count());
            match rng.u8(..4) {
                0 => model.set_open(edge, rng.u8(..4) > 0),
                _ => model.set_cost(edge, rng.u32(..3)),
            }
        }
        model.graph.prepare().unwrap();
        if round % 20 == 19 {
            model.check_trips(&some_nodes(900, 2, rng), &some_nodes(900, 30, rng));
            let mut once = model.graph.clone();
            once.prepare_with(Preparation::new().in_full()).unwrap();
            (0..2).for_each(|_| once.set_open(0, !once.is_open(0)).unwrap());
            once.prepare().unwrap();
            for ends in some_nodes(900, 200, rng).chunks(2) {
                let path = |graph: &Graph<u32>| graph.shortest_path(ends[0], ends[1]);
                assert_eq!(path(&model.graph), path(&once));
            }
        }
    }
}

#[test]
fn a_repair_moves_to_wider_weights_before_a_sum_outgrows_them() {
    for dear in [(1_u64 << 29) - 2, 1 << 25, 1 << 40, (1 << 52) - 1, (1 << 48) + 1] {
        let mut model = Model::new(100, (0..99).map(|node| (node, node + 1, 1)).collect());
        model.graph.prepare().unwrap();
        for edge in 0..99 {
            model.set_cost(edge * 37 % 99, dear);
            model.graph.prepare().unwrap();
            model.check_trips(&[0], &[50, 99]);
        }
    }
}

#[test]
fn a_first_repair_widens_weights_that_were_only_safe_when_pruned() {
    let rng = &mut Rng::with_seed(6);
    for bits in 22..28 {
        let mut model = Model::new(400, town(20, rng, |rng| rng.u64(..1 << bits)));
        for edge in 0..3 {
            model.graph.prepare().unwrap();
            model.check_trips(&[21], &some_nodes(400, 9, rng));
            model.set_open(edge, false);
        }
    }
}

/// Every shortcut passes the hub, so a few edits at it change them all.
#[test]
fn a_repair_that_would_take_too_long_gives_way_to_weighing_everything() {
    let cost = |from: u32, to: u32| if from.min(to) == 0 { 1 } else { 1_000 };
    let edges = (0..6_400).map(|n| (n / 80, n % 80, cost(n / 80, n % 80)));
    let mut model = Model::new(80, edges.collect());
    model.graph.prepare_with(Preparation::new().order(&Vec::from_iter(0..80))).unwrap();
    model.set_cost(1, 2);
    model.graph.prepare().unwrap();
    (1..50).for_each(|edge| model.set_cost(edge, 5 + edge));
    let memory = allocation_counter::measure(|| model.graph.prepare().unwrap());
    assert!(memory.bytes_total > 50_000, "{memory:?}");
    let costs = [(3, 7), (70, 49), (9, 60)].map(|(from, to)| model.path_cost(from, to));
    assert_eq!(costs, [13, 55, 2].map(|cost| Ok(Some(cost))));
}

#[test]
fn a_cancelled_repair_leaves_a_graph_that_answers_rightly() {
    let rng = &mut Rng::with_seed(5);
    let mut model = Model::new(400, town(20, rng, |rng| rng.u32(1..50)));
    model.graph.prepare().unwrap();
    for cancel_at in [1, 2, 3, 2, 1, 2] {
        for is_cancelled in [false, true, false] {
            let path = model.graph.shortest_path(21, 378).unwrap().unwrap();
            model.set_cost(path.labels()[path.len() / 2], rng.u32(100..900));
            let mut reports = 0;
            let outcome = model.graph.prepare_with(Preparation::new().progress(|done| {
                reports += 1;
                let stops = is_cancelled && (reports == cancel_at || done == 1.0);
                if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }));
            assert_eq!(outcome.err(), is_cancelled.then_some(Error::Cancelled));
            assert_eq!(model.graph.is_prepared(), !is_cancelled);
            model.check_trips(&[21], &[378, 200]);
        }
    }
}
