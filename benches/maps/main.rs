//! `Grid`, on the maps under `BESTFIRST_DATA`, or else on generated ones.

use std::path::Path;
use std::rc::Rc;

use bestfirst::spaces::{Grid, GridSearch, Limits, Moves, Point, movingai};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;

use bestfirst_benches::data::{files, read, sample};
use bestfirst_benches::problems::maps::{DIAGONAL, STRAIGHT, Tiles, Trip};
use bestfirst_benches::race::{Judge, PATHFINDING, REUSED, Race, Side, Table, hold};
use bestfirst_benches::sides::{Weighted, listed, their_astar, their_steps};

const GRID_PATHFINDING: Side = Side("grid_pathfinding");

const EIGHT_WAYS: Table =
    Table { has_mean: true, ..Table::new("grid8", "`Grid`, eight ways", &[(REUSED, PATHFINDING)]) };

const FOUR_WAYS: Table = Table {
    has_mean: true,
    ..Table::new("grid4", "`Grid`, four ways", &[(REUSED, GRID_PATHFINDING)])
};

const TRIPS: usize = 40;

fn main() {
    bestfirst_benches::report::print(run);
}

fn run(judge: &mut dyn Judge) {
    let mut maps: Vec<(String, Box<dyn Fn() -> Vec<Trip>>)> = Vec::new();
    for (name, path) in files("map") {
        maps.push((name, Box::new(move || read_trips(&path))));
    }
    if maps.is_empty() {
        maps.push(("obstacles".into(), Box::new(|| Tiles::scattered(512, 0).trips(TRIPS))));
        maps.push(("rooms".into(), Box::new(|| Tiles::rooms(512, 32).trips(TRIPS))));
        maps.push(("maze".into(), Box::new(|| Tiles::maze(512).trips(TRIPS))));
    }
    for (name, trips) in &maps {
        hold(judge, (EIGHT_WAYS, name), trips, |trips| eight_ways(trips));
    }
    for (name, trips) in &maps {
        hold(judge, (FOUR_WAYS, name), trips, |trips| four_ways(trips));
    }
}

fn read_trips(map: &Path) -> Vec<Trip> {
    let grid = read(map, |file| movingai::read_map(file, Limits::default()));
    let scenarios =
        read(&map.with_extension("map.scen"), |file| movingai::read_scenarios(file, &grid));
    let tiles = Rc::new(Tiles::of(&grid));
    let trip =
        |one: movingai::Scenario| Trip { tiles: tiles.clone(), from: one.start, to: one.goal };
    sample(&scenarios, TRIPS).into_iter().map(trip).collect()
}

fn grid_of(tiles: &Tiles, moves: Moves) -> Grid {
    let mut grid = Grid::from_fn(tiles.width, tiles.height, |cell| tiles.is_open(cell)).unwrap();
    grid.set_moves(moves);
    grid
}

fn eight_ways(trips: &[Trip]) -> Race<'_> {
    let (grid, mut search) = (grid_of(&trips[0].tiles, Moves::Eight), GridSearch::new());
    Race::new(trips.len())
        .enter(REUSED, trips, move |trip| {
            let path = search.shortest_path(&grid, trip.from, trip.to).unwrap()?;
            // The same length in the peer's units.
            let steps = path.labels().len() as u64;
            let diagonals = (path.cost().as_f64() - steps as f64) / (2_f64.sqrt() - 1.0);
            Some(
                steps * u64::from(STRAIGHT)
                    + diagonals.round() as u64 * u64::from(DIAGONAL - STRAIGHT),
            )
        })
        .enter(PATHFINDING, trips, |trip| their_astar(trip, |&cell| trip.edges(cell)))
        .enter(PATHFINDING, trips, |trip| their_astar(trip, |&cell| listed(trip.edges(cell))))
}

fn four_ways(trips: &[Trip]) -> Race<'_> {
    let tiles = &trips[0].tiles;
    let (grid, mut search) = (grid_of(tiles, Moves::Four), GridSearch::new());
    let mut theirs = PathingGrid::new(tiles.width as usize, tiles.height as usize, false);
    theirs.allow_diagonal_move = false;
    for (x, y) in (0..tiles.height).flat_map(|y| (0..tiles.width).map(move |x| (x, y))) {
        theirs.set(x as i32, y as i32, !tiles.is_open((x, y)));
    }
    theirs.generate_components();
    let point = |(x, y): Point| grid_util::point::Point::new(x as i32, y as i32);
    Race::new(trips.len())
        .enter(REUSED, trips, move |trip| {
            their_steps(
                search
                    .shortest_path(&grid, trip.from, trip.to)
                    .unwrap()
                    .map(|path| path.into_states()),
            )
        })
        .enter(GRID_PATHFINDING, trips, move |trip| {
            their_steps(theirs.get_path_single_goal(point(trip.from), point(trip.to), false))
        })
}
