//! Running straight along a row or column, a word at a time.
//!
//! A run reads its own line and the two beside it. A few operations on those words mark every cell
//! where it must stop, and the lowest mark is its end. The border of walls ends every run, so the
//! bits that a read takes from the next line are never looked at.

use super::packed::Packed;
use crate::spaces::grid::bitmap::{Bitmap, Cells, word_at};
use crate::spaces::grid::layout::Layout;
use crate::spaces::grid::moves::Heading;
use crate::spaces::grid::moves::Moves;
use crate::spaces::grid::point::Point;

/// A run reads at most this many words after its first, each of which takes it 56 cells further.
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
    pub(super) step: Packed,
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
    pub(super) steps: u64,
    /// Otherwise it is a wall, and the run has found nothing.
    pub(super) is_open: bool,
}

impl Stop {
    #[inline(always)]
    fn first_of(stops: u64, open: u64, passed: u64) -> Self {
        let bit = u64::from(stops.trailing_zeros());
        Self { steps: passed + bit, is_open: open >> bit & 1 == 1 }
    }
}

impl<'a> Lane<'a> {
    /// North, west, east and south, which is the order of their bits in a block.
    pub(super) fn all(layout: &'a Layout) -> [Self; 4] {
        let lane = |dx: i32, dy: i32, view: fn(&Cells) -> &Bitmap| {
            let bitmap = view(&layout.open);
            let line = 8 * i64::from(bitmap.line_bytes());
            Self {
                heading: Heading { dx, dy },
                step: Packed::step(Heading { dx, dy }),
                open: bitmap.bytes(),
                seams: layout.seams().map_or(&[], |seams| view(seams).bytes()),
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
        let (byte, bit) = ((place / 8) as usize, place % 8);
        let (stops, open) = self.stops::<R>(byte);
        let Stop { steps, is_open } = match stops & !1 << bit {
            0 => return self.run_far::<R>(place),
            stops => Stop::first_of(stops, open, 0),
        };
        Stop { steps: steps - bit, is_open }
    }

    /// Runs from the cell at `place`, and then from each that lies `stride` further, for as long as
    /// `go_on` says so. That is given the run's end, the cell's place, and whether the step to the next
    /// cell is legal. Each step reads one new line, and takes the other two from the step before.
    #[inline(always)]
    pub(super) fn run_from_each<R: Rules>(
        &self,
        mut place: u64,
        stride: i64,
        mut go_on: impl FnMut(Stop, u64, bool) -> bool,
    ) {
        /// A read has 57 good bits, of which two steps and a look ahead use up three.
        const SURE_STEPS: u64 = 54;
        let advance = i64::from(R::MOVES != Moves::Four);
        let read = |bytes: &[u8], bit: u64| word_at(bytes, (bit / 8) as usize) >> (bit % 8);
        let (open, to_next_line) = (self.open, stride - advance);
        let own_line = 8 * u64::from(self.line_bytes);
        let mut behind = read(open, (place + own_line).wrapping_add_signed(-to_next_line));
        let mut here = read(open, place + own_line);
        let to_ahead = own_line.wrapping_add_signed(to_next_line);
        loop {
            let ahead = read(open, place + to_ahead);
            let seams = if R::HAS_SEAMS { read(self.seams, place + own_line) } else { 0 };
            let stops = (turns::<R>(behind, here, ahead) | seams | !here) & !1;
            let mut stop = Stop::first_of(stops | 1 << 63, here, 0);
            if stop.steps >= SURE_STEPS {
                stop = self.run_far::<R>(place);
            }
            let is_legal = match R::MOVES {
                Moves::Four => ahead,
                Moves::Eight => (here & ahead) >> 1 & ahead,
                Moves::EightCuttingCorners => ahead >> 1 & (here >> 1 | ahead),
            };
            if !go_on(stop, place, is_legal & 1 == 1) {
                return;
            }
            (behind, here) = (here >> advance, ahead >> advance);
            place = place.wrapping_add_signed(stride);
        }
    }

    /// Goes on with a run that has no stop in its first six bytes.
    #[inline(never)]
    fn run_far<R: Rules>(&self, place: u64) -> Stop {
        let mut passed = 6;
        // Words overlap by a byte, since a turn shows only between two bits.
        while passed < 7 * u64::from(self.most_words) {
            let (stops, open) = self.stops::<R>((place / 8 + passed) as usize);
            if stops & !1 != 0 {
                return Stop::first_of(stops & !1, open, 8 * passed - place % 8);
            }
            passed += 7;
        }
        Stop { steps: 8 * passed - place % 8, is_open: true }
    }

    /// Where a run stops, but for bit 0, and which cells are open, in the word at `byte`.
    #[inline(always)]
    fn stops<R: Rules>(&self, byte: usize) -> (u64, u64) {
        let line = self.line_bytes as usize;
        let after = word_at(self.open, byte + 2 * line);
        let (here, before) = (word_at(self.open, byte + line), word_at(self.open, byte));
        let seams = if R::HAS_SEAMS { word_at(self.seams, byte + line) } else { 0 };
        (turns::<R>(before, here, after) | seams | !here, here)
    }

    /// For a map that has seams.
    #[inline(always)]
    pub(super) fn is_seam(&self, place: u64) -> bool {
        self.seams[(place / 8) as usize + self.line_bytes as usize] >> (place % 8) & 1 == 1
    }
}

/// The cells of a line at which a wall in a line beside it ends. Bit 0 means nothing.
#[inline(always)]
fn turns<R: Rules>(before: u64, here: u64, after: u64) -> u64 {
    let wall_ends = before & !(before << 1) | after & !(after << 1);
    match R::MOVES {
        Moves::EightCuttingCorners => (wall_ends & here) >> 1,
        _ => wall_ends,
    }
}
