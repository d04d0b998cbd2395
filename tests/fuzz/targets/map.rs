#![no_main]

use std::io::BufReader;

use bestfirst::spaces::{Grid, GridSearch, Limits, movingai};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let whole = movingai::read_map(file, Limits::default());
    let trickled = movingai::read_map(BufReader::with_capacity(1, file), Limits::default());
    assert_eq!(format!("{whole:?}"), format!("{trickled:?}"));
    if let Ok(grid) = whole {
        cross(&grid);
    }
});

fn cross(grid: &Grid) {
    let (mut search, goal) = (GridSearch::new(), (grid.width() - 1, grid.height() - 1));
    let jumped = search.jump_points(grid, (0, 0), goal).unwrap().map(|path| path.cost());
    assert_eq!(jumped, search.dijkstra(grid, (0, 0), goal).unwrap().map(|path| path.cost()));
}
