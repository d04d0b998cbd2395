//! Peak heap bytes of one call, beside `pathfinding`, from tiny searches to large ones. It is a
//! program of its own because counting slows the allocator.

mod contest;

use bestfirst_benches::problems::maps::{Tiles, crossings};
use bestfirst_benches::problems::puzzles::{lock, whole_eight_puzzle};
use bestfirst_benches::problems::recosted;
use bestfirst_benches::problems::roads::road_like;
use bestfirst_benches::race::{
    Judge, ONE_CALL, PATHFINDING, Race, Side, Table, filter_words, hold,
};
use bestfirst_benches::sides::{astar, bfs, dijkstra};

use self::contest::{closed_maze, errands, forests};

const MEMORY: Table = Table::new("memory", "Memory", &[(ONE_CALL, PATHFINDING)]);

/// A search counts as large if `pathfinding` takes this many bytes for it.
const LARGE: u64 = 1_000_000;

fn main() {
    let mut peaks = Peaks { words: filter_words(), rows: Vec::new() };
    run(&mut peaks);
    for (title, least_bytes) in [("worst", 0), ("worst above 1 MB", LARGE)] {
        let rows = peaks.rows.iter().filter(|row| row.theirs >= least_bytes);
        if let Some(worst) = rows.max_by_key(|row| row.percent) {
            println!("| **{title}** ({}) | | | **{}%** |", worst.name, worst.percent);
        }
    }
}

/// Tables grow in leaps, so the share swings with the size, and many sizes are tried.
fn run(judge: &mut dyn Judge) {
    const SIDES: [u32; 9] = [2, 4, 8, 16, 32, 50, 100, 316, 1_000];
    for side in SIDES {
        let name = format!("Dijkstra, forest: {side}×{side}");
        hold(judge, (MEMORY, &name), || forests(side, 1), |all| dijkstra(all));
    }
    for side in [8, 50, 1_000] {
        let name = format!("Dijkstra, forest: {side}×{side}, usize pairs");
        let widened = || recosted(forests(side, 1), |(a, b)| (a as usize, b as usize));
        hold(judge, (MEMORY, &name), widened, |all| dijkstra(all));
    }
    for (rooms, traps) in [(10, 2), (100, 5), (1_000, 10)] {
        let name = format!("Dijkstra, trap maze: {rooms} rooms, {traps} traps");
        hold(judge, (MEMORY, &name), || closed_maze(rooms, traps), |all| dijkstra(all));
    }
    for side in [5, 20, 100, 500] {
        let name = format!("Dijkstra, roads: {side}×{side} junctions");
        hold(judge, (MEMORY, &name), || road_like(side).random_drives(4), |all| dijkstra(all));
    }
    for side in [8, 64, 512] {
        let name = format!("A*, obstacles: {side}×{side}");
        hold(judge, (MEMORY, &name), || Tiles::scattered(side, 0).trips(8), |all| astar(all));
    }
    hold(judge, (MEMORY, "A*, 512×512 maze"), || Tiles::maze(512).trips(8), |all| astar(all));
    for side in SIDES {
        let name = format!("BFS, grid: {side}×{side}");
        hold(judge, (MEMORY, &name), || crossings(side, 1), |all| bfs(all));
    }
    for (size, rectangles) in [(50, 4), (1_000, 100)] {
        let name = format!("BFS, outline: {rectangles} rectangles");
        hold(judge, (MEMORY, &name), || errands(size, rectangles, 1), |all| bfs(all));
    }
    hold(judge, (MEMORY, "BFS, the whole 8-puzzle"), whole_eight_puzzle, |all| bfs(all));
    for wheels in [1, 3, 5] {
        let name = format!("BFS, strings: {}", 10_u32.pow(wheels));
        hold(judge, (MEMORY, &name), || lock(wheels as usize), |all| bfs(all));
    }
}

struct Peaks {
    words: Vec<String>,
    rows: Vec<Row>,
}

struct Row {
    name: String,
    theirs: u64,
    percent: u64,
}

impl Judge for Peaks {
    fn wants(&self, table: Table, name: &str) -> bool {
        table.matches(name, &self.words)
    }

    fn judge(&mut self, table: Table, name: &str, mut race: Race<'_>) {
        if self.rows.is_empty() {
            println!("\n### {}\n\n| peak bytes | one call | pathfinding | share |", table.title);
            println!("| --- | --- | --- | --- |");
        }
        let mut answers = Vec::with_capacity(race.contenders.len());
        let mut peak = |side: Side| {
            let entries = race.contenders.iter_mut().filter(|one| one.side == side);
            let peaks =
                entries.map(|one| allocation_counter::measure(|| answers.push((one.run)())));
            peaks.map(|peak| peak.bytes_max).min().expect("every workload has this side")
        };
        let (ours, theirs) = (peak(ONE_CALL), peak(PATHFINDING));
        assert!(answers.iter().all(|&answer| answer == answers[0]), "{name}: the answers differ");
        let percent = (100 * ours).div_ceil(theirs);
        println!("| {name} | {ours} | {theirs} | {percent}% |");
        self.rows.push(Row { name: name.into(), theirs, percent });
    }
}
