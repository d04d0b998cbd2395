#![no_main]

use bestfirst::spaces::{Grid, movingai};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let grid = Grid::from_fn(4, 3, |_| true).unwrap();
    for scenario in movingai::read_scenarios(file, &grid).unwrap_or_default() {
        assert!(grid.is_open(scenario.start) && grid.is_open(scenario.goal));
        assert!(scenario.length.is_finite());
    }
});
