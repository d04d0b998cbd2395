//! A map that was prepared again must search about as well as one that was prepared once.

use bestfirst::spaces::{Grid, GridSearch, Point};
use fastrand::Rng;

use crate::effort::rooms;
use crate::model::Model;

fn work(grid: &Grid) -> u64 {
    let (mut rng, mut search) = (Rng::with_seed(2), GridSearch::new());
    let trip = |_| {
        let [start, goal] = [(); 2].map(|()| (rng.u32(..grid.width()), rng.u32(..grid.height())));
        search.astar(grid, start, goal).unwrap();
        search.stats().expanded
    };
    (0..60).map(trip).sum()
}

/// Prepares after each edit.
#[track_caller]
fn check_after(mut grid: Grid, edits: impl Iterator<Item = Point>, is_open: bool) {
    grid.prepare().unwrap();
    edits.for_each(|cell| grid.set_open(cell, is_open).and(grid.prepare()).unwrap());
    let mut fresh = Grid::from_fn(grid.width(), grid.height(), |cell| grid.is_open(cell)).unwrap();
    let unprepared = work(&fresh);
    fresh.prepare().unwrap();
    let (repaired, fresh) = (work(&grid), work(&fresh));
    assert!(
        repaired < fresh * 3 / 2 && 3 * repaired < 2 * unprepared,
        "{repaired}, {fresh}, {unprepared}"
    );
}

#[test]
fn landmarks_learn_of_a_wall_that_was_built() {
    check_after(Grid::from_fn(48, 48, |_| true).unwrap(), (2..48).map(|y| (24, y)), false);
}

#[test]
fn landmarks_move_out_into_a_map_that_is_dug_cell_by_cell() {
    let whole = rooms(48);
    let dug = Model::of(&whole).cells().filter(|&cell| cell.1 >= 16 && whole.is_open(cell));
    check_after(
        Grid::from_fn(48, 48, |cell| cell.1 < 16 && whole.is_open(cell)).unwrap(),
        dug,
        true,
    );
}

#[test]
fn parts_that_are_joined_or_cut_apart_get_landmarks() {
    let is_open = |(x, y): Point| x != 24 && (y % 8 != 7 || x % 25 == y / 8 % 2 * 22);
    let mut grid = Grid::from_fn(48, 47, is_open).unwrap();
    check_after(grid.clone(), [(24, 3)].into_iter(), true);
    grid.set_open((24, 3), true).unwrap();
    check_after(grid, [(24, 3)].into_iter(), false);
}

#[test]
fn a_room_is_known_to_be_shut_and_open_again() {
    let is_open = |(x, y): Point| x.abs_diff(20).max(y.abs_diff(20)) != 3 || (x, y) == (17, 20);
    let (mut grid, mut search) = (Grid::from_fn(40, 40, is_open).unwrap(), GridSearch::new());
    for is_open in [true, false, true, false] {
        grid.set_open((17, 20), is_open).and(grid.prepare()).unwrap();
        assert_eq!(search.dijkstra(&grid, (0, 0), (20, 20)).unwrap().is_some(), is_open);
        assert_eq!(search.stats().expanded > 0, is_open);
    }
}
