#![no_main]

use bestfirst::spaces::{Graph, dimacs};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let graph = Graph::from_edges(5, [(0, 1, 1)]).unwrap();
    for source in dimacs::read_sources(file, &graph).unwrap_or_default() {
        assert!(source < graph.node_count());
    }
});
