//! Random sequences of edits, preparations and queries, against plain relaxation.

use bestfirst::spaces::{Grid, GridSearch};
use fastrand::Rng;

use crate::model::{MOVES, Model};

#[test]
fn every_query_is_right_through_edits_and_preparations() {
    for seed in 0..100 {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        crate::sequence::play(|below| rng.u32(..below), 10);
    }
}

#[test]
fn fields_and_repaired_maps_are_right_through_small_edits_and_budgets() {
    for seed in 0..80 {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        crate::live::play(|below| rng.u32(..below), 16);
    }
}

#[test]
fn jumps_that_are_cut_short_on_wide_ground_lose_no_path() {
    let (mut rng, mut search) = (Rng::with_seed(1), GridSearch::new());
    for moves in MOVES {
        let is_fence = |x, y| x == 100 && y > 3 || y == 80 && x > 110;
        let mut grid =
            Grid::from_fn(200, 170, |(x, y)| !is_fence(x, y) && rng.u32(..3_000) > 0).unwrap();
        grid.set_moves(moves);
        let model = Model::of(&grid);
        let lengths = model.lengths_from((20, 160));
        for goal in model.cells().step_by(499) {
            let path = search.shortest_path(&grid, (20, 160), goal).unwrap();
            assert_eq!(path.map(|path| model.walk(&path)), lengths[model.index(goal)]);
        }
    }
}
