//! A table with no hierarchy: one search from each node of the shorter list.

use super::expander::unlabeled;
use crate::budget::Budget;
use crate::cost::Cost;
use crate::engine::best_first::{Backward, Driver, Forward, Guide, Side};
use crate::engine::memory::{Rows, try_filled};
use crate::engine::meter::Meter;
use crate::engine::store::{Dense, OwnIndex};
use crate::error::Error;
use crate::spaces::graph::parallel::{Lock, for_each_stretch};
use crate::spaces::graph::{Graph, HalfEdge};

/// Fills `cells`, row by row. Neither list may be empty.
pub(super) fn fill<C: Cost + Send + Sync>(
    graph: &Graph<C>,
    (sources, targets): (&[u32], &[u32]),
    cells: &mut [Option<C>],
    meter: &mut Meter,
) -> Result<(), Error> {
    let store = Dense::new(graph.nodes as usize, OwnIndex);
    if sources.len() <= targets.len() {
        let sweep = Sweep { rows: &graph.outgoing, store, guide: Forward, far_ends: targets };
        return sweep.share_out(sources, cells, meter);
    }
    let mut by_target = try_filled(None, cells.len())?;
    let sweep = Sweep { rows: &graph.incoming, store, guide: Backward, far_ends: sources };
    sweep.share_out(targets, &mut by_target, meter)?;
    for (at, cost) in by_target.into_iter().enumerate() {
        cells[at % sources.len() * targets.len() + at / sources.len()] = cost;
    }
    Ok(())
}

/// Searches in one direction, each until it has settled all `far_ends`.
struct Sweep<'a, C, G> {
    rows: &'a Rows<HalfEdge<C>>,
    store: Dense<OwnIndex>,
    guide: G,
    far_ends: &'a [u32],
}

impl<C: Cost + Send + Sync, G: Guide<u32, C> + Copy + Sync> Sweep<'_, C, G> {
    fn share_out(
        &self,
        ends: &[u32],
        cells: &mut [Option<C>],
        meter: &mut Meter,
    ) -> Result<(), Error> {
        // Threads could not share a budget and still give the same result every time.
        if meter.budget != Budget::default() {
            return self.run(ends, cells, meter);
        }
        let total = Lock::new(meter.stats);
        let outcome =
            for_each_stretch(ends, self.rows.items().len(), cells, &total, |ends, cells, stats| {
                let mut meter = Meter::unlimited();
                self.run(ends, cells, &mut meter)?;
                *stats = meter.stats;
                Ok(())
            });
        meter.stats = total.with(|total| *total);
        outcome
    }

    fn run(&self, ends: &[u32], cells: &mut [Option<C>], meter: &mut Meter) -> Result<(), Error> {
        let (store, guide, expander) = (&self.store, self.guide, unlabeled(self.rows));
        let mut driver = Driver { side: &mut Side::new(), store, guide, expander };
        let mut most_stored = 0;
        for (&end, cells) in ends.iter().zip(cells.chunks_mut(self.far_ends.len())) {
            driver.start([(end, C::identity())])?;
            for (far_end, cell) in self.far_ends.iter().zip(cells) {
                let tree = driver.side.tree();
                let found = match tree.find(store, far_end).filter(|&id| tree.node(id).is_settled())
                {
                    None => driver.run_to_goal(meter, |node| node == far_end)?,
                    settled => settled,
                };
                *cell = found.map(|id| driver.side.tree().node(id).cost.clone());
            }
            most_stored = meter.stats.stored.max(most_stored);
        }
        meter.stats.stored = most_stored;
        Ok(())
    }
}
