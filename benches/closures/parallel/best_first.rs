use std::f32::consts::TAU;
use std::hash::Hash;

use bestfirst::{Edges, Search};
use bestfirst_benches::race::{Judge, Table};

use super::{AGAINST_SERIAL, crane_moves, noise, race_threads, yard};

const SLOW: Table =
    Table::new("slow", "Dijkstra and A* with a slow closure", AGAINST_SERIAL).with_mean();
const CHEAP: Table =
    Table::new("cheap", "Dijkstra and A* with a cheap closure", AGAINST_SERIAL).with_mean();
const CORRIDOR: Table = Table::new("corridor", "Dijkstra on a narrow frontier", AGAINST_SERIAL);

/// Each search stops after so many expansions, unless it has run out of states.
const EXPANSIONS: u64 = 250_000;

pub fn run(judge: &mut dyn Judge) {
    with_slow_closures(judge);
    with_cheap_closures(judge);
    dijkstra(judge, (CORRIDOR, "a corridor"), 0_i32, |&at, out| {
        out.extend([(at - 1, 3), (at + 1, 2)]);
    });
}

fn with_slow_closures(judge: &mut dyn Judge) {
    dijkstra(judge, (SLOW, "Dijkstra, crates as `Vec<Vec<u8>>`"), yard(), |stacks, out| {
        out.extend(crane_moves(stacks));
    });
    // Each joint turns in 64 steps, and no link may touch a post.
    dijkstra(judge, (SLOW, "Dijkstra, an arm of four joints"), [0_u8; 4], |joints, out| {
        for (joint, by) in (0..4).flat_map(|joint| [(joint, 1), (joint, 63)]) {
            let mut next = *joints;
            next[joint] = (next[joint] + by) % 64;
            let (mut x, mut y, mut angle, mut is_clear) = (0.0, 0.0, 0.0, true);
            for turn in next {
                angle += f32::from(turn) * TAU / 64.0;
                (x, y) = (x + angle.cos(), y + angle.sin());
                is_clear &= [(2.0, 2.0), (-1.0, 2.5), (0.5, -3.0)]
                    .iter()
                    .all(|(a, b)| (x - a).hypot(y - b) > 0.4);
            }
            out.extend(is_clear.then_some((next, 40 - 7 * joint as u32)));
        }
    });
    let tiles = vec![14_u8, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
    astar(judge, (SLOW, "A*, the fifteen puzzle with conflicts"), tiles, slides, |tiles| {
        let lines = (0..4).flat_map(|at| [(at, 4, 1), (at, 1, 4)]);
        manhattan(tiles) + 2 * lines.map(|line| conflicts(tiles, line)).sum::<u32>()
    });
    // Each of its five arcs is tried at eight points, on ground whose roughness is its cost.
    let arcs = |&(x, y, heading): &(i32, i32, u8), out: &mut Edges<'_, _, u32>| {
        for steer in -2..=2 {
            let (mut at, mut cost) = ((x as f32, y as f32), 0);
            for point in 1..=8 {
                let angle = (f32::from(heading) + f32::from(steer * point) / 8.0) * TAU / 32.0;
                at = (at.0 + angle.cos() / 2.0, at.1 + angle.sin() / 2.0);
                cost += 10 + noise((at.0 as i64 / 4 * 4_099 + at.1 as i64 / 4) as u64) % 8;
            }
            let heading = heading.wrapping_add_signed(steer) % 32;
            out.push((at.0.round() as i32, at.1.round() as i32, heading), cost);
        }
    };
    astar(judge, (SLOW, "A*, a car on rough ground (held out)"), (0, 0, 0), arcs, |&(x, y, _)| {
        (15.0 * ((x - 900) as f32).hypot((y - 500) as f32)) as u32
    });
    let word = String::from("abcdefghij");
    dijkstra(judge, (SLOW, "Dijkstra, swaps in a `String` (held out)"), word, |word, out| {
        for at in 1..word.len() {
            let (a, b) = (&word[at - 1..at], &word[at..=at]);
            let cost = 20 + u32::from(a.as_bytes()[0].abs_diff(b.as_bytes()[0]));
            out.push(format!("{}{b}{a}{}", &word[..at - 1], &word[at + 1..]), cost);
        }
    });
}

