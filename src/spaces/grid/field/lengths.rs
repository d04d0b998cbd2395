//! The lengths of a field, and the step that takes most of the time of making one.
//!
//! A step towards a source pays for the nearer cell, so a cell makes just two offers: a straight one
//! and a diagonal one. They are compared with all eight neighbors with no branch, since no processor
//! can predict which will gain. For that the table has a rim.

use alloc::vec::Vec;

use super::snapshot::Snapshot;
use crate::engine::memory::try_zeroed;
use crate::error::Error;
use crate::spaces::grid::distances::{Table, UNREACHED};
use crate::spaces::grid::length::Length;
use crate::spaces::grid::moves::{CENTRE, CORNERS, Heading, Headings, Moves};
use crate::spaces::grid::point::Point;

const STRAIGHT: u64 = Length::new(1, 0).to_raw();
const DIAGONAL: u64 = Length::new(0, 1).to_raw();

/// For each kind of move and each 3×3 block of open bits: the legal steps from its middle, and above
/// those nine bits, their number.
static LEGAL: [[u16; 512]; 3] = {
    let all = [Moves::Four, Moves::Eight, Moves::EightCuttingCorners];
    let (mut table, mut at) = ([[0; 512]; 3], 0);
    while at < 3 * 512 {
        let (moves, block) = (all[at / 512], at as u32 % 512);
        let legal = if block & CENTRE == 0 { 0 } else { moves.legal(block) };
        table[moves as usize][block as usize] = (legal | legal.count_ones() << 9) as u16;
        at += 1;
    }
    table
};

#[derive(Clone)]
pub(super) struct Lengths {
    pub(super) map: Snapshot,
    /// In order, and each cell once.
    pub(super) sources: Vec<(Point, Length)>,
    /// Each length with its bits inverted, so that a cell that is not reached is untouched memory.
    pub(super) inverted: Vec<u64>,
    /// How many cells have a length.
    pub(super) reached: usize,
}

impl Lengths {
    pub(super) fn none(map: Snapshot, sources: Vec<(Point, Length)>) -> Result<Self, Error> {
        let with_rim = |side: u32| if side == 0 { 0 } else { side as usize + 2 };
        let inverted = try_zeroed(with_rim(map.width).saturating_mul(with_rim(map.height)))?;
        Ok(Self { map, sources, inverted, reached: 0 })
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.map.width as usize + 2
    }

    #[inline(always)]
    fn index(&self, (x, y): Point) -> usize {
        (y as usize + 1) * self.stride() + x as usize + 1
    }

    #[inline(always)]
    fn legal(&self, (x, y): Point) -> u32 {
        LEGAL[self.map.moves as usize][self.map.open.block(y, x) as usize % 512].into()
    }
}

impl Table for Lengths {
    #[inline(always)]
    fn headings(&self, cell: Point) -> Headings {
        Headings(self.legal(cell) % 512)
    }

    #[inline(always)]
    fn step(&self, near: Point, _: Point, is_diagonal: bool) -> u64 {
        self.map.cost(near) * if is_diagonal { DIAGONAL } else { STRAIGHT }
    }

    #[inline(always)]
    fn length(&self, cell: Point) -> u64 {
        !self.inverted[self.index(cell)]
    }

    #[inline(always)]
    fn set_length(&mut self, cell: Point, length: u64) -> Result<(), Error> {
        let index = self.index(cell);
        let former = !core::mem::replace(&mut self.inverted[index], !length);
        self.reached += usize::from(former == UNREACHED);
        self.reached -= usize::from(length == UNREACHED);
        Ok(())
    }

    #[inline]
    fn start(&self, cell: Point) -> u64 {
        match self.sources.binary_search_by_key(&cell, |source| source.0) {
            Ok(at) if self.map.is_open(cell) => self.sources[at].1.to_raw(),
            _ => UNREACHED,
        }
    }

    #[inline(always)]
    fn stored(&self) -> usize {
        self.reached
    }

    #[inline(always)]
    fn relax(
        &mut self,
        cell: Point,
        length: u64,
        mut report: impl FnMut(Point, u64) -> Result<(), Error>,
    ) -> Result<usize, Error> {
        let (legal, cost, stride) = (self.legal(cell), self.map.cost(cell), self.stride());
        let [straight, diagonal] =
            [STRAIGHT, DIAGONAL].map(|step| (!length).saturating_sub(cost * step));
        let first = cell.1 as usize * stride + cell.0 as usize;
        let block = &mut self.inverted[first..first + 2 * stride + 3];
        let mut gains = 0;
        for bit in (0..9).rev() {
            let offer = if CORNERS >> bit & 1 == 1 { diagonal } else { straight };
            let known = block[bit / 3 * stride + bit % 3];
            gains = 2 * gains + u32::from(bit != 4 && known < offer);
        }
        for heading @ Heading { dx, dy } in Headings(gains & legal) {
            let offer = core::hint::select_unpredictable(heading.is_diagonal(), diagonal, straight);
            let known = &mut block[(dy + 1) as usize * stride + (dx + 1) as usize];
            self.reached += usize::from(*known == 0);
            *known = offer;
            report(heading.advance(cell, 1), !offer)?;
        }
        Ok(legal as usize / 512)
    }
}
