//! States that are arrays, or lists on the heap.

use std::array::from_fn;
use std::hash::Hash;

use bestfirst_benches::problems::described::Described;
use bestfirst_benches::problems::puzzles::lock;
use bestfirst_benches::race::Judge;
use bestfirst_benches::sides::Unweighted;
use bestfirst_benches::sides::ways::bfs;

use super::at_both_sizes;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Piece {
    Empty,
    Pawn,
    Rook,
    King,
}

pub fn run(judge: &mut dyn Judge) {
    // Four lamps among 14 or 41 places make 1,001 or 101,270 states.
    let lamps = |len| shuffling::<[bool; 64], _>(from_fn(|at| at < 4), len);
    at_both_sizes(judge, "BFS, `[bool; 64]`", [14, 41], lamps, bfs);

    // Four kinds in turn, in 7 or 11 places, make 630 or 92,400 states.
    let kinds = [Piece::Empty, Piece::Pawn, Piece::Rook, Piece::King];
    let pieces = |len| shuffling::<[Piece; 16], _>(from_fn(|at| kinds[at % 4]), len);
    at_both_sizes(judge, "BFS, 16 enums", [7, 11], pieces, bfs);
    let bytes = |len| shuffling::<[u8; 16], _>(from_fn(|at| at as u8 % 4), len);
    at_both_sizes(judge, "BFS, `[u8; 16]`", [7, 11], bytes, bfs);
    let words = |len| shuffling::<[u32; 12], _>(from_fn(|at| at as u32 % 4), len);
    at_both_sizes(judge, "BFS, `[u32; 12]`", [7, 11], words, bfs);
    let list = |len| shuffling(Vec::from_iter((0..16_u8).map(|at| at % 4)), len);
    at_both_sizes(judge, "BFS, `Vec<u8>`", [7, 11], list, bfs);

    at_both_sizes(judge, "BFS, `String`", [3, 5], |wheels| lock(wheels).remove(0), bfs);
}

/// Visits every order of the first `len` items, by three swaps and a rotation.
fn shuffling<S: AsMut<[T]> + Clone + Eq + Hash, T: Copy>(start: S, len: usize) -> impl Unweighted {
    // No order has this many of the first item, so the goal is never reached.
    let mut goal = start.clone();
    let first = goal.as_mut()[0];
    goal.as_mut()[..len].fill(first);
    Described::new(start, goal, move |from: &S| {
        let swapped = |a, b| {
            let mut next = from.clone();
            next.as_mut().swap(a, b);
            next
        };
        let mut rotated = from.clone();
        rotated.as_mut()[..len].rotate_left(1);
        [swapped(0, 1), swapped(0, len / 2), swapped(2, len - 1), rotated].into_iter()
    })
}
