//! Dijkstra, A* and BFS on everyday problems.

use bestfirst::FloatCost;
use petgraph::algo::Measure;
use petgraph::csr::Csr;

use crate::contest::{closed_maze, errands, forests};
use bestfirst_benches::problems::maps::{Tiles, crossings};
use bestfirst_benches::problems::puzzles::{lock, whole_eight_puzzle};
use bestfirst_benches::problems::recosted;
use bestfirst_benches::problems::roads::{Drive, road_like};
use bestfirst_benches::race::{
    BY_HAND, Judge, ONE_CALL, PATHFINDING, PETGRAPH, REUSED, Race, Table, hold,
};
use bestfirst_benches::sides::costs::{Comparable, Keyless};
use bestfirst_benches::sides::{astar, bfs, dense_astar, dense_bfs, dense_dijkstra, dijkstra};

pub const CORE: Table = Table {
    has_mean: true,
    ..Table::new(
        "core",
        "Dijkstra, A* and BFS",
        &[(ONE_CALL, PATHFINDING), (REUSED, BY_HAND), (ONE_CALL, PETGRAPH)],
    )
};

const KEYLESS: Table =
    Table::new("keyless", "A cost with no integer key", &[(ONE_CALL, PATHFINDING)]);

const GROWING: Table = Table {
    unit: "cell",
    ..Table::new("growing", "From small to large", &[(ONE_CALL, PATHFINDING)])
};

pub fn run(judge: &mut dyn Judge) {
    for (side, count) in [(8, 2_000), (50, 50), (1_000, 1)] {
        let name = format!("Dijkstra, forest {side}×{side}");
        hold(judge, (CORE, &name), || forests(side, count), |all| dense_dijkstra(all));
        let widened = || recosted(forests(side, count), |(a, b)| (a as usize, b as usize));
        hold(judge, (CORE, &format!("{name}, usize pairs")), widened, |all| dense_dijkstra(all));
    }
    for (rooms, traps) in [(1_000, 10), (20_000, 6)] {
        let name = format!("Dijkstra, maze of {rooms} rooms, {traps} traps");
        hold(judge, (CORE, &name), || closed_maze(rooms, traps), |all| dense_dijkstra(all));
    }
    let drives = || road_like(500).random_drives(6);
    hold(judge, (CORE, "Dijkstra, 250,000 junctions"), drives, |all| {
        on_roads(all, |time| time, u64::from)
    });
    let in_hours = || road_like(500).with_costs(|arc| FloatCost::new(f64::from(arc.2) / 3_600.0));
    hold(
        judge,
        (CORE, "Dijkstra, the same with floats"),
        || in_hours().random_drives(6),
        |all| on_roads(all, FloatCost::get, f64::to_bits),
    );

    let open = || Tiles::scattered(512, 0).trips(20);
    hold(judge, (CORE, "A*, 512×512 with obstacles"), open, |all| dense_astar(all));
    hold(judge, (CORE, "A*, 512×512 maze"), || Tiles::maze(512).trips(8), |all| dense_astar(all));

    for (size, rectangles, count) in [(50, 4, 100), (1_000, 100, 1)] {
        let name = format!("BFS, outline of {rectangles} rectangles");
        hold(judge, (CORE, &name), || errands(size, rectangles, count), |all| dense_bfs(all));
    }
    for (side, count) in [(12, 1_000), (1_000, 1)] {
        let name = format!("BFS, grid {side}×{side}");
        hold(judge, (CORE, &name), || crossings(side, count), |all| dense_bfs(all));
    }
    hold(judge, (CORE, "BFS, the whole 8-puzzle"), whole_eight_puzzle, |all| bfs(all));
    hold(judge, (CORE, "BFS, 100,000 strings"), || lock(5), |all| bfs(all));
}

/// Adds petgraph, in both of its ways: `dijkstra` gives only the cost, and `astar` the path too.
fn on_roads<C: Comparable, W: Measure + Copy + 'static>(
    drives: &[Drive<C>],
    weight: fn(C) -> W,
    digest: fn(W) -> u64,
) -> Race<'_> {
    let graph: Csr<(), W> = drives[0].network.for_petgraph(weight);
    let copy = graph.clone();
    dense_dijkstra(drives)
        .enter(PETGRAPH, drives, move |&Drive { from, to, .. }| {
            let costs = petgraph::algo::dijkstra(&graph, from, Some(to), |edge| *edge.weight());
            costs.get(&to).copied().map(digest)
        })
        .enter(PETGRAPH, drives, move |&Drive { from, to, .. }| {
            petgraph::algo::astar(
                &copy,
                from,
                |node| node == to,
                |edge| *edge.weight(),
                |_| W::default(),
            )
            .map(|(cost, _)| digest(cost))
        })
}

pub fn run_keyless(judge: &mut dyn Judge) {
    for (side, count) in [(8, 2_000), (50, 50), (1_000, 1)] {
        let name = format!("Dijkstra, forest {side}×{side}");
        hold(
            judge,
            (KEYLESS, &name),
            || recosted(forests(side, count), Keyless),
            |all| dijkstra(all),
        );
    }
    let maze = || recosted(closed_maze(1_000, 10), Keyless);
    hold(judge, (KEYLESS, "Dijkstra, maze of 1000 rooms, 10 traps"), maze, |all| dijkstra(all));
    let drives = || recosted(road_like(500).random_drives(6), Keyless);
    hold(judge, (KEYLESS, "Dijkstra, 250,000 junctions"), drives, |all| dijkstra(all));
    let open = || recosted(Tiles::scattered(512, 0).trips(20), Keyless);
    hold(judge, (KEYLESS, "A*, 512×512 with obstacles"), open, |all| astar(all));
}

pub fn run_growing(judge: &mut dyn Judge) {
    let sizes: [(u32, &str); 2] = [(316, "100,000"), (3_162, "10 million")];
    for (side, cells) in sizes {
        hold(
            judge,
            (GROWING, &format!("Dijkstra, forest of {cells} cells")),
            || forests(side, 1),
            |all| Race { divisor: side * side, ..dijkstra(all) },
        );
    }
    for (side, cells) in sizes {
        hold(
            judge,
            (GROWING, &format!("BFS, grid of {cells} cells")),
            || crossings(side, 1),
            |all| Race { divisor: side * side, ..bfs(all) },
        );
    }
}
