#![no_main]

use bestfirst::spaces::{Graph, Grid, Length, NodeIds, Point};
use bestfirst::{Depths, FloatCost, Path};

/// Whatever loads must be saved and loaded again as itself.
macro_rules! load {
    ($bytes:expr, $type:ty) => {
        serde_json::from_slice::<$type>($bytes).ok().inspect(|value| {
            let again = serde_json::from_str(&serde_json::to_string(value).unwrap());
            assert_eq!(again.ok().as_ref(), Some(value));
        })
    };
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A plain search reserves memory for every node that a graph claims, as its docs say.
    if bytes.split(|byte| !byte.is_ascii_digit()).any(|digits| digits.len() > 5) {
        return;
    }
    if let Some(mut grid) = load!(bytes, Grid) {
        let cost = |grid: &Grid| {
            grid.shortest_path((0, 0), (1, 1)).map(|path| path.map(|path| path.cost()))
        };
        let plain = cost(&grid);
        grid.prepare().unwrap();
        assert_eq!(cost(&grid), plain);
    }
    if let Some(mut graph) = load!(bytes, Graph<FloatCost<f32>>) {
        let is_joined =
            |graph: &Graph<_>| graph.shortest_path(0, 1).is_ok_and(|path| path.is_some());
        let plain = is_joined(&graph);
        let _refused_if_negative = graph.prepare();
        assert_eq!(is_joined(&graph), plain);
    }
    if let Some(path) = load!(bytes, Path<Point, Length>) {
        assert_eq!(path.end(), &path.states()[path.steps().len()]);
        let _refused_if_illegal =
            Grid::from_fn(4, 4, |cell| cell != (2, 2)).unwrap().straighten(&path);
    }
    if let Some(table) = load!(bytes, Depths) {
        let reached = (0..table.state_count()).filter_map(|state| table.get(state));
        assert_eq!(reached.count(), table.counts().iter().sum::<usize>());
    }
    load!(bytes, NodeIds<String>);
});
