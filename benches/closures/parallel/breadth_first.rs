use std::hash::Hash;

use bestfirst::{Steps, parallel};
use bestfirst_benches::race::{Judge, Table};

use super::{AGAINST_SERIAL, crane_moves, race_threads, yard};

const WIDE: Table = Table::new("wide", "BFS on many threads", AGAINST_SERIAL).with_mean();
const NARROW: Table = Table::new("narrow", "BFS on a narrow frontier", AGAINST_SERIAL);

pub fn run(judge: &mut dyn Judge) {
    visit_all(judge, (WIDE, "9 pancakes"), [0_u8, 1, 2, 3, 4, 5, 6, 7, 8], |stack, out| {
        for count in 2..=9 {
            let mut flipped = *stack;
            flipped[..count].reverse();
            out.push(flipped);
        }
    });
    visit_all(judge, (WIDE, "Hanoi, 10 discs on 4 pegs"), 0_u32, |&pegs, out| {
        let mut tops = [u32::MAX; 4];
        (0..10).rev().for_each(|disc| tops[(pegs >> (2 * disc) & 3) as usize] = disc);
        let moves = (0..16).map(|pair| (pair / 4, pair % 4));
        let moves = moves.filter(|&(from, to)| tops[from] < tops[to]);
        out.extend(moves.map(|(from, to)| pegs ^ ((from ^ to) as u32) << (2 * tops[from])));
    });
    visit_all(judge, (WIDE, "crates, as `Vec<Vec<u8>>`"), yard(), |stacks, out| {
        out.extend(crane_moves(stacks).map(|(next, _)| next));
    });
    visit_all(
        judge,
        (WIDE, "a sliding puzzle of 2×5"),
        [0_u8, 1, 2, 3, 4, 5, 6, 7, 8, 9],
        |tiles, out| {
            let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
            let moves = [
                (true, (blank + 5) % 10),
                (blank % 5 > 0, blank.wrapping_sub(1)),
                (blank % 5 < 4, blank + 1),
            ];
            for (_, from) in moves.into_iter().filter(|&(exists, _)| exists) {
                let mut next = *tiles;
                next.swap(blank, from);
                out.push(next);
            }
        },
    );
    visit_all(
        judge,
        (WIDE, "a lock, as `String` (held out)"),
        String::from("aaaaaa"),
        |code, out| {
            for (at, by) in (0..6).flat_map(|at| [(at, 1), (at, 7)]) {
                let turn = |(place, letter): (usize, u8)| {
                    char::from(if place == at { b'a' + (letter - b'a' + by) % 8 } else { letter })
                };
                out.push(String::from_iter(code.bytes().enumerate().map(turn)));
            }
        },
    );
    visit_all(judge, (WIDE, "20 lights on a ring"), 0_u32, |&lit, out| {
        out.extend((0..20).map(|at| lit ^ (7 << at | 7 >> (20 - at)) & 0xf_ffff));
    });
    visit_all(
        judge,
        (WIDE, "three knights on 9×9 (held out)"),
        [(0_i8, 0_i8); 3],
        |knights, out| {
            for (at, (dx, dy)) in (0..3).flat_map(|at| [(at, (1, 2)), (at, (2, 1))]) {
                for (dx, dy) in [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)] {
                    let mut next = *knights;
                    next[at] = (next[at].0 + dx, next[at].1 + dy);
                    out.extend(
                        ((0..9).contains(&next[at].0) && (0..9).contains(&next[at].1))
                            .then_some(next),
                    );
                }
            }
        },
    );
    visit_all(judge, (NARROW, "a corridor"), 0_i32, |&at, out| {
        out.extend([at - 1, at + 1].into_iter().filter(|at| (0..300_000).contains(at)));
    });
    visit_all(judge, (NARROW, "a plane of 700×700"), (0_i32, 0_i32), |&(x, y), out| {
        let steps = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
        out.extend(steps.filter(|(x, y)| (0..700).contains(x) && (0..700).contains(y)));
    });
}

fn visit_all<S: Clone + Eq + Hash + Send + Sync>(
    judge: &mut dyn Judge,
    (table, name): (Table, &str),
    start: S,
    steps: impl Fn(&S, &mut Steps<'_, S>) + Sync + Copy,
) {
    if judge.wants(table, name) {
        let count =
            |all: Result<bestfirst::Reached<S, usize>, _>| all.map_or(0, |all| all.len() as u64);
        let serial = || count(bestfirst::bfs_all(start.clone(), steps, None));
        let parallel = || count(parallel::bfs_all(start.clone(), steps, None));
        judge.judge(table, name, race_threads(serial, parallel));
    }
}
