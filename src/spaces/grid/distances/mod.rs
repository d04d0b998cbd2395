//! The lengths from every cell to some sources, in a flat table: finding them, and repairing them
//! after edits. Distance fields and landmarks both use it.
//!
//! There are no parents. A length is *supported* if a source or a legal step from a neighbor gives
//! it, and steps are never free, so supports lead to a source. A repair has three stages:
//!
//! 1. **Withdraw** each length beside an edit that has lost all support, and then those that leaned
//!    on it. A grid has many equal routes, so most cells find another support and are left alone.
//! 2. **Seed** the queue with the best offer to each cell that was withdrawn or lies beside an edit.
//! 3. **Spread** from the seeds, as Dijkstra's algorithm does. A new table needs only this stage.
//!
//! A budget can stop any stage between two cells. The map must not change until the last has ended.

mod queue;

use alloc::vec::Vec;

use self::queue::{Entry, Queue};
use super::moves::{Heading, Headings};
use super::point::Point;
use crate::engine::memory::try_push;
use crate::engine::meter::Meter;
use crate::error::Error;

pub(super) const UNREACHED: u64 = u64::MAX;

/// A length for each cell of a map.
pub(super) trait Table {
    /// A cell that is so far or further counts as `UNREACHED`.
    const LIMIT: u64 = UNREACHED;

    /// The legal steps from a cell. Each can be taken both ways.
    fn headings(&self, cell: Point) -> Headings;

    /// What a step adds to the length of `near`, to give that of `far`. It is never 0.
    fn step(&self, near: Point, far: Point, is_diagonal: bool) -> u64;

    fn length(&self, cell: Point) -> u64;

    fn set_length(&mut self, cell: Point, length: u64) -> Result<(), Error>;

    /// The length that a cell has as a source, or `UNREACHED`.
    fn start(&self, cell: Point) -> u64;

    /// How many states the table counts as, in the eyes of a budget.
    fn stored(&self) -> usize {
        0
    }

    /// Gives each neighbor of a cell the length by way of it, if that is less than its own, and
    /// reports both. Returns the number of neighbors.
    #[inline(always)]
    fn relax(
        &mut self,
        cell: Point,
        length: u64,
        mut report: impl FnMut(Point, u64) -> Result<(), Error>,
    ) -> Result<usize, Error> {
        let mut edges = 0;
        for heading in self.headings(cell) {
            let far = heading.advance(cell, 1);
            let offer = length.saturating_add(self.step(cell, far, heading.is_diagonal()));
            if offer < self.length(far).min(Self::LIMIT) {
                self.set_length(far, offer)?;
                report(far, offer)?;
            }
            edges += 1;
        }
        Ok(edges)
    }

    /// The length that a cell would have by way of its neighbor in this heading.
    #[inline(always)]
    fn offer(&self, cell: Point, heading: Heading) -> u64 {
        let near = heading.advance(cell, 1);
        self.length(near).saturating_add(self.step(near, cell, heading.is_diagonal()))
    }

    #[inline(always)]
    fn best_offer(&self, cell: Point) -> u64 {
        self.headings(cell).fold(self.start(cell), |best, it| best.min(self.offer(cell, it)))
    }
}

/// The work that is left to do on one table.
#[derive(Clone, Default)]
pub(super) struct Workspace {
    /// The cells whose lengths may have lost their support.
    suspects: Vec<Point>,
    /// The cells that may have a better offer than their length.
    unseeded: Vec<Point>,
    queue: Queue,
    /// What is left of the list that the queue gave last.
    current: Vec<Entry>,
}

impl Workspace {
    /// Drops all work, and begins that on a map whose steps are at least so long.
    pub(super) fn reset(&mut self, least_step: u64) {
        self.give_up();
        self.current.clear();
        self.queue.reset(least_step);
    }

    /// Drops a repair that has not got past its first stage.
    pub(super) fn give_up(&mut self) {
        self.suspects.clear();
        self.unseeded.clear();
    }

    /// Notes a cell whose steps, or their lengths, may have changed.
    pub(super) fn suspect(&mut self, cell: Point) -> Result<(), Error> {
        try_push(&mut self.suspects, cell)?;
        try_push(&mut self.unseeded, cell)
    }

    /// Offers a cell a length.
    pub(super) fn offer(&mut self, cell: Point, length: u64) -> Result<(), Error> {
        self.queue.push(Entry { length, cell })
    }

    /// About the greatest length that has been spread from since the last reset.
    pub(super) fn progress(&self) -> u64 {
        self.queue.floor()
    }

    /// The first stage. Each length that it withdraws takes one from `allowance`. If that runs out,
    /// it gives up and returns `false`.
    pub(super) fn withdraw(
        &mut self,
        table: &mut impl Table,
        allowance: &mut usize,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        while let Some(&cell) = self.suspects.last() {
            let length = table.length(cell);
            if length == UNREACHED || table.best_offer(cell) <= length {
                self.suspects.pop();
                meter.spend(1)?;
                continue;
            }
            if *allowance == 0 {
                return Ok(false);
            }
            meter.charge(table.stored())?;
            *allowance -= 1;
            self.suspects.pop();
            table.set_length(cell, UNREACHED)?;
            try_push(&mut self.unseeded, cell)?;
            for heading in table.headings(cell) {
                let far = heading.advance(cell, 1);
                let offer = length.saturating_add(table.step(cell, far, heading.is_diagonal()));
                if (offer..UNREACHED).contains(&table.length(far)) {
                    try_push(&mut self.suspects, far)?;
                }
                meter.count_edges(1);
            }
        }
        Ok(true)
    }

    /// The other two stages.
    pub(super) fn spread<T: Table>(
        &mut self,
        table: &mut T,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        while let Some(cell) = self.unseeded.pop() {
            // The length is written only when its turn comes, or each seed would seed the next.
            let offer = table.best_offer(cell);
            if offer < table.length(cell).min(T::LIMIT) {
                self.offer(cell, offer)?;
            }
            meter.spend(1)?;
        }
        loop {
            let mut done = 0;
            let result = self.current.iter().try_for_each(|&entry| {
                visit(entry, table, &mut self.queue, meter).map(|()| done += 1)
            });
            self.current.drain(..done);
            result?;
            if !self.queue.take_least(&mut self.current) {
                return Ok(());
            }
        }
    }
}

/// If the budget stops this, it has done nothing.
#[inline(always)]
fn visit(
    entry @ Entry { length, cell }: Entry,
    table: &mut impl Table,
    queue: &mut Queue,
    meter: &mut Meter,
) -> Result<(), Error> {
    let known = table.length(cell);
    if length > known {
        return Ok(());
    }
    if !queue.is_due(length) {
        meter.spend(1)?;
        return queue.push(entry);
    }
    meter.charge(table.stored())?;
    if length < known {
        table.set_length(cell, length)?;
    }
    let edges = table.relax(
        cell,
        length,
        #[inline(always)]
        |cell, length| queue.push(Entry { length, cell }),
    )?;
    meter.count_edges(edges);
    Ok(())
}
