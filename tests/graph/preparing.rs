//! Orders, the limit on work, progress, and what a failure leaves behind.

use std::ops::ControlFlow;

use bestfirst::Error;
use bestfirst::spaces::{Graph, GraphSearch, Preparation};
use fastrand::Rng;

use crate::model::Model;
use crate::towns::*;

#[test]
fn a_prepared_trip_expands_few_nodes() {
    let (mut graph, mut search) = (town_graph(60), GraphSearch::new());
    let plain = (search.cost(&graph, 70, 3_500), search.stats());
    graph.prepare().unwrap();
    assert_eq!(search.cost(&graph, 70, 3_500), plain.0);
    let stats = search.stats();
    assert!((20..200).contains(&stats.expanded) && plain.1.expanded > 1_500, "{stats:?}");
    assert!((stats.expanded..4_000).contains(&stats.generated), "{stats:?}");
}

#[test]
fn a_trip_relaxes_no_arc_that_cannot_help() {
    let mut graph = Graph::from_edges(3, [(0, 1, 9), (0, 2, 1), (2, 1, 1)]).unwrap();
    graph.prepare_with(Preparation::new().order(&[0, 1, 2])).unwrap();
    let mut search = GraphSearch::new();
    assert_eq!((search.cost(&graph, 0, 1), search.stats().generated), (Ok(Some(2)), 2));
    assert_eq!((search.cost(&graph, 0, 0), search.stats().generated), (Ok(Some(0)), 0));
}

#[test]
fn the_order_outlasts_edits_and_can_be_given_back() {
    let mut graph = town_graph(20);
    assert_eq!((graph.is_prepared(), graph.contraction_order()), (false, None));
    graph.prepare().unwrap();
    let order = graph.contraction_order().unwrap().to_vec();
    graph.set_open(3, false).unwrap();
    assert_eq!((graph.is_prepared(), graph.contraction_order()), (false, Some(&order[..])));
    // No new order can be had within this limit.
    graph.prepare_with(Preparation::new().work_limit(0)).unwrap();
    assert_eq!((graph.clone().is_prepared(), graph.contraction_order()), (true, Some(&order[..])));

    let mut next_start = town_graph(20);
    next_start.prepare_with(Preparation::new().order(&order)).unwrap();
    assert_eq!(next_start.contraction_order(), Some(&order[..]));
}

#[test]
fn only_a_permutation_is_an_order() {
    let mut graph = Graph::from_edges(3, [(0, 1, 1), (1, 2, 1)]).unwrap();
    graph.prepare().unwrap();
    for order in [&[][..], &[0, 1], &[0, 1, 1], &[0, 1, 3], &[0, 1, 2, 3], &[0, 1, u32::MAX]] {
        assert_eq!(graph.prepare_with(Preparation::new().order(order)), Err(Error::InvalidOrder));
        assert!(graph.is_prepared());
    }
}

#[test]
fn graphs_with_no_nodes_or_no_edges_can_be_prepared() {
    for nodes in 0..4 {
        let mut model = Model::<u32>::new(nodes, Vec::new());
        model.graph.prepare().unwrap();
        assert_eq!(model.graph.contraction_order().map(<[u32]>::len), Some(nodes as usize));
        model.check_all_trips();
    }
}

#[test]
fn a_negative_edge_is_refused_for_as_long_as_it_is_open() {
    let mut graph = Graph::from_edges(3, [(0, 1, 1), (1, 2, -1)]).unwrap();
    assert_eq!(graph.prepare(), Err(Error::NegativeEdge));
    graph.set_open(1, false).unwrap();
    graph.set_cost(1, -2).unwrap();
    assert_eq!(graph.prepare(), Ok(()));
    graph.set_open(1, true).unwrap();
    graph.set_open(1, true).unwrap();
    assert_eq!(GraphSearch::new().cost(&graph, 0, 1), Err(Error::NegativeEdge));
    assert_eq!(GraphSearch::new().cost_table(&graph, &[], &[]), Err(Error::NegativeEdge));
    graph.set_cost(1, 2).unwrap();
    assert_eq!(GraphSearch::new().cost(&graph, 0, 2), Ok(Some(3)));
}

