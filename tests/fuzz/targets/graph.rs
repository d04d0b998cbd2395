#![no_main]

use bestfirst::FloatCost;
use bestfirst::spaces::{Limits, dimacs};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // An arc between two of 30 million nodes is legal, but too slow to fuzz.
    let limits = Limits::default().nodes(10_000);
    let Ok(graph) = dimacs::read_graph::<i64>(file, limits) else { return };
    let floats = dimacs::read_graph::<FloatCost<f64>>(file, limits).unwrap();
    for id in 0..graph.edge_count() {
        let (from, to, cost) = graph.edge(id).unwrap();
        assert!(from.max(to) < graph.node_count());
        assert_eq!(floats.edge(id), Some((from, to, FloatCost::new(cost as f64))));
    }
});
