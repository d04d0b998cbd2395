//! Compressed rows: a list of items for each node, all in one allocation.

use alloc::vec::Vec;
use core::ops::Range;

use crate::engine::memory::{prefetch, try_collect, try_filled};
use crate::engine::next_id;
use crate::error::Error;

#[derive(Clone, Debug)]
pub(crate) struct Rows<T> {
    /// Where each row starts, and then where the last one ends. Later rows are empty.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Rows<T> {
    /// Puts `item(i)` in row `row_of(i)`, for each `i` below `len`, keeping their order in a row.
    pub(crate) fn group(
        len: usize,
        row_of: impl Fn(usize) -> u32,
        item: impl FnMut(usize) -> T,
    ) -> Result<Self, Error> {
        next_id(len)?;
        let rows = (0..len).map(|at| row_of(at) as usize + 1).max().unwrap_or(0);
        let mut starts = try_filled(0_u32, rows + 1)?;
        for at in 0..len {
            starts[row_of(at) as usize] += 1;
        }
        for row in 0..rows {
            starts[row + 1] += starts[row];
        }
        // Each row is filled from its end, which leaves its counter at its start.
        let mut order = try_filled(0_u32, len)?;
        for at in (0..len).rev() {
            let start = &mut starts[row_of(at) as usize];
            *start -= 1;
            order[*start as usize] = at as u32;
        }
        let items = try_collect(len, order.into_iter().map(|at| at as usize).map(item))?;
        Ok(Self { starts, items })
    }

    /// Where a row lies in `items`.
    #[inline(always)]
    pub(crate) fn span(&self, row: u32) -> Range<usize> {
        match self.starts.get(row as usize..) {
            Some(&[start, end, ..]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: u32) -> &[T] {
        &self.items[self.span(row)]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, row: u32) {
        if let Some(&start) = self.starts.get(row as usize) {
            prefetch(&self.items, start as usize);
            prefetch(&self.items, start as usize + 2);
        }
    }

    #[inline(always)]
    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    /// The row that holds `items()[at]`.
    pub(crate) fn row_of(&self, at: u32) -> u32 {
        self.starts.partition_point(|&start| start <= at) as u32 - 1
    }
}
