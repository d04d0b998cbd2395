//! Ordinary things that a game does to its map, each against the time without it or with A*.

use bestfirst::spaces::{Grid, GridSearch, Moves, Point};
use bestfirst_benches::problems::maps::Tiles;
use bestfirst_benches::race::{Judge, Race, Side, Table, hold};
use fastrand::Rng;

use crate::ASTAR;
use crate::worlds::{Ends, entry, grid_of, prepared, with_patches, with_terrain};

const WITH: Side = Side("with");
const WITHOUT: Side = Side("without");
const SHORTEST_PATH: Side = Side("shortest_path");
const FULL_SEARCH: Side = Side("full search");

const COSTS: Table = Table::new("costs", "What costs do to a query", &[(WITHOUT, WITH)]);
const OPEN: Table = Table::new("open", "Maps that suit A*", &[(SHORTEST_PATH, ASTAR)]);
const WALLED: Table = Table::new(
    "walled",
    "A goal that is walled in, on 512² with terrain",
    &[(SHORTEST_PATH, FULL_SEARCH)],
);

pub fn run(judge: &mut dyn Judge) {
    costs(judge);
    open_maps(judge);
    walled_goals(judge);
}

/// Trips between random open cells that are at most `reach` apart on each axis.
fn trips(grid: &Grid, count: usize, reach: u32) -> Vec<Ends> {
    let mut rng = Rng::with_seed(5);
    let mut near =
        |at: u32, reach: u32, len: u32| rng.u32(at.saturating_sub(reach)..len.min(at + reach + 1));
    let (width, height) = (grid.width(), grid.height());
    let ends = std::iter::repeat_with(|| {
        let (x, y) = (near(0, width, width), near(0, height, height));
        ((x, y), (near(x, reach, width), near(y, reach, height)))
    });
    ends.filter(|&(start, goal)| grid.is_open(start) && grid.is_open(goal)).take(count).collect()
}

fn rooms() -> Grid {
    grid_of(&Tiles::rooms(512, 32), Moves::Eight)
}

fn costs(judge: &mut dyn Judge) {
    const CELL: Point = (240, 240);
    fn edited(cost: u32, open: bool) -> Grid {
        let mut grid = rooms();
        grid.set_cost(CELL, cost).and(grid.set_open(CELL, open)).unwrap();
        grid
    }
    let cases: [(&str, fn() -> [Grid; 2]); 3] = [
        ("one cell costs 2", || [edited(1, true), edited(2, true)]),
        ("that cell is walled over", || [edited(1, false), edited(2, false)]),
        ("10 and 30, not 1 and 3", || {
            [[1, 3], [10, 30]].map(|costs| with_patches(rooms(), 16, &costs))
        }),
    ];
    for (name, grids) in cases {
        hold(
            judge,
            (COSTS, name),
            || (grids(), trips(&rooms(), 20, 512)),
            |([without, with], ends)| {
                // Lengths differ between the maps, so the answer is only where the path ends.
                let enter = |side, grid| {
                    let mut search = GridSearch::new();
                    Race::new(ends.len()).enter(side, ends, move |&(start, goal)| {
                        Some(search.shortest_path(grid, start, goal).unwrap()?.end().0.into())
                    })
                };
                enter(WITHOUT, without).and(enter(WITH, with))
            },
        );
    }
}

fn sprinkled(side: u32, one_in: u32, moves: Moves) -> Grid {
    let mut rng = Rng::with_seed(6);
    let mut grid = Grid::from_fn(side, side, |_| rng.u32(..one_in) > 0).unwrap();
    grid.set_moves(moves);
    grid
}

fn open(side: u32, is_open: fn(Point) -> bool) -> Grid {
    Grid::from_fn(side, side, is_open).unwrap()
}

