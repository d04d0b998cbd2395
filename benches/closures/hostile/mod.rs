//! Where a search may fall behind: costs with no key, huge sizes, and graphs that hurt queues.

mod graphs;

use bestfirst_benches::problems::maps::{Tiles, crossings};
use bestfirst_benches::problems::recosted;
use bestfirst_benches::problems::roads::road_like;
use bestfirst_benches::race::{Judge, ONE_CALL, PATHFINDING, Race, Table, hold};
use bestfirst_benches::sides::costs::Keyless;
use bestfirst_benches::sides::ways::{self, astar, dijkstra};
use bestfirst_benches::{report, sides};

use crate::contest::{closed_maze, forests};

const KEYLESS: Table = ways::table("keyless", "A cost with no integer key");

const GROWING: Table = Table {
    unit: "cell",
    ..Table::new("growing", "From small to large", &[(ONE_CALL, PATHFINDING)])
};

pub fn main() {
    report::print(|judge| {
        run_keyless(judge);
        run_growing(judge);
        graphs::run(judge);
    });
}

fn run_keyless(judge: &mut dyn Judge) {
    for (side, count) in [(8, 1_000), (50, 25), (500, 1)] {
        let name = format!("Dijkstra, forest: {side}×{side}");
        let forests = || recosted(forests(side, count), Keyless);
        hold(judge, (KEYLESS, &name), forests, |all| dijkstra(all));
    }
    let maze = || recosted(closed_maze(1_000, 8), Keyless);
    hold(judge, (KEYLESS, "Dijkstra, maze of 1000 rooms, 8 traps"), maze, |all| dijkstra(all));
    let drives = || recosted(road_like(500).random_drives(4), Keyless);
    hold(judge, (KEYLESS, "Dijkstra, 250,000 junctions"), drives, |all| dijkstra(all));
    let open = || recosted(Tiles::scattered(512, 0).trips(20), Keyless);
    hold(judge, (KEYLESS, "A*, 512×512 with obstacles"), open, |all| astar(all));
}

fn run_growing(judge: &mut dyn Judge) {
    let sizes: [(u32, &str); 2] = [(316, "100,000"), (2_000, "4 million")];
    for (side, cells) in sizes {
        hold(
            judge,
            (GROWING, &format!("Dijkstra, forest: {cells} cells")),
            || forests(side, 1),
            |all| Race { divisor: side * side, ..sides::dijkstra(all) },
        );
    }
    for (side, cells) in sizes {
        hold(
            judge,
            (GROWING, &format!("BFS, grid: {cells} cells")),
            || crossings(side, 1),
            |all| Race { divisor: side * side, ..sides::bfs(all) },
        );
    }
}
