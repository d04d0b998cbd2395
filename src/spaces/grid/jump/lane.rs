//! Running straight along a row or column, a word at a time.

use crate::spaces::grid::bitmap::{Bitmap, Cells};
use crate::spaces::grid::moves::Heading;
use crate::spaces::grid::{Grid, Moves, Point};

/// A run reads at most so many words, each of which takes it seven bytes further.
const MOST_WORDS: u32 = 8;

/// What a scan is compiled for, so that its inner loop tests for neither.
pub(super) trait Rules {
    const MOVES: Moves;
    const HAS_SEAMS: bool;
}

/// The map as a run in one heading sees it. A cell's *place* is the number of the bit beside it, in
/// the line before, which is the first that a run from it reads.
#[derive(Clone, Copy)]
pub(super) struct Lane<'a> {
    pub(super) heading: Heading,
    open: &'a [u8],
    /// Empty if there are none.
    seams: &'a [u8],
    line_bytes: u32,
    most_words: u32,
    /// The place of (0, 0), and what a step along each axis adds to a place.
    origin: i64,
    per_step: (i64, i64),
}

/// Where a run ends.
pub(super) struct Stop {
    pub(super) steps: u32,
    /// Otherwise it is a wall, and the run has found nothing.
    pub(super) is_open: bool,
}

impl Stop {
    #[inline(always)]
    fn first_of(stops: u64, open: u64, passed: u32) -> Self {
        let bit = stops.trailing_zeros();
        Self { steps: passed + bit, is_open: open >> bit & 1 == 1 }
    }
}

impl<'a> Lane<'a> {
    /// North, west, east and south, which is the order of their bits in a block.
    pub(super) fn all(grid: &'a Grid) -> [Self; 4] {
        let lane = |dx: i32, dy: i32, view: fn(&Cells) -> &Bitmap| {
            let bitmap = view(&grid.open);
            let line = 8 * i64::from(bitmap.line_bytes());
            Self {
                heading: Heading { dx, dy },
                open: bitmap.bytes(),
                seams: grid.seams().map_or(&[], |seams| view(seams).bytes()),
                line_bytes: bitmap.line_bytes(),
                most_words: MOST_WORDS,
                origin: if dx + dy > 0 { 1 } else { bitmap.line_len().into() },
                per_step: if dy == 0 { (dx.into(), line) } else { (line, dy.into()) },
            }
        };
        [
            lane(0, -1, |cells| &cells.north),
            lane(-1, 0, |cells| &cells.west),
            lane(1, 0, |cells| &cells.east),
            lane(0, 1, |cells| &cells.south),
        ]
    }

    pub(super) fn set_reach(&mut self, cells: u32) {
        self.most_words = (cells / 56).clamp(1, MOST_WORDS);
    }

    #[inline]
    pub(super) fn place(&self, (x, y): Point) -> u64 {
        (self.origin + i64::from(x) * self.per_step.0 + i64::from(y) * self.per_step.1) as u64
    }

    /// What a step in this heading adds to a place.
    #[inline]
    pub(super) fn stride(&self, Heading { dx, dy }: Heading) -> i64 {
        i64::from(dx) * self.per_step.0 + i64::from(dy) * self.per_step.1
    }

    /// Goes to the first wall, seam or cell where a wall beside the line ends. That is the cell past
    /// the wall's end, or the one before it when cutting corners.
    #[inline(always)]
    pub(super) fn run<R: Rules>(&self, place: u64) -> Stop {
        let (byte, bit) = ((place / 8) as usize, place as u32 % 8);
        let (stops, open) = self.stops::<R>(byte);
        let Stop { steps, is_open } = match stops & !1 << bit {
            0 => self.run_on::<R>(byte),
            stops => Stop::first_of(stops, open, 0),
        };
        Stop { steps: steps - bit, is_open }
    }

    /// Goes on after the word at `byte`, from whose first bit it counts the steps.
    #[inline(never)]
    fn run_on<R: Rules>(&self, byte: usize) -> Stop {
        // Words overlap by a byte, since a turn shows only between two bits.
        let mut passed = 7;
        while passed < 7 * self.most_words {
            let (stops, open) = self.stops::<R>(byte + passed as usize);
            if stops & !1 != 0 {
                return Stop::first_of(stops & !1, open, 8 * passed);
            }
            passed += 7;
        }
        Stop { steps: 8 * passed, is_open: true }
    }

    /// Where a run stops, but for bit 0, and which cells are open, in the word at `byte`.
    #[inline(always)]
    fn stops<R: Rules>(&self, byte: usize) -> (u64, u64) {
        let line = self.line_bytes as usize;
        let after = word(self.open, byte + 2 * line);
        let (here, before) = (word(self.open, byte + line), word(self.open, byte));
        let wall_ends = before & !(before << 1) | after & !(after << 1);
        let turns = match R::MOVES {
            Moves::EightCuttingCorners => (wall_ends & here) >> 1,
            _ => wall_ends,
        };
        let seams = if R::HAS_SEAMS { word(self.seams, byte + line) } else { 0 };
        (turns | seams | !here, here)
    }

    #[inline(always)]
    pub(super) fn is_open(&self, place: u64) -> bool {
        self.bit(self.open, place)
    }

    #[inline(always)]
    pub(super) fn is_seam(&self, place: u64) -> bool {
        !self.seams.is_empty() && self.bit(self.seams, place)
    }

    #[inline(always)]
    fn bit(&self, bytes: &[u8], place: u64) -> bool {
        // The place of a cell in the first border is negative, and has wrapped round.
        let byte = place.wrapping_add(8 * u64::from(self.line_bytes)) / 8;
        u32::from(bytes[byte as usize]) >> (place % 8) & 1 == 1
    }
}

#[inline(always)]
fn word(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap_or_default())
}
