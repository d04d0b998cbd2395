//! No cliffs, in counts of work.

use bestfirst::spaces::{Grid, GridSearch, Length, Moves, Point};
use bestfirst::{Budget, Error, Path};
use fastrand::Rng;

use crate::model::Model;

/// Rooms of 15×15 cells, with a door in most walls.
pub fn rooms(side: u32) -> Grid {
    let mut rng = Rng::with_seed(1);
    let doors: Vec<u32> = (0..side * side / 128).map(|_| rng.u32(..17)).collect();
    let is_open = |(x, y): Point| {
        let room = 2 * (y / 16 * (side / 16) + x / 16) as usize;
        (x % 16 < 15 || y % 16 == doors[room]) && (y % 16 < 15 || x % 16 == doors[room + 1])
    };
    Grid::from_fn(side, side, is_open).unwrap()
}

pub fn with_mud(mut grid: Grid, [plain, mud]: [u32; 2]) -> Grid {
    for (x, y) in Model::of(&grid).cells() {
        if grid.is_open((x, y)) {
            grid.set_cost((x, y), if (x / 11 * 7 + y / 13) % 3 == 0 { mud } else { plain })
                .unwrap();
        }
    }
    grid
}

type Method =
    fn(&mut GridSearch, &Grid, Point, Point) -> Result<Option<Path<Point, Length>>, Error>;

fn work(method: Method, grid: &Grid, start: Point, goal: Point) -> u64 {
    let mut search = GridSearch::new();
    method(&mut search, grid, start, goal).unwrap();
    search.stats().expanded
}

fn crossing(method: Method, grid: &Grid) -> u64 {
    assert_eq!(grid.is_connected((3, 100), (120, 20)), Ok(true));
    work(method, grid, (3, 100), (120, 20))
}

#[test]
fn one_dear_cell_costs_little_and_nothing_once_it_is_gone() {
    let mut grid = rooms(128);
    let plain = crossing(GridSearch::shortest_path, &grid);
    assert!(plain * 10 < crossing(GridSearch::astar, &grid));
    grid.set_cost((70, 70), 2).unwrap();
    assert!(crossing(GridSearch::shortest_path, &grid) <= plain + 50);
    let (mut walled, mut never_dear) = (grid.clone(), rooms(128));
    walled.set_open((70, 70), false).and(never_dear.set_open((70, 70), false)).unwrap();
    assert_eq!(
        crossing(GridSearch::shortest_path, &walled),
        crossing(GridSearch::shortest_path, &never_dear)
    );
    grid.set_cost((70, 70), 1).unwrap();
    assert_eq!(crossing(GridSearch::shortest_path, &grid), plain);
}

#[test]
fn costs_ten_times_as_high_take_the_same_work() {
    let mut grids = [[1, 3], [10, 30]].map(|costs| with_mud(rooms(128), costs));
    for _ in 0..2 {
        for method in [GridSearch::shortest_path, GridSearch::astar] {
            let [low, high] = grids.each_ref().map(|grid| crossing(method, grid));
            assert!(low.abs_diff(high) <= low / 20, "{low} and {high}");
        }
        grids.iter_mut().for_each(|grid| grid.prepare().unwrap());
    }
}

#[test]
fn a_short_trip_scans_little_of_a_large_map() {
    let mut grid = Grid::from_fn(1_500, 1_500, |cell| cell != (701, 700)).unwrap();
    let mut search = GridSearch::new();
    for moves in [Moves::Eight, Moves::Four] {
        grid.set_moves(moves);
        search.shortest_path(&grid, (700, 700), (703, 700)).unwrap().unwrap();
        assert!(search.stats().generated < 30, "{:?}", search.stats());
    }
}

#[test]
fn no_expansion_crosses_a_large_map() {
    let grid = Grid::from_fn(1_500, 1_500, |(x, y)| x != 1_400 || y == 0).unwrap();
    let mut search = GridSearch::new();
    search.set_budget(Budget::default().expansions(1));
    let mut answer = search.shortest_path(&grid, (0, 1_499), (1_499, 1_499));
    for calls in 1..4 {
        assert_eq!(answer, Err(Error::BudgetExhausted));
        assert!(search.settled().all(|(&(x, y), _)| x.max(1_499 - y) <= 576 * calls));
        answer = search.resume(&grid);
    }
}

