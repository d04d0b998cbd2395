//! The number of threads changes no result.

use bestfirst::spaces::GraphSearch;
use fastrand::Rng;

use crate::samples::{some_nodes, town_graph};

#[test]
fn orders_paths_and_tables_are_the_same_on_any_number_of_threads() {
    let nodes = some_nodes(32_400, 100, &mut Rng::with_seed(2));
    let results = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (mut graph, mut search) = (town_graph(180), GraphSearch::new());
            let plain = (search.cost_table(&graph, &nodes[..5], &nodes).unwrap(), search.stats());
            graph.prepare().unwrap();
            let table = (search.cost_table(&graph, &nodes, &nodes).unwrap(), search.stats());
            assert!((0..5).all(|row| table.0.row(row) == plain.0.row(row)));
            let paths = nodes.windows(2).map(|ends| search.shortest_path(&graph, ends[0], ends[1]));
            (graph.contraction_order().unwrap().to_vec(), plain, table, Vec::from_iter(paths))
        })
    });
    assert!(results[0] == results[1]);
}
