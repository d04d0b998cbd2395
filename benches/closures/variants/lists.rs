//! Lists of paths: ties with a heuristic, and what floats cost the k best.

use fastrand::Rng;
use pathfinding::prelude as peer;

use bestfirst::{Cost, FloatCost};
use bestfirst_benches::problems::maps::{STRAIGHT, Tiles};
use bestfirst_benches::problems::roads::{Drive, Network, road_like};
use bestfirst_benches::race::{Judge, ONE_CALL, PATHFINDING, Race, Side, Table, digest, hold};
use bestfirst_benches::sides::Weighted;

const FLOATS: Side = Side("floats");
const INTEGERS: Side = Side("integers");

const TIES: Table = Table::new("ties", "Ties with a heuristic", &[(ONE_CALL, PATHFINDING)]);
const ROUNDING: Table = Table::new("floats", "The 100 best paths", &[(INTEGERS, FLOATS)]);

type Square = (i32, i32);

pub fn run(judge: &mut dyn Judge) {
    for goal @ (x, y) in [(600, 300), (150, 150), (200, 30)] {
        let name = format!("a knight to ({x}, {y})");
        hold(judge, (TIES, &name), || [goal], |all| knight_ties(all));
    }
    let rows: [(&str, fn() -> Vec<Drive<u32>>, f64); 6] = [
        ("10,000 junctions, in tenths", || road_like(100).random_drives(3), 10.0),
        ("cells that cost 1 to 9", field, 1.0),
        ("cells that cost 0.1 to 0.9", field, 10.0),
        ("a map with diagonal steps", octile_map, STRAIGHT.into()),
        ("an open grid, every step 0.1", || open_grid(&[(1, 0, 1), (0, 1, 1)]), 10.0),
        (
            "an open grid with diagonal steps",
            || open_grid(&[(1, 0, 10), (0, 1, 10), (1, 1, 14)]),
            10.0,
        ),
    ];
    for (name, drives, unit) in rows {
        hold(judge, (ROUNDING, name), drives, |all| with_and_without_rounding(all, unit));
    }
}

#[inline]
fn jumps(&(x, y): &Square) -> [(Square, u32); 8] {
    let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
    jumps.map(|(dx, dy)| ((x + dx, y + dy), 1))
}

#[inline]
fn fewest_jumps(from: &Square, to: &Square) -> u32 {
    let (across, up) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    across.max(up).div_ceil(2).max((across + up).div_ceil(3))
}

/// Both sides find all ties, and list the first.
fn knight_ties(goals: &[Square]) -> Race<'_> {
    Race::new(goals.len())
        .enter(ONE_CALL, goals, |goal| {
            let ties = bestfirst::all_shortest_paths_guided(
                (0, 0),
                |square, out| out.extend(jumps(square)),
                |square| fewest_jumps(square, goal),
                |square| square == goal,
            );
            Some(ties.unwrap()?.paths().next()?.len() as u64)
        })
        .enter(PATHFINDING, goals, |goal| {
            let ties = peer::astar_bag(
                &(0, 0),
                jumps,
                |square| fewest_jumps(square, goal),
                |at| at == goal,
            );
            Some(ties?.0.next()?.len() as u64)
        })
}

/// The steps of a map of 100 by 100 cells, as a graph to be crossed from corner to corner.
fn across(tiles: Tiles, cost: impl Fn(u32, u32) -> Option<u32>) -> Vec<Drive<u32>> {
    let (trip, mut arcs) = (&tiles.trips(1)[0], Vec::new());
    for from in (0..10_000).filter(|cell| trip.tiles.is_open((cell % 100, cell / 100))) {
        for ((x, y), length) in trip.edges((from % 100, from / 100)) {
            arcs.extend(cost(y * 100 + x, length).map(|cost| (from, y * 100 + x, cost)));
        }
    }
    Network::new(10_000, arcs).drives([(0, 9_999)])
}

fn field() -> Vec<Drive<u32>> {
    let mut rng = Rng::with_seed(9);
    let costs = Vec::from_iter((0..10_000).map(|_| rng.u32(1..=9)));
    across(Tiles::scattered(100, 0), |to, length| (length == STRAIGHT).then(|| costs[to as usize]))
}

fn octile_map() -> Vec<Drive<u32>> {
    across(Tiles::scattered(100, 0), |_, length| Some(length))
}

/// Countless paths tie. Each step, given as across, down and cost, can be taken both ways.
fn open_grid(steps: &[(u32, u32, u32)]) -> Vec<Drive<u32>> {
    let mut arcs = Vec::new();
    for from in 0..100 * 60 {
        for &(across, down, cost) in steps {
            let to = from + across + 100 * down;
            if from % 100 + across < 100 && to < 100 * 60 {
                arcs.extend([(from, to, cost), (to, from, cost)]);
            }
        }
    }
    Network::new(100 * 60, arcs).drives([(0, 100 * 60 - 1)])
}

fn with_and_without_rounding(drives: &[Drive<u32>], unit: f64) -> Race<'_> {
    Race::new(drives.len())
        .enter(INTEGERS, drives, |p| hundred_best(p, |cost| cost, u64::from))
        .enter(FLOATS, drives, move |p| {
            let whole = |cost: FloatCost<f64>| (cost.get() * unit).round() as u64;
            hundred_best(p, |cost| FloatCost::new(f64::from(cost) / unit), whole)
        })
}

fn hundred_best<C: Cost>(
    p: &Drive<u32>,
    convert: impl Fn(u32) -> C,
    back: impl Fn(C) -> u64,
) -> Option<u64> {
    let paths = bestfirst::k_shortest_paths(
        p.from,
        |&node, out| out.extend(p.edges(node).map(|(to, cost)| (to, convert(cost)))),
        |&node| node == p.to,
    );
    Some(digest(paths.take(100).map(|path| Some(back(path.unwrap().cost())))))
}