#[test]
fn a_walled_in_goal_is_given_up_early() {
    let mut grid = with_mud(rooms(128), [1, 3]);
    let mut prepared_before = grid.clone();
    prepared_before.prepare().unwrap();
    for grid in [&mut grid, &mut prepared_before] {
        let rim = (0..17).flat_map(|n| [(95, 95 + n), (111, 95 + n), (95 + n, 95), (95 + n, 111)]);
        rim.for_each(|cell| grid.set_open(cell, false).unwrap());
        assert!(work(GridSearch::dijkstra, grid, (3, 100), (104, 104)) > 10_000);
        for method in [GridSearch::shortest_path, GridSearch::astar] {
            assert!(work(method, grid, (3, 100), (104, 104)) < 200);
        }
    }
    grid.prepare().unwrap();
    assert_eq!(work(GridSearch::dijkstra, &grid, (3, 100), (104, 104)), 0);
}

#[test]
fn a_click_on_a_wall_floods_neither_side() {
    let grid = Grid::from_fn(1_000, 1_000, |(x, _)| x != 500).unwrap();
    for start in [(494, 500), (506, 500)] {
        assert!(work(GridSearch::path_towards, &grid, start, (500, 500)) < 30);
    }
}

#[test]
fn a_unit_in_a_cell_does_not_look_round_a_far_goal() {
    let grid = Grid::from_fn(1_000, 1_000, |(x, y)| x.max(y) != 5).unwrap();
    assert!(work(GridSearch::path_towards, &grid, (1, 1), (900, 900)) < 60);
}

#[test]
fn every_part_of_a_map_gets_landmarks() {
    let part = with_mud(rooms(128), [1, 3]);
    let mut grid = Grid::from_fn(3 * 129, 128, |(x, y)| part.is_open((x % 129, y))).unwrap();
    for (x, y) in Model::of(&grid).cells() {
        grid.set_cost((x, y), part.cost((x % 129, y)).unwrap_or(1)).unwrap();
    }
    let plain = crossing(GridSearch::astar, &part);
    grid.prepare().unwrap();
    for left in [0, 129, 258] {
        let prepared = work(GridSearch::astar, &grid, (left + 3, 100), (left + 120, 20));
        assert!(prepared * 2 < plain, "{prepared} of {plain}");
    }
}

#[test]
fn equal_routes_still_tie_under_landmarks() {
    // One way leads round the end of a wall, over open ground with a great many equal routes.
    let mut grid = Grid::from_fn(200, 120, |(x, y)| y != 60 || x == 199).unwrap();
    grid.prepare().unwrap();
    assert!(work(GridSearch::astar, &grid, (0, 0), (0, 119)) < 500);
}

#[test]
fn a_clear_trip_needs_no_search_whichever_leg_comes_first() {
    for wall in [(1, 1), (8, 4)] {
        let grid = Grid::from_fn(20, 5, |cell| cell != wall).unwrap();
        assert!(work(GridSearch::shortest_path, &grid, (0, 0), (19, 4)) <= 2);
    }
}

#[test]
fn a_prepared_search_takes_long_sweeps_away_from_its_goal() {
    // The way leads 100 cells down and right, round the end of a slanting wall, and back.
    let mut grid = Grid::from_fn(110, 110, |(x, y)| y > 100 || x.abs_diff(y) > 1).unwrap();
    grid.prepare().unwrap();
    assert!(work(GridSearch::shortest_path, &grid, (5, 0), (0, 5)) < 30);
}

#[test]
fn four_way_sweeps_down_one_column_merge() {
    let is_open = |(x, y): Point| (x + y) % 25 != 0 || x % 3 != 2;
    let mut grid =
        Grid::from_fn(100, 200, |(x, y)| is_open((x, y)) && (y != 150 || x == 0)).unwrap();
    grid.set_moves(Moves::Four);
    let mut search = GridSearch::new();
    search.shortest_path(&grid, (90, 1), (90, 199)).unwrap().unwrap();
    assert!(search.stats().generated < 30_000, "{:?}", search.stats());
}

#[test]
fn landmarks_serve_costs_in_the_millions_and_cells_that_are_all_but_walls() {
    let prepared_work = |mut grid: Grid| {
        grid.prepare().unwrap();
        crossing(GridSearch::astar, &grid)
    };
    let usual = prepared_work(with_mud(rooms(128), [1, 3]));
    assert!(prepared_work(with_mud(rooms(128), [1_000_001, 3_000_000])) < 2 * usual);
    let mut grid = with_mud(rooms(128), [1, 3]);
    (0..9).for_each(|n| grid.set_cost((66 + n % 3 * 3, 66 + n / 3 * 3), u32::MAX).unwrap());
    assert!(prepared_work(grid) < usual * 5 / 4);
}
