//! The number of threads changes no result.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Duration;

use bestfirst::spaces::{GraphSearch, Preparation};
use fastrand::Rng;

use crate::towns::{some_nodes, town_graph};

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

#[test]
fn a_report_of_progress_may_wait_for_rayon() {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut graph, mut reports) = (town_graph(80), Vec::new());
        let preparation = Preparation::new().progress(|done| {
            // One takes up other jobs, as a waiting worker does. The other needs every worker.
            rayon::yield_now();
            rayon::broadcast(|_| ());
            reports.push(done);
            ControlFlow::Continue(())
        });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        pool.install(|| graph.prepare_with(preparation)).unwrap();
        sender.send(reports).unwrap();
    });
    let reports = receiver.recv_timeout(Duration::from_secs(120)).expect("no deadlock");
    assert!(reports.is_sorted() && reports.last() == Some(&1.0), "{reports:?}");
}
