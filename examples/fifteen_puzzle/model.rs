//! The fifteen puzzle has ten trillion states, too many to store, so IDA* keeps only its path.
//! `patterns.rs` has a better estimate for hard boards.
//! `quick.rs` gives up the proof of the best, for an answer within a second.

use bestfirst::{Error, Path, Search};

/// Four bits for each square, the top left one lowest; the blank is tile 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(u64);

pub const SOLVED: Board = Board(0xfedc_ba98_7654_3210);

/// The way that a tile slides.
#[derive(Clone, Copy, Debug)]
pub enum Slide {
    Down,
    Right,
    Left,
    Up,
}

pub type Slides = Path<Board, u32, Slide>;

/// `on_expansion` is for showing progress. The board must be solvable.
pub fn solve(
    search: &mut Search<Board, u32, Slide>,
    board: Board,
    estimate: impl Fn(Board) -> u32,
    mut on_expansion: impl FnMut(),
) -> Result<Option<Slides>, Error> {
    search.idastar(
        board,
        |board, out| {
            on_expansion();
            out.extend(board.slides().map(|(next, slide)| (next, 1, slide)));
        },
        |&board| estimate(board),
        |&board| board == SOLVED,
    )
}

impl Board {
    pub fn new(tiles: [u8; 16]) -> Self {
        Self(tiles.iter().rev().fold(0, |bits, &tile| bits << 4 | u64::from(tile)))
    }

    #[inline]
    pub fn tile(self, square: u32) -> u8 {
        (self.0 >> (4 * square) & 15) as u8
    }

    /// The tiles two by two.
    #[inline]
    pub fn pairs(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    #[inline]
    fn blank(self) -> u32 {
        let any_bit = self.0 | self.0 >> 1 | self.0 >> 2 | self.0 >> 3;
        (!any_bit & 0x1111_1111_1111_1111).trailing_zeros() / 4
    }

    #[inline]
    pub fn slides(self) -> impl Iterator<Item = (Self, Slide)> {
        let blank = self.blank();
        let movers = [
            (blank >= 4, blank.wrapping_sub(4), Slide::Down),
            (blank & 3 > 0, blank.wrapping_sub(1), Slide::Right),
            (blank & 3 < 3, blank + 1, Slide::Left),
            (blank < 12, blank + 4, Slide::Up),
        ];
        movers.into_iter().filter(|&(exists, ..)| exists).map(move |(_, square, slide)| {
            let tile = u64::from(self.tile(square));
            (Self(self.0 ^ tile << (4 * square) ^ tile << (4 * blank)), slide)
        })
    }

    /// Each slide changes both the parity of the permutation and that of the blank's distance from home.
    pub fn is_solvable(self) -> bool {
        let later_and_lower =
            |a: u32| (a..16).filter(|&b| self.tile(b) < self.tile(a)).count() as u32;
        let inversions: u32 = (0..16).map(later_and_lower).sum();
        inversions % 2 == (self.blank() / 4 + self.blank() % 4) % 2
    }

    /// The image in the diagonal through the blank's home, where each tile takes its mirror's number.
    #[inline]
    pub fn mirrored(self) -> Self {
        const LOW_PAIRS: u64 = 0x3333_3333_3333_3333;
        Self((self.0 & LOW_PAIRS) << 2 | self.0 >> 2 & LOW_PAIRS).transposed()
    }

    /// Rows become columns: swap within each 2×2 block, and then swap the blocks.
    #[inline]
    fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^ differing ^ differing << distance
        };
        Self(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }
}

/// Manhattan distance plus linear conflicts, tabled for every content of each row and column.
pub struct Estimate {
    rows: [Vec<u8>; 4],
    columns: [Vec<u8>; 4],
}

impl Estimate {
    pub fn new() -> Self {
        let tables = |home: fn(u16) -> (u16, u16)| {
            [0, 1, 2, 3]
                .map(|line| (0..=u16::MAX).map(|tiles| line_estimate(line, tiles, home)).collect())
        };
        Self {
            rows: tables(|tile| (tile / 4, tile % 4)),
            columns: tables(|tile| (tile % 4, tile / 4)),
        }
    }

    #[inline]
    pub fn of(&self, board: Board) -> u32 {
        let sum = |tables: &[Vec<u8>; 4], Board(bits): Board| -> u32 {
            (0..4)
                .map(|line| u32::from(tables[line][usize::from((bits >> (16 * line)) as u16)]))
                .sum()
        };
        sum(&self.rows, board) + sum(&self.columns, board.transposed())
    }
}

/// The slides across this line that its tiles need. `home` gives a tile's line, and its place in it.
fn line_estimate(line: u16, tiles: u16, home: fn(u16) -> (u16, u16)) -> u8 {
    let homes = (0..4).map(|at| tiles >> (4 * at) & 15).filter(|&tile| tile != 0).map(home);
    // Of the tiles that are in their own line, only a rising run can stay; the rest step out and back.
    let (mut distance, mut at_home, mut longest_run_to) = (0, 0, [0; 5]);
    for (home_line, place) in homes {
        distance += home_line.abs_diff(line) as u8;
        if home_line == line {
            at_home += 1;
            let run = longest_run_to[usize::from(place)] + 1;
            longest_run_to[usize::from(place) + 1..]
                .iter_mut()
                .for_each(|longest| *longest = run.max(*longest));
        }
    }
    distance + 2 * (at_home - longest_run_to[4])
}
