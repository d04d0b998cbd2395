//! The other searches that `pathfinding` has too, and Dijkstra against `petgraph`.

#[allow(dead_code)]
#[path = "../../../examples/fifteen_puzzle/model.rs"]
mod fifteen_puzzle;
mod lazy;
mod lists;
mod traversals;

use fastrand::Rng;
use pathfinding::prelude as peer;
use petgraph::csr::Csr;

use self::fifteen_puzzle::{Board, Estimate, SOLVED};
use bestfirst_benches::problems::maps::{Trip, crossings};
use bestfirst_benches::problems::puzzles::{EightPuzzle, any, scrambled_eight_puzzles};
use bestfirst_benches::problems::roads::{Drive, road_like};
use bestfirst_benches::race::{Judge, ONE_CALL, PATHFINDING, PETGRAPH, Race, Table, digest, hold};
use bestfirst_benches::sides::{
    Unweighted, Weighted, listed, our_answer, their_answer, their_steps,
};

const FAMILY: Table = Table {
    has_mean: true,
    ..Table::new("family", "The rest of the family", &[(ONE_CALL, PATHFINDING)])
};

const ON_ROADS: Table =
    Table::new("petgraph", "Dijkstra against `petgraph`", &[(ONE_CALL, PETGRAPH)]);

pub fn main() {
    bestfirst_benches::report::print(run);
}

fn run(judge: &mut dyn Judge) {
    let drives = || road_like(500).random_drives(8);
    hold(judge, (FAMILY, "bidirectional_dijkstra, 250,000 junctions"), drives, |all| {
        from_both_ends(all)
    });
    let boards = || scrambled_eight_puzzles(50);
    hold(judge, (FAMILY, "bidirectional_bfs, 8-puzzles"), boards, |all| steps_from_both_ends(all));
    let one = || road_like(500).drives([(0, 0)]);
    hold(judge, (FAMILY, "dijkstra_all, 250,000 junctions"), one, |all| to_everywhere(all));
    for (side, junctions) in [(200, "40,000"), (500, "250,000")] {
        let name = format!("bellman_ford: {junctions} junctions");
        hold(judge, (FAMILY, &name), || hilly_drives(side), |all| with_negative_costs(all));
    }
    let boards = || (scrambled_fifteen_puzzles(12), Estimate::new());
    hold(judge, (FAMILY, "idastar, 15-puzzles"), boards, |(all, estimate)| {
        deepening(all, estimate)
    });
    let one = || road_like(100).random_drives(1);
    hold(judge, (FAMILY, "100 k_shortest_paths, 10,000 junctions"), one, |all| hundred_best(all));
    hold(
        judge,
        (FAMILY, "all_shortest_paths, grids 10×10"),
        || crossings(10, 50),
        |all| every_tie(all),
    );
    let drives = || road_like(500).random_drives(4);
    hold(judge, (ON_ROADS, "250,000 junctions"), drives, |all| against_petgraph(all));
    lazy::run(judge);
    traversals::run(judge);
    lists::run(judge);
}

/// petgraph has two ways: `dijkstra` gives only the cost, and `astar` the path too.
fn against_petgraph(drives: &[Drive<u32>]) -> Race<'_> {
    let graph: Csr<(), u32> = drives[0].network.for_petgraph(|time| time);
    let copy = graph.clone();
    Race::new(drives.len())
        .enter(ONE_CALL, drives, |p| {
            let is_goal = |&node: &u32| node == p.to;
            our_answer(bestfirst::dijkstra(p.from, |&node, out| out.extend(p.edges(node)), is_goal))
        })
        .enter(PETGRAPH, drives, move |p| {
            let costs = petgraph::algo::dijkstra(&graph, p.from, Some(p.to), |edge| *edge.weight());
            costs.get(&p.to).map(|&cost| cost.into())
        })
        .enter(PETGRAPH, drives, move |p| {
            let is_goal = |node| node == p.to;
            let found = petgraph::algo::astar(&copy, p.from, is_goal, |edge| *edge.weight(), |_| 0);
            their_answer::<u32, _>(found.map(|(cost, path)| (path, cost)))
        })
}

/// The roads are two-way, so one closure serves both sides.
fn from_both_ends(drives: &[Drive<u32>]) -> Race<'_> {
    Race::new(drives.len())
        .enter(ONE_CALL, drives, |p| {
            let roads = |&node: &u32, out: &mut bestfirst::Edges<_, _>| out.extend(p.edges(node));
            our_answer(bestfirst::bidirectional_dijkstra(p.from, roads, roads, p.to))
        })
        .enter(PATHFINDING, drives, |p| {
            let roads = |&node: &u32| p.edges(node);
            their_answer::<u32, _>(peer::dijkstra_bidirectional(&p.from, &p.to, roads, roads))
        })
}

