//! A set of costs of which none beats another once their first parts are left out.
//!
//! With two parts that is one cost. With three it is a staircase: as the second part rises the third
//! falls, so in a sorted set only a cost's neighbors can beat it or lose to it. With more parts there
//! is no such order, and the set is searched from end to end.

use alloc::collections::BTreeSet;
use core::cmp::Ordering;

use smallvec::SmallVec;

use crate::cost::Criteria;
use crate::error::Error;

/// A staircase with more steps than this is faster to search as a tree.
const LONGEST_LIST: usize = 48;

pub(super) enum Tails<C> {
    List(SmallVec<[C; 1]>),
    Staircase(BTreeSet<ByTail<C>>),
}

impl<C: Criteria> Tails<C> {
    pub(super) fn new() -> Self {
        Self::List(SmallVec::new())
    }

    /// Whether some cost in the set is as good in every part but the first.
    #[inline]
    pub(super) fn beat(&self, cost: &C) -> bool {
        match self {
            Self::List(list) => list.iter().rev().any(|kept| kept.at_most(cost, 1)),
            Self::Staircase(steps) => steps
                .range(..=ByTail(cost.clone()))
                .next_back()
                .is_some_and(|step| step.0.at_most(cost, 1)),
        }
    }

    /// Adds a cost that the set does not beat, and drops those that it beats.
    pub(super) fn insert(&mut self, cost: C) -> Result<(), Error> {
        match self {
            Self::List(list) => {
                list.retain(|kept| !cost.at_most(kept, 1));
                list.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
                list.push(cost);
                if C::PARTS == 3 && list.len() > LONGEST_LIST {
                    let mut steps = BTreeSet::new();
                    steps.extend(list.drain(..).map(ByTail));
                    *self = Self::Staircase(steps);
                }
            }
            Self::Staircase(steps) => {
                let new = ByTail(cost);
                while let Some(beaten) =
                    steps.range(&new..).next().filter(|step| new.0.at_most(&step.0, 1)).cloned()
                    && steps.remove(&beaten)
                {}
                steps.insert(new);
            }
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct ByTail<C>(C);

impl<C: Criteria> Ord for ByTail<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp_tails(&other.0)
    }
}

impl<C: Criteria> PartialOrd for ByTail<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Criteria> PartialEq for ByTail<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Criteria> Eq for ByTail<C> {}