#[test]
fn the_limit_counts_links_and_triangles() {
    let mut complete = Graph::from_edges(10, (0..100).map(|n| (n / 10, n % 10, 1))).unwrap();
    let mut prepare = |limit| complete.prepare_with(Preparation::new().work_limit(limit));
    assert_eq!(prepare(45 + 119), Err(Error::TooMuchWork { limit: 164 }));
    assert_eq!(prepare(45 + 120), Ok(()));
}

#[test]
fn a_graph_with_no_small_cuts_is_refused_and_still_works() {
    let rng = &mut Rng::with_seed(3);
    let mut model = Model::new(20_000, tangle(20_000, 100_000, rng, |rng| rng.u32(1..9)));
    let refusal = Err(Error::TooMuchWork { limit: 1_010_000_000 });
    assert_eq!(model.graph.prepare(), refusal);
    assert_eq!((model.graph.is_prepared(), model.graph.contraction_order()), (false, None));
    model.check_trips(&[0], &[1, 2, 3]);
}

/// Its first separator is within the limit, and only the forecast sees what lies below it.
#[test]
fn a_hopeless_mesh_is_refused_before_it_is_dissected() {
    const SIDE: u32 = 230;
    let across = (0..SIDE * SIDE).filter(|node| node % SIDE > 0).map(|node| (node - 1, node, 1));
    let down = (SIDE..SIDE * SIDE).map(|node| (node - SIDE, node, 1));
    let (mut mesh, mut done) = (Graph::from_edges(SIDE * SIDE, across.chain(down)).unwrap(), 0.0);
    let refused = mesh.prepare_with(Preparation::new().work_limit(8_000_000).progress(|share| {
        done = share;
        ControlFlow::Continue(())
    }));
    assert_eq!((refused, done < 0.05), (Err(Error::TooMuchWork { limit: 8_000_000 }), true));
}

#[test]
fn a_poor_order_is_refused() {
    let mut star = Graph::from_edges(100_000, (1..100_000).map(|leaf| (0, leaf, 1))).unwrap();
    let hub_first = Vec::from_iter(0..100_000);
    let refused = star.prepare_with(Preparation::new().order(&hub_first));
    assert!(matches!(refused, Err(Error::TooMuchWork { .. })));
}

/// What a preparation reports, if it is cancelled at report `cancel_at`.
fn reports(graph: &mut Graph<u32>, cancel_at: usize) -> (Result<(), Error>, Vec<f64>) {
    let mut reports = Vec::new();
    let outcome = graph.prepare_with(Preparation::new().progress(|done| {
        reports.push(done);
        if reports.len() == cancel_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }));
    (outcome, reports)
}

#[test]
fn progress_rises_from_zero_to_one_in_small_steps() {
    let mut graph = town_graph(100);
    for (least, widest_step) in [(20, 0.25), (4, 0.5)] {
        let (outcome, reports) = reports(&mut graph, usize::MAX);
        assert_eq!((outcome, reports[0], reports.last()), (Ok(()), 0.0, Some(&1.0)));
        assert!(reports.len() > least, "{reports:?}");
        let is_step = |pair: &[f64]| (0.0..widest_step).contains(&(pair[1] - pair[0]));
        assert!(reports.windows(2).all(is_step), "{reports:?}");
        assert!((0.85..0.99).contains(&reports[reports.len() - 2]), "{reports:?}");
        graph.set_cost(0, 1).unwrap();
    }
}

#[test]
fn cancelling_at_any_report_leaves_the_graph_as_it_was() {
    let mut graph = town_graph(15);
    let want = graph.shortest_path(0, 200);
    for has_order in [false, true] {
        for cancel_at in 1.. {
            let (outcome, reports) = reports(&mut graph, cancel_at);
            if reports.len() < cancel_at {
                assert!(outcome.is_ok() && cancel_at > 3);
                break;
            }
            assert_eq!((outcome, reports.len()), (Err(Error::Cancelled), cancel_at));
            assert_eq!(
                (graph.is_prepared(), graph.contraction_order().is_some()),
                (false, has_order)
            );
            assert_eq!(graph.shortest_path(0, 200), want);
        }
        graph.set_open(0, false).unwrap();
        graph.set_open(0, true).unwrap();
    }
}