fn open_maps(judge: &mut dyn Judge) {
    fn roamed(grid: Grid, reach: u32) -> (Grid, Vec<Ends>) {
        let ends = trips(&grid, 20, reach);
        (grid, ends)
    }
    const NEAR: Ends = ((4_000, 4_000), (4_003, 4_000));
    let cases: [(&str, fn() -> (Grid, Vec<Ends>)); 15] = [
        ("three cells on an empty 8192²", || (open(8_192, |_| true), vec![NEAR])),
        ("the same, round a pillar", || (open(8_192, |cell| cell != (4_001, 4_000)), vec![NEAR])),
        ("the same, round a wall of 5", || {
            (open(8_192, |(x, y)| x != 4_001 || y.abs_diff(4_000) > 2), vec![NEAR])
        }),
        ("the same, round a wall of 41", || {
            (open(8_192, |(x, y)| x != 4_001 || y.abs_diff(4_000) > 20), vec![NEAR])
        }),
        ("four ways, 2048², 1 in 10,000 blocked", || {
            roamed(sprinkled(2_048, 10_000, Moves::Four), 2_048)
        }),
        ("eight ways, the same", || roamed(sprinkled(2_048, 10_000, Moves::Eight), 2_048)),
        ("four ways, 1 in 100 blocked", || roamed(sprinkled(1_024, 100, Moves::Four), 1_024)),
        ("eight ways, 1 in 100 blocked", || roamed(sprinkled(1_024, 100, Moves::Eight), 1_024)),
        ("four ways, 1 in 10 blocked", || roamed(sprinkled(512, 10, Moves::Four), 512)),
        ("short trips, 1 in 20 blocked", || roamed(sprinkled(512, 20, Moves::Eight), 8)),
        ("along a row of pillars", || {
            let grid = open(2_048, |(x, y)| (y != 999 || x % 2 == 0) && (x, y) != (1_990, 1_000));
            (grid, vec![((0, 1_000), (2_000, 1_000))])
        }),
        ("a pillar on every other cell", || {
            roamed(open(512, |(x, y)| x % 2 == 0 || y % 2 == 0), 200)
        }),
        ("each cell has a cost of its own", || {
            roamed(with_patches(open(256, |_| true), 1, &[1, 2, 3]), 256)
        }),
        ("1 cell in 50 is dear", || {
            let costs = std::array::from_fn::<_, 50, _>(|n| if n == 0 { 5 } else { 1 });
            roamed(with_patches(open(512, |_| true), 1, &costs), 512)
        }),
        ("prepared, in wide patches", || {
            roamed(prepared(with_patches(open(512, |_| true), 64, &[1, 2, 3])), 512)
        }),
    ];
    for (name, build) in cases {
        hold(judge, (OPEN, name), build, |(grid, ends)| {
            entry(SHORTEST_PATH, ends, grid.clone(), GridSearch::shortest_path).and(entry(
                ASTAR,
                ends,
                grid.clone(),
                GridSearch::astar,
            ))
        });
    }
}

fn walled_goals(judge: &mut dyn Judge) {
    fn walled(mut grid: Grid, radius: u32) -> Grid {
        for (x, y) in crate::worlds::cells(&grid) {
            if x.abs_diff(400).max(y.abs_diff(400)) == radius {
                grid.set_open((x, y), false).unwrap();
            }
        }
        grid
    }
    let cases: [(&str, fn(Grid) -> Grid); 4] = [
        ("in a room of 9×9", |grid| walled(grid, 5)),
        ("in a yard of 99×99", |grid| walled(grid, 50)),
        ("in the yard, walled after `prepare`", |grid| walled(prepared(grid), 50)),
        ("in the yard, walled before `prepare`", |grid| prepared(walled(grid, 50))),
    ];
    for (name, build) in cases {
        let build = || (with_terrain(rooms()), build, [((10, 10), (400, 400))]);
        hold(judge, (WALLED, name), build, |(grid, build, ends)| {
            entry(SHORTEST_PATH, ends, build(grid.clone()), GridSearch::shortest_path).and(entry(
                FULL_SEARCH,
                ends,
                walled(grid.clone(), 50),
                GridSearch::dijkstra,
            ))
        });
    }
}
