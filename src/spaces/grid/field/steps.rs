//! The legal steps from a cell as one byte, worked out for eight cells at a time.

use crate::spaces::grid::bitmap::Bitmap;
use crate::spaces::grid::moves::{Heading, Moves};
use crate::spaces::grid::point::Point;

/// This many cells come from one read of the bitmap.
const AT_ONCE: usize = 48;

/// Each bit of a byte, as the lowest of a byte of its own.
static SPREAD: [u64; 256] = {
    let (mut table, mut at) = ([0; 256], 0);
    while at < 256 * 8 {
        table[at / 8] |= ((at as u64 / 8) >> (at % 8) & 1) << (at % 8 * 8);
        at += 1;
    }
    table
};

/// The heading of each bit. The straight ones come first.
#[inline(always)]
pub(super) fn heading(bit: usize) -> Heading {
    const ALL: [(i32, i32); 8] =
        [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    Heading { dx: ALL[bit % 8].0, dy: ALL[bit % 8].1 }
}

#[inline(always)]
pub(super) fn is_diagonal(bit: usize) -> bool {
    bit >= 4
}

/// A table, since not every processor can count bits.
#[inline(always)]
pub(super) fn count(steps: u8) -> usize {
    static COUNTS: [u8; 256] = {
        let (mut table, mut at) = ([0; 256], 0_usize);
        while at < 256 {
            table[at] = at.count_ones() as u8;
            at += 1;
        }
        table
    };
    COUNTS[usize::from(steps)].into()
}

/// The bits that are set.
#[inline(always)]
pub(super) fn each(steps: u8) -> impl Iterator<Item = usize> {
    let mut steps = u32::from(steps);
    core::iter::from_fn(move || {
        let bit = (steps != 0).then(|| steps.trailing_zeros() as usize % 8)?;
        steps &= steps - 1;
        Some(bit)
    })
}

/// Writes the steps of the cells of a row, from `(x, y)` on. A blocked cell has none.
pub(super) fn derive(open: &Bitmap, moves: Moves, (x, y): Point, row: &mut [u8]) {
    for (x, cells) in (x..).step_by(AT_ONCE).zip(row.chunks_mut(AT_ONCE)) {
        let [above, level, below] = open.bits_round(y, x);
        let here = level >> 1 & !(u64::MAX << cells.len());
        if here == 0 {
            cells.fill(0);
            continue;
        }
        let [north, west, east, south] = [above >> 1, level, level >> 2, below >> 1];
        let corner = |cell: u64, one: u64, other: u64| match moves {
            Moves::Four => 0,
            Moves::Eight => cell & one & other,
            Moves::EightCuttingCorners => cell & (one | other),
        };
        let [north_west, north_east] =
            [corner(above, north, west), corner(above >> 2, north, east)];
        let [south_west, south_east] =
            [corner(below, south, west), corner(below >> 2, south, east)];
        let all = [north, west, east, south, north_west, north_east, south_west, south_east];
        let mut words = [0; AT_ONCE / 8];
        for (bit, legal) in all.into_iter().enumerate() {
            for (word, byte) in words.iter_mut().zip((legal & here).to_le_bytes()) {
                *word |= SPREAD[usize::from(byte)] << bit;
            }
        }
        cells.copy_from_slice(&words.map(u64::to_le_bytes).as_flattened()[..cells.len()]);
    }
}
