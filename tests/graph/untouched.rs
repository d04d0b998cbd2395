//! Nodes that no edge touches.

use bestfirst::spaces::{Graph, GraphSearch, Preparation};

/// Without `std`, a prepared graph lists all its nodes at once.
#[cfg(feature = "std")]
#[test]
fn they_take_no_memory_to_build_prepare_or_repair() {
    const NODES: u32 = 2_000_000_000;
    let mut search = GraphSearch::new();
    for (from, to) in [(0, 1), (NODES - 1, 7)] {
        let work = || {
            let mut graph = Graph::from_edges(NODES, [(from, to, 5), (to, from, 5)]).unwrap();
            graph.set_turns(|_, _| None).unwrap();
            for cost in [5, 6, 7] {
                graph.set_cost(0, cost).unwrap();
                graph.prepare().unwrap();
                let path = search.shortest_path(&graph, from, to).unwrap().unwrap();
                assert_eq!((path.states(), path.cost()), (&[from, to][..], cost));
                let costs = [(9, 9), (9, 10), (from, 9)].map(|(a, b)| search.cost(&graph, a, b));
                assert_eq!(costs, [Ok(Some(0)), Ok(None), Ok(None)]);
            }
        };
        assert!(allocation_counter::measure(work).bytes_max < 10_000);
    }
}

#[test]
fn they_are_in_the_order_which_can_be_given_back() {
    for far in [3, 4_000] {
        let mut graph = Graph::from_edges(5_000, [(1, far, 2), (far, 2, 2)]).unwrap();
        graph.prepare().unwrap();
        let order = graph.contraction_order().unwrap().to_vec();
        let mut sorted = order.clone();
        sorted.sort_unstable();
        assert!(sorted.into_iter().eq(0..5_000));
        graph.prepare_with(Preparation::new().order(&order)).unwrap();
        assert_eq!(graph.contraction_order(), Some(&order[..]));
        assert_eq!(GraphSearch::new().cost(&graph, 1, 2), Ok(Some(4)));
    }
}
