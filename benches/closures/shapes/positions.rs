//! States that are a place on a board, alone or with something that the walker carries.

use std::hash::Hash;

use bestfirst_benches::problems::described::Described;
use bestfirst_benches::problems::maps::King;
use bestfirst_benches::race::Judge;
use bestfirst_benches::sides::ways::{bfs, dijkstra};
use bestfirst_benches::sides::{Unweighted, Weighted};

use super::at_both_sizes;

const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub fn run(judge: &mut dyn Judge) {
    at_both_sizes(judge, "BFS, eight moves, `(i32, i32)`", [32, 316], |side| King { side }, bfs);
    let bytes = |side| rook(side, |x, y| (x as u8, y as u8), |&(x, y)| (x.into(), y.into()));
    at_both_sizes(judge, "BFS, `(u8, u8)`", [32, 256], bytes, bfs);
    let words = |side| rook(side, |x, y| [x as usize, y as usize], |&[x, y]| (x as i32, y as i32));
    at_both_sizes(judge, "BFS, `[usize; 2]`", [32, 316], words, bfs);
    at_both_sizes(judge, "Dijkstra, position, heading and run", [10, 92], cart, dijkstra);
    at_both_sizes(judge, "BFS, position and keys", [8, 79], key_hunt, bfs);
    at_both_sizes(judge, "BFS, two agents as four `u8`", [6, 18], two_agents, bfs);
    at_both_sizes(judge, "Dijkstra, an enum with fields", [23, 224], ferry, dijkstra);
}

#[inline]
fn beside(x: i32, y: i32, side: i32) -> impl Iterator<Item = (i32, i32)> {
    let cells = SIDES.iter().map(move |&(dx, dy)| (x + dx, y + dy));
    cells.filter(move |(x, y)| (0..side).contains(x) && (0..side).contains(y))
}

/// From 1 to 8, with no pattern that a search could use.
#[inline]
fn toll(x: i32, y: i32) -> u32 {
    let mixed = ((x * 1_009 + y) as u32).wrapping_mul(0x9e37_79b9);
    1 + ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 29)
}

/// From corner to corner of an open board, with cells of any type.
fn rook<S: Copy + Eq + Hash>(
    side: i32,
    pack: impl Fn(i32, i32) -> S + Copy,
    unpack: impl Fn(&S) -> (i32, i32),
) -> impl Unweighted {
    Described::new(pack(0, 0), pack(side - 1, side - 1), move |cell: &S| {
        let (x, y) = unpack(cell);
        beside(x, y, side).map(move |(x, y)| pack(x, y))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heading {
    East,
    South,
    West,
    North,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cart {
    x: i32,
    y: i32,
    heading: Heading,
    run: u8,
}

/// The cart never reverses, and must turn after three cells.
fn cart(side: i32) -> impl Weighted {
    const HEADINGS: [Heading; 4] = [Heading::East, Heading::South, Heading::West, Heading::North];
    let start = Cart { x: 0, y: 0, heading: Heading::East, run: 0 };
    let goal = Cart { x: side - 1, y: side - 1, run: 1, ..start };
    Described::new(start, goal, move |&from: &Cart| {
        [0, 1, 3].into_iter().filter_map(move |turn| {
            let heading = HEADINGS[(from.heading as usize + turn) % 4];
            let (dx, dy) = SIDES[heading as usize];
            let (x, y, run) = (from.x + dx, from.y + dy, if turn == 0 { from.run + 1 } else { 1 });
            let is_legal = run <= 3 && (0..side).contains(&x) && (0..side).contains(&y);
            is_legal.then(|| (Cart { x, y, heading, run }, toll(x, y)))
        })
    })
}

/// Four keys lie near the start, and the walker must carry them all to the far corner.
fn key_hunt(side: i32) -> impl Unweighted {
    let key_at = |cell| match cell {
        (2, 0) => 1,
        (0, 2) => 2,
        (3, 3) => 4,
        (5, 1) => 8,
        _ => 0_u32,
    };
    let goal = ((side - 1, side - 1), 15);
    Described::new(((0, 0), 0), goal, move |&((x, y), keys): &((i32, i32), u32)| {
        beside(x, y, side).map(move |cell| (cell, keys | key_at(cell)))
    })
}

/// Two agents swap corners. One moves at a time, and they never share a cell.
fn two_agents(side: i32) -> impl Unweighted {
    let last = side as u8 - 1;
    let moves =
        move |x: u8, y: u8| beside(x.into(), y.into(), side).map(|(x, y)| (x as u8, y as u8));
    Described::new((0, 0, last, last), (last, last, 0, 0), move |&(ax, ay, bx, by): &_| {
        let first = moves(ax, ay).map(move |(x, y)| (x, y, bx, by));
        let second = moves(bx, by).map(move |(x, y)| (ax, ay, x, y));
        first.chain(second).filter(|&(ax, ay, bx, by)| (ax, ay) != (bx, by))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Traveller {
    Walking(i16, i16),
    Sailing(i16, i16),
}

/// Walking and sailing have tolls of their own, and changing between them costs 10.
fn ferry(side: i32) -> impl Weighted {
    use Traveller::{Sailing, Walking};
    let last = side as i16 - 1;
    Described::new(Walking(0, 0), Walking(last, last), move |&from: &Traveller| {
        let (x, y, changed) = match from {
            Walking(x, y) => (x, y, Sailing(x, y)),
            Sailing(x, y) => (x, y, Walking(x, y)),
        };
        let onward = beside(x.into(), y.into(), side).map(move |(x, y)| match from {
            Walking(..) => (Walking(x as i16, y as i16), toll(x, y)),
            Sailing(..) => (Sailing(x as i16, y as i16), toll(y, x)),
        });
        onward.chain([(changed, 10)])
    })
}
