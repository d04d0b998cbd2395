//! `Grid`, on the maps under `BESTFIRST_DATA`, or else on generated ones.

mod cliffs;
mod figures;
mod worlds;

use bestfirst::spaces::{Grid, GridSearch, Moves, Point};
use bestfirst_benches::problems::maps::{DIAGONAL, STRAIGHT, Trip};
use bestfirst_benches::race::{Judge, PATHFINDING, Race, Side, Table, hold};
use bestfirst_benches::sides::{Weighted, listed, their_astar, their_steps};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;

use worlds::{Ends, World, entry, prepared, with_terrain};

const UNPREPARED: Side = Side("unprepared");
const PREPARED: Side = Side("prepared");
const ASTAR: Side = Side("astar");
const PREPARED_ASTAR: Side = Side("prepared astar");
const GRID_PATHFINDING: Side = Side("grid_pathfinding");

const EIGHT_WAYS: Table = Table {
    has_mean: true,
    ..Table::new(
        "grid8",
        "`Grid`, eight ways",
        &[(UNPREPARED, PATHFINDING), (PREPARED, PATHFINDING)],
    )
};

const FOUR_WAYS: Table = Table {
    has_mean: true,
    ..Table::new(
        "grid4",
        "`Grid`, four ways",
        &[(UNPREPARED, GRID_PATHFINDING), (PREPARED, GRID_PATHFINDING)],
    )
};

const TERRAIN: Table = Table {
    has_mean: true,
    ..Table::new(
        "terrain",
        "`Grid`, in patches of 16×16 cells that cost 1 to 8",
        &[(PREPARED, UNPREPARED), (UNPREPARED, ASTAR), (PREPARED, PREPARED_ASTAR)],
    )
};

/// For the races in which a query can take a tenth of a second.
const FEWER_TRIPS: usize = 14;

fn main() {
    let worlds = World::all();
    bestfirst_benches::report::print(|judge| run(judge, &worlds));
    figures::print(&worlds);
}

fn run(judge: &mut dyn Judge, worlds: &[World]) {
    for world in worlds {
        hold(judge, (EIGHT_WAYS, &world.name), || world, |world| eight_ways(world));
    }
    for world in worlds {
        hold(
            judge,
            (FOUR_WAYS, &world.name),
            || (world, world.ends(FEWER_TRIPS)),
            |(world, ends)| four_ways(world, ends),
        );
    }
    for world in worlds {
        let build = || (with_terrain(world.grid(Moves::Eight)), world.ends(FEWER_TRIPS));
        hold(judge, (TERRAIN, &world.name), build, |(grid, ends)| {
            let ready = prepared(grid.clone());
            entry(UNPREPARED, ends, grid.clone(), GridSearch::shortest_path)
                .and(entry(ASTAR, ends, grid.clone(), GridSearch::astar))
                .and(entry(PREPARED, ends, ready.clone(), GridSearch::shortest_path))
                .and(entry(PREPARED_ASTAR, ends, ready, GridSearch::astar))
        });
    }
    cliffs::run(judge);
}

fn eight_ways(world: &World) -> Race<'_> {
    let ours = |grid: Grid| {
        let mut search = GridSearch::new();
        move |trip: &Trip| {
            let path = search.shortest_path(&grid, trip.from, trip.to).unwrap()?;
            // The same length in the peer's units.
            let steps = path.labels().len() as u64;
            let diagonals = (path.cost().as_f64() - steps as f64) / (2_f64.sqrt() - 1.0);
            Some(
                steps * u64::from(STRAIGHT)
                    + diagonals.round() as u64 * u64::from(DIAGONAL - STRAIGHT),
            )
        }
    };
    let trips = &world.trips;
    Race::new(trips.len())
        .enter(UNPREPARED, trips, ours(world.grid(Moves::Eight)))
        .enter(PREPARED, trips, ours(prepared(world.grid(Moves::Eight))))
        .enter(PATHFINDING, trips, |trip| their_astar(trip, |&cell| trip.edges(cell)))
        .enter(PATHFINDING, trips, |trip| their_astar(trip, |&cell| listed(trip.edges(cell))))
}

fn four_ways<'a>(world: &World, ends: &'a [Ends]) -> Race<'a> {
    let ours = |grid: Grid| {
        let mut search = GridSearch::new();
        move |&(start, goal): &Ends| {
            let path = search.shortest_path(&grid, start, goal).unwrap();
            their_steps(path.map(|path| path.into_states()))
        }
    };
    let grid = world.grid(Moves::Four);
    let mut theirs = PathingGrid::new(grid.width() as usize, grid.height() as usize, false);
    theirs.allow_diagonal_move = false;
    for (x, y) in worlds::cells(&grid) {
        theirs.set(x as i32, y as i32, !grid.is_open((x, y)));
    }
    theirs.generate_components();
    let point = |(x, y): Point| grid_util::point::Point::new(x as i32, y as i32);
    Race::new(ends.len())
        .enter(UNPREPARED, ends, ours(grid.clone()))
        .enter(PREPARED, ends, ours(prepared(grid)))
        .enter(GRID_PATHFINDING, ends, move |&(start, goal)| {
            their_steps(theirs.get_path_single_goal(point(start), point(goal), false))
        })
}