fn steps_from_both_ends(puzzles: &[EightPuzzle]) -> Race<'_> {
    Race::new(puzzles.len())
        .enter(ONE_CALL, puzzles, |p| {
            let slides = |board: &_, out: &mut bestfirst::Steps<_>| out.extend(p.steps(board));
            our_answer(bestfirst::bidirectional_bfs(p.from, slides, slides, p.to))
        })
        .enter(PATHFINDING, puzzles, |p| {
            let slides = |board: &_| p.steps(board);
            their_steps(peer::bfs_bidirectional(&p.from, &p.to, slides, slides))
        })
        .enter(PATHFINDING, puzzles, |p| {
            let slides = |board: &_| listed(p.steps(board));
            their_steps(peer::bfs_bidirectional(&p.from, &p.to, slides, slides))
        })
}

fn to_everywhere(drives: &[Drive<u32>]) -> Race<'_> {
    Race::new(drives.len())
        .enter(ONE_CALL, drives, |p| {
            let all = bestfirst::dijkstra_all(p.from, |&node, out| out.extend(p.edges(node)), None);
            Some(all.unwrap().iter().map(|(_, cost)| u64::from(cost)).sum())
        })
        .enter(PATHFINDING, drives, |p| {
            let all = peer::dijkstra_all(&p.from, |&node| p.edges(node));
            Some(all.values().map(|&(_, cost)| u64::from(cost)).sum())
        })
}

/// Going downhill gains more than the road costs, but no round trip does.
fn hilly_drives(side: u32) -> Vec<Drive<i64>> {
    let (flat, mut rng) = (road_like(side), Rng::with_seed(8));
    let heights: Vec<i64> = (0..flat.nodes()).map(|_| rng.i64(0..5_000)).collect();
    let climb = |from: u32, to: u32| heights[to as usize] - heights[from as usize];
    flat.with_costs(|(from, to, time)| i64::from(time) + climb(from, to)).random_drives(3)
}

fn with_negative_costs(drives: &[Drive<i64>]) -> Race<'_> {
    Race::new(drives.len())
        .enter(ONE_CALL, drives, |p| {
            let all = bestfirst::bellman_ford(p.from, |&node, out| out.extend(p.edges(node)));
            our_answer(Ok(all.unwrap().unwrap().path_to(&p.to)))
        })
        .enter(PATHFINDING, drives, |p| {
            let found = peer::bellman_ford(&p.from, |&node| p.edges(node), |&node| node == p.to);
            their_answer::<i64, _>(found.unwrap())
        })
}

fn scrambled_fifteen_puzzles(count: usize) -> Vec<Board> {
    let mut rng = Rng::with_seed(6);
    let mut scramble = || (0..150).fold(SOLVED, |board, _| any(&mut rng, board.slides()).0);
    (0..count).map(|_| scramble()).collect()
}

fn deepening<'a>(boards: &'a [Board], estimate: &'a Estimate) -> Race<'a> {
    let slides = |&board: &Board| board.slides().map(|(next, _)| (next, 1));
    let (to_go, is_solved) =
        (|&board: &Board| estimate.of(board), |&board: &Board| board == SOLVED);
    Race::new(boards.len())
        .enter(ONE_CALL, boards, move |&board| {
            our_answer(bestfirst::idastar(
                board,
                |board, out| out.extend(slides(board)),
                to_go,
                is_solved,
            ))
        })
        .enter(PATHFINDING, boards, move |board| {
            their_answer::<u32, _>(peer::idastar(board, slides, to_go, is_solved))
        })
        .enter(PATHFINDING, boards, move |board| {
            their_answer::<u32, _>(peer::idastar(
                board,
                |board| listed(slides(board)),
                to_go,
                is_solved,
            ))
        })
}

fn hundred_best(drives: &[Drive<u32>]) -> Race<'_> {
    Race::new(drives.len())
        .enter(ONE_CALL, drives, |p| {
            let paths = bestfirst::k_shortest_paths(
                p.from,
                |&node, out| out.extend(p.edges(node)),
                |&node| node == p.to,
            );
            Some(digest(paths.take(100).map(|path| our_answer(path.map(Some)))))
        })
        .enter(PATHFINDING, drives, |p| {
            let paths = peer::yen(&p.from, |&node| p.edges(node), |&node| node == p.to, 100);
            Some(digest(paths.into_iter().map(|path| their_answer::<u32, _>(Some(path)))))
        })
}

/// Both sides list every path.
fn every_tie(trips: &[Trip]) -> Race<'_> {
    Race::new(trips.len())
        .enter(ONE_CALL, trips, |p| {
            let ties = bestfirst::all_shortest_paths(
                p.from,
                |cell, out| out.extend(p.steps(cell).map(|next| (next, 1_u32))),
                |&cell| cell == p.to,
            );
            Some(ties.unwrap()?.paths().map(|path| path.states().len() as u64).sum())
        })
        .enter(PATHFINDING, trips, |p| {
            let ties = peer::astar_bag(
                &p.from,
                |cell| p.steps(cell).map(|next| (next, 1_u32)),
                |_| 0,
                |&cell| cell == p.to,
            );
            Some(ties?.0.map(|path| path.len() as u64).sum())
        })
}
