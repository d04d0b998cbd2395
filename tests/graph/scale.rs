//! Shapes that would make a careless hierarchy recurse deeply or take quadratic time.

use bestfirst::spaces::{Graph, GraphSearch, Preparation};

fn two_way(nodes: u32, roads: impl Iterator<Item = (u32, u32)>) -> Graph<u32> {
    Graph::from_edges(nodes, roads.flat_map(|(a, b)| [(a, b, 1), (b, a, 1)])).unwrap()
}

/// Prepares within a hundred steps for each node, and returns the work of one trip.
fn expansions(mut graph: Graph<u32>, (start, goal): (u32, u32)) -> u64 {
    let (want, mut search) =
        (graph.shortest_path(start, goal).unwrap().unwrap(), GraphSearch::new());
    let limit = 100 * u64::from(graph.node_count());
    graph.prepare_with(Preparation::new().work_limit(limit)).unwrap();
    assert_eq!(search.shortest_path(&graph, start, goal).unwrap().unwrap().cost(), want.cost());
    search.stats().expanded
}

#[test]
fn chains_stars_and_trees_give_low_hierarchies() {
    const NODES: u32 = 50_000;
    let parents: [fn(u32) -> u32; 3] = [|node| node - 1, |_| 0, |node| node / 2];
    for parent in parents {
        let graph = two_way(NODES, (1..NODES).map(|node| (node, parent(node))));
        assert!(expansions(graph, (1, NODES - 1)) < 50);
    }
}

#[test]
fn hubs_are_contracted_last() {
    let spokes = (5..20_000).flat_map(|node| (0..5).map(move |hub| (node, hub)));
    assert!(expansions(two_way(20_000, spokes), (7, 19_999)) < 15);
}

#[test]
fn a_bushy_tree_of_cliques_is_cut_between_its_branches() {
    let cliques = (0..4_000)
        .flat_map(|clique| (0..25).map(move |n| (5 * clique + n / 5, 5 * clique + n % 5)));
    let branches = (1..4_000).map(|clique| (5 * clique, 5 * ((clique - 1) / 16) + 1));
    assert!(expansions(two_way(20_000, cliques.chain(branches)), (19_999, 9_999)) < 60);
}

#[test]
fn a_tree_as_high_as_the_graph_and_a_shortcut_as_deep() {
    const NODES: u32 = 100_000;
    let mut ring = two_way(NODES, (0..NODES).map(|node| (node, (node + 1) % NODES)));
    ring.set_open(2 * NODES - 2, false).unwrap();
    ring.prepare_with(Preparation::new().order(&Vec::from_iter(0..NODES))).unwrap();
    let path = ring.shortest_path(NODES - 1, 0).unwrap().unwrap();
    assert!(path.states().iter().copied().eq((0..NODES).rev()));

    // Each shortcut from the last node holds the one before it.
    ring.set_open(2 * NODES - 2, true).unwrap();
    ring.set_open(2 * NODES - 3, false).unwrap();
    ring.prepare().unwrap();
    assert_eq!(ring.shortest_path(NODES - 1, NODES - 2).unwrap().unwrap().cost(), NODES - 1);

    let targets = Vec::from_iter((0..50).map(|n| n * 1_999 % NODES).rev());
    let table = GraphSearch::new().cost_table(&ring, &[NODES - 1], &targets).unwrap();
    assert!(table.row(0).unwrap().iter().copied().eq(targets.iter().map(|node| Some(node + 1))));
}

/// Every way between two nodes is a tie, and the wrong choice of ties doubles with each node.
#[test]
fn shortcuts_among_free_edges_unpack_at_once() {
    let edges = (0..1_600).map(|n| (n / 40, n % 40, 0_u32));
    let mut complete = Graph::from_edges(40, edges).unwrap();
    complete.prepare_with(Preparation::new().order(&Vec::from_iter(0..40))).unwrap();
    let unpack = || assert_eq!(complete.shortest_path(20, 21).unwrap().unwrap().cost(), 0);
    assert!(allocation_counter::measure(unpack).bytes_max < 5_000);
}
