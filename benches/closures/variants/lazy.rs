//! Searches as iterators. Each side goes through every state that it can reach.

use pathfinding::prelude as peer;

use bestfirst_benches::problems::maps::{Tiles, Trip, crossings};
use bestfirst_benches::problems::roads::{Drive, road_like};
use bestfirst_benches::race::{Judge, ONE_CALL, PATHFINDING, Race, Table, hold};
use bestfirst_benches::sides::{Guided, Unweighted, Weighted, listed, their_astar};

const LAZY: Table = Table {
    has_mean: true,
    ..Table::new("lazy", "One state at a time", &[(ONE_CALL, PATHFINDING)])
};

pub fn run(judge: &mut dyn Judge) {
    let maps: [(&str, fn() -> Vec<Trip>); 3] = [
        ("grids 30×30", || crossings(30, 20)),
        ("grid 500×500", || crossings(500, 1)),
        ("maze 600×600", || Tiles::maze(600).trips(1)),
    ];
    let roads = || road_like(500).drives([(0, 0)]);
    hold(judge, (LAZY, "dijkstra_reach: 250,000 junctions"), roads, |all| along_roads(all));
    let races: [(&str, fn(&[Trip]) -> Race<'_>); 4] = [
        ("dijkstra_reach", by_cost),
        ("astar_reach", by_estimate),
        ("bfs_reach", by_steps),
        ("dfs_reach", depth_first),
    ];
    for (search, race) in races {
        for (map, trips) in maps {
            hold(judge, (LAZY, &format!("{search}: {map}")), trips, |all| race(all));
        }
    }
}

/// It depends on the order of the cells.
fn fold_cells(cells: impl Iterator<Item = (u32, u32)>) -> Option<u64> {
    Some(cells.fold(0, |sum: u64, (x, y)| sum.rotate_left(1) ^ u64::from(x << 16 | y)))
}

fn along_roads(drives: &[Drive<u32>]) -> Race<'_> {
    Race::new(drives.len())
        .enter(ONE_CALL, drives, |p| {
            let visits = bestfirst::dijkstra_reach(p.from, |&node, out| out.extend(p.edges(node)));
            Some(visits.map(|visit| u64::from(visit.unwrap().cost)).sum())
        })
        .enter(PATHFINDING, drives, |p| {
            let visits = peer::dijkstra_reach(&p.from, |&node| p.edges(node));
            Some(visits.map(|visit| u64::from(visit.total_cost)).sum())
        })
}

fn by_cost(trips: &[Trip]) -> Race<'_> {
    Race::new(trips.len())
        .enter(ONE_CALL, trips, |p| {
            let visits = bestfirst::dijkstra_reach(p.from, |&cell, out| out.extend(p.edges(cell)));
            Some(visits.map(|visit| u64::from(visit.unwrap().cost)).sum())
        })
        .enter(PATHFINDING, trips, |p| {
            let visits = peer::dijkstra_reach(&p.from, |&cell| p.edges(cell));
            Some(visits.map(|visit| u64::from(visit.total_cost)).sum())
        })
        .enter(PATHFINDING, trips, |p| {
            let visits = peer::dijkstra_reach(&p.from, |&cell| listed(p.edges(cell)));
            Some(visits.map(|visit| u64::from(visit.total_cost)).sum())
        })
}

/// `pathfinding` has no such iterator, so it runs `astar`, and we iterate up to the goal.
fn by_estimate(trips: &[Trip]) -> Race<'_> {
    Race::new(trips.len())
        .enter(ONE_CALL, trips, |p| {
            let edges = |&cell: &_, out: &mut bestfirst::Edges<_, _>| out.extend(p.edges(cell));
            let visits = bestfirst::astar_reach(p.from, edges, |cell| p.estimate(cell));
            visits
                .map(Result::unwrap)
                .find(|visit| visit.state == p.to)
                .map(|goal| goal.cost.into())
        })
        .enter(PATHFINDING, trips, |p| their_astar(p, |&cell| p.edges(cell)))
        .enter(PATHFINDING, trips, |p| their_astar(p, |&cell| listed(p.edges(cell))))
}

fn by_steps(trips: &[Trip]) -> Race<'_> {
    Race::new(trips.len())
        .enter(ONE_CALL, trips, |p| {
            let visits = bestfirst::bfs_reach(p.from, |cell, out| out.extend(p.steps(cell)));
            fold_cells(visits.map(|visit| visit.unwrap().state))
        })
        .enter(PATHFINDING, trips, |p| fold_cells(peer::bfs_reach(p.from, |cell| p.steps(cell))))
        .enter(PATHFINDING, trips, |p| {
            fold_cells(peer::bfs_reach(p.from, |cell| listed(p.steps(cell))))
        })
}

fn depth_first(trips: &[Trip]) -> Race<'_> {
    Race::new(trips.len())
        .enter(ONE_CALL, trips, |p| {
            let visits = bestfirst::dfs_reach(p.from, |cell, out| out.extend(p.steps(cell)));
            fold_cells(visits.map(|visit| visit.unwrap().state))
        })
        .enter(PATHFINDING, trips, |p| fold_cells(peer::dfs_reach(p.from, |cell| p.steps(cell))))
}
