//! Additive pattern databases. The tiles are split into groups. For each group a table holds the
//! fewest slides that bring it home, if the other tiles slide for free. A slide moves one tile, so the
//! sum over the groups is a lower bound.

use std::array::from_fn;

#[cfg(not(feature = "rayon"))]
use bestfirst::bfs_depths;
#[cfg(feature = "rayon")]
use bestfirst::parallel::bfs_depths;
use bestfirst::{Error, Steps};

use super::model::Board;

/// One group has both tiles beside the blank's home, and so knows the last moves.
const GROUPS: [[u8; 5]; 3] = [[1, 2, 3, 4, 5], [6, 7, 11, 14, 15], [8, 9, 10, 12, 13]];
const PLACINGS: usize = 1 << 20;

/// The slides for each placing of a group: four bits for each tile, which hold its square.
///
/// The blank roams for free, so a state is a placing and the first square that the blank can reach.
fn table(group: &[u8; 5]) -> Result<Vec<u8>, Error> {
    let shifts = || [0, 4, 8, 12, 16].into_iter();
    let free = |placing: usize| !shifts().fold(0, |taken, at| taken | 1 << (placing >> at & 15));
    let slides = |&state: &usize, out: &mut Steps<'_, usize>| {
        let (placing, free) = (state >> 4, free(state >> 4));
        let in_reach = region(1 << (state & 15), free);
        for (shift, from) in shifts().map(|shift| (shift, placing >> shift & 15)) {
            for to in squares(beside(1 << from) & in_reach) {
                let blank = region(1 << from, free ^ 1 << from ^ 1 << to).trailing_zeros();
                out.push((placing ^ (from ^ to) << shift) << 4 | blank as usize);
            }
        }
    };
    let home = group.iter().rev().fold(0, |placing, &tile| placing << 4 | usize::from(tile));
    let depths = bfs_depths(PLACINGS << 4, [home << 4], slides)?;
    let fewest =
        |placing: usize| (0..16).filter_map(|blank| depths.get(placing << 4 | blank)).min();
    Ok((0..PLACINGS).map(|placing| fewest(placing).unwrap_or(0) as u8).collect())
}

/// A set of squares has a bit for each.
fn beside(set: u16) -> u16 {
    set << 4 | set >> 4 | set << 1 & 0xeeee | set >> 1 & 0x7777
}

/// The free squares that are connected to the set.
fn region(mut set: u16, free: u16) -> u16 {
    while beside(set) & free & !set != 0 {
        (0..3).for_each(|_| set |= beside(set) & free);
    }
    set
}

fn squares(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

pub struct Patterns {
    tables: Vec<Vec<u8>>,
    /// For each pair of squares and its two tiles, their part of the placings of all groups in a row.
    pairs: [[u64; 256]; 8],
}

impl Patterns {
    pub fn build() -> Result<Self, Error> {
        let tiles = GROUPS.as_flattened();
        let place = |square: usize, tile: usize| {
            let at = tiles.iter().position(|&other| usize::from(other) == tile);
            at.map_or(0, |at| (square as u64) << (4 * at))
        };
        Ok(Self {
            tables: GROUPS.iter().map(table).collect::<Result<_, Error>>()?,
            pairs: from_fn(|at| {
                from_fn(|two| place(2 * at, two & 15) | place(2 * at + 1, two >> 4))
            }),
        })
    }

    /// The mirror image of a board takes as many slides, so the greater of the two sums counts.
    #[inline]
    pub fn estimate(&self, board: Board) -> u32 {
        self.sum(board).max(self.sum(board.mirrored()))
    }

    #[inline]
    fn sum(&self, board: Board) -> u32 {
        let parts =
            self.pairs.iter().zip(board.pairs()).map(|(parts, two)| parts[usize::from(two)]);
        let placings = parts.sum::<u64>();
        let slides =
            |group: usize| self.tables[group][(placings >> (20 * group)) as usize % PLACINGS];
        (0..GROUPS.len()).map(slides).map(u32::from).sum()
    }
}
