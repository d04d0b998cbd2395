//! Trips on a graph that is not prepared, against brute force.

use bestfirst::spaces::{Graph, GraphSearch};
use bestfirst::*;
use proptest::prelude::*;

use crate::samples::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_method_agrees_with_relaxation(nets in prop::collection::vec(nets_up_to(25, 60, small()), 2)) {
        let mut search = GraphSearch::new();
        for net in nets {
            let edges: Vec<_> = net.edges.iter().map(|&(a, b, cost)| (a as u32, b as u32, cost)).collect();
            let graph = Graph::from_edges(net.nodes as u32, edges.clone())?;
            assert_eq!((0..=graph.edge_count()).filter_map(|id| graph.edge(id)).collect::<Vec<_>>(), edges);
            for (goal, want) in (0..).zip(net.relax(&[(0, 0)]).unwrap()) {
                let checked = |path: Option<Path<u32, i64, u32>>| path.map(|path| {
                    let taken = path.labels().iter().map(|&id| edges[id as usize]);
                    assert!(taken.clone().map(|(a, b, _)| [a, b]).eq(path.states().windows(2)));
                    assert_eq!((*path.start(), *path.end(), taken.map(|edge| edge.2).sum()), (0, goal, path.cost()));
                    path.cost()
                });
                assert_eq!(checked(search.shortest_path(&graph, 0, goal)?), want);
                assert_eq!(checked(search.dijkstra(&graph, 0, goal)?), want);
                assert_eq!(checked(search.dijkstra_all(&graph, [(0, 0)], None)?.path_to(&goal)), want);
                assert_eq!(checked(bidirectional_dijkstra(0, graph.neighbors(), graph.reversed().neighbors(), goal)?), want);
                assert_eq!(bidirectional_bfs(0, graph.steps(), graph.reversed().steps(), goal)?.is_some(), want.is_some());
            }
        }
    }
}

#[test]
fn a_negative_edge_is_refused_even_if_the_search_would_not_meet_it() {
    let (graph, mut search) =
        (Graph::from_edges(3, [(0, 1, 1), (0, 2, 5), (2, 1, -9)]).unwrap(), GraphSearch::new());
    assert_eq!(search.dijkstra(&graph, 0, 1), Err(Error::NegativeEdge));
    assert_eq!(search.shortest_path(&graph, 0, 0), Err(Error::NegativeEdge));
    assert_eq!(search.dijkstra_all(&graph, [(1, 0)], None).err(), Some(Error::NegativeEdge));
    assert_eq!(
        Graph::from_edges(1, [(0, 0, FloatCost::new(f32::NAN))]).err(),
        Some(Error::InvalidCost)
    );
}

#[test]
fn a_node_out_of_range_is_an_error() {
    let graph = Graph::from_edges(2, [(0, 1, 1)]).unwrap();
    let errors = [
        Graph::from_edges(2, [(2, 0, 1)]).err(),
        Graph::from_edges(2, [(0, 2, 1)]).err(),
        graph.shortest_path(2, 0).err(),
        graph.shortest_path(0, 2).err(),
        GraphSearch::new().dijkstra_all(&graph, [(0, 0), (2, 0)], None).err(),
        dijkstra(2, graph.neighbors(), |_| false).err(),
        bfs(2, graph.steps(), |_| false).err(),
    ];
    assert_eq!(errors, [Some(Error::NoSuchNode { node: 2, nodes: 2 }); 7]);
}
