//! The open cells as bits, in lines that can be scanned a word at a time.

use alloc::vec::Vec;

use crate::engine::memory::try_filled;
use crate::error::Error;

/// Lines of bits with a border of blocked cells, so that no read needs a test for the edge.
#[derive(Clone)]
pub(super) struct Bitmap {
    bytes: Vec<u8>,
    line_bytes: usize,
}

/// A read of eight bytes at any bit has at least 57 good bits. A scan looks one back and one ahead.
const SCAN_BITS: usize = 55;

/// Where a scan ended.
pub(super) struct Stop {
    pub(super) steps: u32,
    /// An open cell where a path may have to turn; otherwise a wall.
    pub(super) is_turn: bool,
}

impl Bitmap {
    pub(super) fn blocked(lines: u32, line_len: u32) -> Result<Self, Error> {
        let line_bytes = (line_len as usize + 2).div_ceil(8);
        let len = line_bytes.checked_mul(lines as usize + 2).ok_or(Error::OutOfMemory)?;
        Ok(Self { bytes: try_filled(0, len + 8)?, line_bytes })
    }

    pub(super) fn set(&mut self, line: u32, along: u32, open: bool) {
        let bit = along as usize + 1;
        let byte = &mut self.bytes[(line as usize + 1) * self.line_bytes + bit / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(open) << (bit % 8);
    }

    /// The bits from `bit` on, of the line before, this line and the line after. Bit 0 of a line
    /// is its border.
    #[inline(always)]
    fn words(&self, line: u32, bit: usize) -> [u64; 3] {
        let first = line as usize * self.line_bytes + bit / 8;
        let word = |at: usize| {
            let bytes = self.bytes[at..at + 8].try_into().unwrap_or_default();
            u64::from_le_bytes(bytes) >> (bit % 8)
        };
        [word(first), word(first + self.line_bytes), word(first + 2 * self.line_bytes)]
    }

    /// The 3×3 block round a cell, line by line.
    #[inline(always)]
    pub(super) fn block(&self, line: u32, along: u32) -> u32 {
        let [before, here, after] = self.words(line, along as usize);
        (before & 7 | (here & 7) << 3 | (after & 7) << 6) as u32
    }

    /// Goes along the line from a cell to the first wall, or the first place where a wall beside the
    /// line ends. That is the cell past the wall's end, or the one before it when cutting corners.
    #[inline(always)]
    pub(super) fn scan(&self, line: u32, along: u32, cutting_corners: bool) -> Stop {
        let mut steps = 0;
        loop {
            let [before, here, after] = self.words(line, along as usize + 1 + steps);
            let wall_ends = before & !(before << 1) | after & !(after << 1);
            let turns = if cutting_corners { (wall_ends & here) >> 1 } else { wall_ends };
            let stops = (turns | !here) >> 1 & ((1 << SCAN_BITS) - 1);
            if stops != 0 {
                let at = stops.trailing_zeros() + 1;
                return Stop { steps: steps as u32 + at, is_turn: here >> at & 1 == 1 };
            }
            steps += SCAN_BITS;
        }
    }
}
