//! Ids of the user's own, equality, and what edits and queries refuse.

use bestfirst::spaces::{Graph, GraphBuilder, GraphSearch};
use bestfirst::{Error, FloatCost};

#[test]
fn ids_are_numbered_as_they_first_appear() {
    let id = |node: u32| u64::from(node) << 40;
    let mut builder = GraphBuilder::default();
    for node in 0..5_000 {
        assert_eq!(builder.add_two_way(id(node), id(node + 1), 2), Ok([3 * node, 3 * node + 1]));
        assert_eq!(builder.add_edge(id(node + 1), id(0), 9), Ok(3 * node + 2));
    }
    assert_eq!([builder.add_node(id(7)), builder.add_node(1)], [Ok(7), Ok(5_001)]);
    let (graph, ids) = builder.build().unwrap();
    assert_eq!((graph.node_count(), graph.edge_count()), (5_002, 15_000));
    assert_eq!([3, 4, 5].map(|id| graph.edge(id).unwrap()), [(1, 2, 2), (2, 1, 2), (2, 0, 9)]);
    for node in 0..=5_000 {
        assert_eq!((ids.node(&id(node)), ids.id(node)), (Some(node), Some(&id(node))));
    }
    assert_eq!((ids.node(&2), ids.id(5_002)), (None, None));
}

#[test]
fn a_refused_edge_adds_nothing() {
    let mut builder = GraphBuilder::new();
    assert_eq!(builder.add_two_way("a", "b", FloatCost::new(f64::NAN)), Err(Error::InvalidCost));
    let (graph, ids) = builder.build().unwrap();
    assert_eq!((graph.node_count(), graph.edge_count(), ids.node("a")), (0, 0, None));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut graph = Graph::from_edges(2, [(0, 1, FloatCost::new(1.0))]).unwrap();
    graph.prepare().unwrap();
    let before = graph.clone();
    let missing = |edge| Err(Error::NoSuchEdge { edge, edges: 1 });
    assert_eq!(graph.set_cost(1, FloatCost::new(2.0)), missing(1));
    assert_eq!(graph.set_open(1 << 31, false), missing(1 << 31));
    assert_eq!(graph.set_cost(0, FloatCost::new(f64::NAN)), Err(Error::InvalidCost));
    assert!(graph.is_prepared() && graph == before && !graph.is_open(1));
}

#[test]
fn graphs_are_equal_if_their_nodes_and_edges_are() {
    let new = |nodes, edges: [(u32, u32, u8); 2]| Graph::from_edges(nodes, edges).unwrap();
    let (graph, mut other) = (new(3, [(0, 1, 1), (1, 2, 2)]), new(3, [(0, 1, 1), (1, 2, 9)]));
    assert_ne!(graph, other);
    other.set_cost(1, 2).unwrap();
    other.prepare().unwrap();
    assert_eq!(graph, other);
    other.set_open(0, false).unwrap();
    assert_ne!(graph, other);
    assert_ne!(graph, new(4, [(0, 1, 1), (1, 2, 2)]));
    assert_ne!(graph, new(3, [(1, 2, 2), (0, 1, 1)]));
}

#[test]
fn every_query_checks_its_nodes_and_costs() {
    let (mut graph, mut search) = (Graph::from_edges(2, [(0, 1, 1)]).unwrap(), GraphSearch::new());
    for _ in 0..2 {
        let errors = [
            graph.edges_from(2).err(),
            graph.edges_into(2).err(),
            graph.shortest_path(0, 2).err(),
            search.cost(&graph, 2, 0).err(),
            search.cost_table(&graph, &[0, 2], &[]).err(),
            search.cost_table(&graph, &[0], &[2]).err(),
            search.shortest_path_between(&graph, [(2, 0)], []).err(),
            search.shortest_path_between(&graph, [(0, 0)], [(1, 0), (2, 0)]).err(),
        ];
        assert_eq!(errors, [Some(Error::NoSuchNode { node: 2, nodes: 2 }); 8]);
        assert_eq!(
            search.shortest_path_between(&graph, [(0, 0)], [(1, -1)]),
            Err(Error::NegativeEdge)
        );
        graph.prepare().unwrap();
    }
}

#[test]
fn a_table_has_no_cells_past_its_lists() {
    let graph = Graph::from_edges(2, [(0, 1, 1), (1, 0, 1)]).unwrap();
    let table = GraphSearch::new().cost_table(&graph, &[0, 1], &[1]).unwrap();
    assert_eq!([table.get(1, 0), table.get(0, 1), table.get(2, 0)], [Some(0), None, None]);
    assert_eq!(table.row(2), None);
    let empty = GraphSearch::new().cost_table(&graph, &[0], &[]).unwrap();
    assert_eq!([empty.row(0), empty.row(1)], [Some(&[][..]), None]);
}

#[test]
fn more_nodes_than_a_hierarchy_can_number_are_an_error() {
    assert_eq!(
        Graph::from_edges(u32::MAX, [(0, 1, 1)]).unwrap().prepare(),
        Err(Error::OutOfMemory)
    );
}