fn with_cheap_closures(judge: &mut dyn Judge) {
    dijkstra(judge, (CHEAP, "Dijkstra, a tour of 17 towns"), (0_u8, 1_u32), |&(at, seen), out| {
        for to in (0..17).filter(|to| seen >> to & 1 == 0) {
            out.push((to, seen | 1 << to), 100 + noise(u64::from(at) << 8 | u64::from(to)) % 900);
        }
    });
    // It cannot reverse, nor go straight for more than three cells.
    dijkstra(
        judge,
        (CHEAP, "Dijkstra, a cart"),
        (0_u8, 0_u8, 0_i32, 0_i32),
        |&(facing, run, x, y), out| {
            for (way, (x, y)) in (0..).zip([(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]) {
                let run = if way == facing { run + 1 } else { 1 };
                if way != facing ^ 2 && run <= 3 {
                    out.push((way, run, x, y), 1 + noise((x * 1_000 + y) as u64) % 9);
                }
            }
        },
    );
    let tiles = [14_u8, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
    astar(judge, (CHEAP, "A*, the fifteen puzzle"), tiles, slides, |tiles| manhattan(tiles));
    let stack = [0_u8, 1, 2, 3, 4, 5, 6, 7, 8];
    dijkstra(judge, (CHEAP, "Dijkstra, heavy pancakes (held out)"), stack, |stack, out| {
        for count in 2..=9 {
            let mut flipped = *stack;
            flipped[..count].reverse();
            out.push(flipped, count as u32);
        }
    });
    let hills = |&(x, y): &(i32, i32), out: &mut Edges<'_, _, u32>| {
        let steps = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        out.extend(steps.map(|(x, y)| ((x, y), 1 + noise((x * 9_001 + y) as u64) % 9)));
    };
    astar(judge, (CHEAP, "A*, a plane of hills (held out)"), (0, 0), hills, |&(x, y)| {
        x.abs_diff(2_000) + y.abs_diff(900)
    });
}

fn slides<S: Clone + AsRef<[u8]> + AsMut<[u8]>>(tiles: &S, out: &mut Edges<'_, S, u32>) {
    let blank = tiles.as_ref().iter().position(|&tile| tile == 0).unwrap_or(0);
    let (row, column) = (blank / 4, blank % 4);
    for (exists, by) in [(row > 0, -4), (row < 3, 4), (column > 0, -1), (column < 3, 1)] {
        if exists {
            let mut next = tiles.clone();
            next.as_mut().swap(blank, blank.wrapping_add_signed(by));
            out.push(next, 1);
        }
    }
}

fn manhattan(tiles: &[u8]) -> u32 {
    let distance =
        |(at, &tile): (u8, &u8)| (at / 4).abs_diff(tile / 4) + (at % 4).abs_diff(tile % 4);
    (0..).zip(tiles).filter(|(_, tile)| **tile != 0).map(distance).map(u32::from).sum()
}

/// How many tiles must leave a row or a column so that those that belong in it can pass each other.
fn conflicts(tiles: &[u8], (line, across, along): (usize, usize, usize)) -> u32 {
    let homes = (0..4).map(|at| usize::from(tiles[line * across + at * along]));
    let at_home = Vec::from_iter(homes.filter(|&home| home > 0 && home / across % 4 == line));
    let kept = |set: &u32| {
        (0..).zip(&at_home).filter(|(at, _)| set >> at & 1 == 1).is_sorted_by_key(|tile| tile.1)
    };
    let most_kept = (0..1 << at_home.len()).filter(kept).map(u32::count_ones).max();
    at_home.len() as u32 - most_kept.unwrap_or(0)
}

/// A digest of the work that a search with no goal has done.
fn explore<S>(run: impl FnOnce(&mut Search<S, u32>)) -> u64 {
    let mut search = Search::new();
    search.set_budget(bestfirst::Budget::new().expansions(EXPANSIONS));
    run(&mut search);
    search.stats().generated << 32 | search.stats().stored as u64
}

fn dijkstra<S: Clone + Eq + Hash + Send + Sync>(
    judge: &mut dyn Judge,
    (table, name): (Table, &str),
    start: S,
    edges: impl Fn(&S, &mut Edges<'_, S, u32>) + Sync + Copy,
) {
    if judge.wants(table, name) {
        let sources = || [(start.clone(), 0)];
        let serial = || explore(|search| drop(search.dijkstra(sources(), edges, |_| false)));
        let parallel =
            || explore(|search| drop(search.parallel().dijkstra(sources(), edges, |_| false)));
        judge.judge(table, name, race_threads(serial, parallel));
    }
}

fn astar<S: Clone + Eq + Hash + Send + Sync>(
    judge: &mut dyn Judge,
    (table, name): (Table, &str),
    start: S,
    edges: impl Fn(&S, &mut Edges<'_, S, u32>) + Sync + Copy,
    estimate: impl Fn(&S) -> u32 + Sync + Copy,
) {
    if judge.wants(table, name) {
        let sources = || [(start.clone(), 0)];
        let serial = || explore(|search| drop(search.astar(sources(), edges, estimate, |_| false)));
        let parallel = || {
            explore(|search| drop(search.parallel().astar(sources(), edges, estimate, |_| false)))
        };
        judge.judge(table, name, race_threads(serial, parallel));
    }
}
