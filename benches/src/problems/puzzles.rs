//! Puzzles, whose states have no neat numbering.

use fastrand::Rng;

use crate::sides::{Problem, Unweighted};

/// The tiles row by row, 0 the blank.
pub type Eight = [u8; 9];

pub struct EightPuzzle {
    pub from: Eight,
    pub to: Eight,
}

const SORTED: Eight = [1, 2, 3, 4, 5, 6, 7, 8, 0];

/// The goal has the other parity, so all 181,440 boards are visited.
pub fn whole_eight_puzzle() -> Vec<EightPuzzle> {
    vec![EightPuzzle { from: SORTED, to: [2, 1, 3, 4, 5, 6, 7, 8, 0] }]
}

pub fn scrambled_eight_puzzles(count: usize) -> Vec<EightPuzzle> {
    let mut rng = Rng::with_seed(5);
    let mut scramble = || (0..500).fold(SORTED, |board, _| any(&mut rng, slides(board)));
    (0..count).map(|_| EightPuzzle { from: scramble(), to: SORTED }).collect()
}

pub fn any<T>(rng: &mut Rng, choices: impl Iterator<Item = T>) -> T {
    rng.choice(Vec::from_iter(choices)).unwrap()
}

#[inline]
fn slides(board: Eight) -> impl Iterator<Item = Eight> {
    const BESIDE: [&[usize]; 9] = [
        &[1, 3],
        &[0, 2, 4],
        &[1, 5],
        &[0, 4, 6],
        &[1, 3, 5, 7],
        &[2, 4, 8],
        &[3, 7],
        &[4, 6, 8],
        &[5, 7],
    ];
    let blank = board.iter().position(|&tile| tile == 0).unwrap_or(0);
    BESIDE[blank].iter().map(move |&square| {
        let mut next = board;
        next.swap(blank, square);
        next
    })
}

impl Problem for EightPuzzle {
    type State = Eight;

    fn start(&self) -> Eight {
        self.from
    }

    #[inline]
    fn is_goal(&self, board: &Eight) -> bool {
        *board == self.to
    }
}

impl Unweighted for EightPuzzle {
    #[inline]
    fn steps(&self, &from: &Eight) -> impl Iterator<Item = Eight> + use<'_> {
        slides(from)
    }
}

/// A combination lock whose states are strings of digits. A step turns one wheel up.
pub struct Lock {
    wheels: usize,
    code: String,
}

pub fn lock(wheels: usize) -> Vec<Lock> {
    vec![Lock { wheels, code: "9".repeat(wheels) }]
}

impl Problem for Lock {
    type State = String;

    fn start(&self) -> String {
        "0".repeat(self.wheels)
    }

    #[inline]
    fn is_goal(&self, shown: &String) -> bool {
        *shown == self.code
    }
}

impl Unweighted for Lock {
    #[inline]
    fn steps(&self, from: &String) -> impl Iterator<Item = String> + use<'_> {
        let (mut digits, wheels) = ([0; 8], self.wheels);
        digits[..wheels].copy_from_slice(from.as_bytes());
        (0..wheels).map(move |wheel| {
            let mut next = digits;
            next[wheel] = if next[wheel] == b'9' { b'0' } else { next[wheel] + 1 };
            String::from_utf8(next[..wheels].to_vec()).unwrap()
        })
    }
}
