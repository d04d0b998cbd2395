//! The best-first step, and the one loop over it.

use super::{Expander, Expansion, Guide, Side};
use crate::cost::Cost;
use crate::engine::Id;
use crate::engine::meter::Meter;
use crate::engine::store::Locate;
use crate::engine::tree::Node;
use crate::error::Error;

/// A side at work. It keeps nothing of its own, so a query is paused by dropping its driver.
pub(crate) struct Driver<'a, S, C, L, I, G, X> {
    pub(crate) side: &'a mut Side<S, C, L>,
    pub(crate) store: &'a I,
    pub(crate) guide: G,
    pub(crate) expander: X,
}

impl<S: Eq, C: Cost, L, I: Locate<S>, G: Guide<S, C>, X: Expander<S, C, L>>
    Driver<'_, S, C, L, I, G, X>
{
    /// Forgets the last query and starts one from these states, at these costs.
    pub(crate) fn start(
        &mut self,
        sources: impl IntoIterator<Item = (S, C)>,
    ) -> Result<(), Error<X::Error>> {
        self.side.start(self.store, &mut self.guide, sources).map_err(Error::widen)
    }

    /// Expands the node that was settled last, and then settles the next. `None` if none is left.
    ///
    /// After an error that [is resumable](Error::is_resumable), the next call tries again.
    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        meter: &mut Meter,
        stored_elsewhere: usize,
    ) -> Result<Option<Id>, Error<X::Error>> {
        let Self { side, store, guide, expander } = self;
        if let Some(from) = side.current {
            let stored = expander.stored(side.stored()) + stored_elsewhere;
            if !meter.charge_if_sure(stored) {
                side.grow_and_charge(*store, meter, stored).map_err(Error::widen)?;
            }
            let cost = side.tree.node(from).cost.clone();
            let mut expansion = Expansion { side, store: *store, guide, from, cost, edges: 0 };
            expander.expand(&mut expansion)?;
            meter.count_edges(expansion.edges);
            side.current = None;
            side.tidy(guide).map_err(Error::widen)?;
        }
        side.settle_least(meter).map_err(Error::widen)
    }

    /// Steps until `stop` holds for a node that has just been settled. `None` if none is left.
    #[inline]
    pub(crate) fn run_until(
        &mut self,
        meter: &mut Meter,
        mut stop: impl FnMut(Id, &Node<S, C>) -> Result<bool, Error>,
    ) -> Result<Option<Id>, Error<X::Error>> {
        let stopped = loop {
            match self.step(meter, 0) {
                Ok(Some(id)) if !stop(id, self.side.tree.node(id)).map_err(Error::widen)? => {}
                stopped => break stopped,
            }
        };
        meter.stats.stored = self.expander.stored(self.side.stored());
        stopped
    }

    /// The next goal; `None` only if it is sure that there is none.
    #[inline]
    pub(crate) fn run_to_goal(
        &mut self,
        meter: &mut Meter,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Id>, Error<X::Error>> {
        let goal = self.run_until(meter, |_, node| Ok(is_goal(&node.state)))?;
        if goal.is_none() {
            self.side.check_complete(self.store).map_err(Error::widen)?;
        }
        Ok(goal)
    }
}
