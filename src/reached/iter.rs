use alloc::borrow::Cow;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use super::{Reached, Shown};
use crate::engine::Id;
use crate::engine::store::Hashed;

/// The states of a [`Reached`] with their costs, cheapest first.
///
/// ```
/// let reached = bestfirst::bfs_all(0, |&n, out| out.push(n + 1), Some(9))?;
/// assert_eq!(reached.iter().next_back(), Some((&9, 9)));
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[must_use = "iterators are lazy"]
pub struct ReachedIter<'a, S, C, L = (), I = Hashed> {
    reached: &'a Reached<S, C, L, I>,
    /// Empty if the ids are in order of cost already.
    order: Cow<'a, [Id]>,
    places: Range<usize>,
}

impl<'a, S, C: Ord + Clone, L, I> ReachedIter<'a, S, C, L, I> {
    pub(super) fn new(reached: &'a Reached<S, C, L, I>) -> Self {
        let order: Cow<'a, [Id]> = match reached.shown {
            Shown::Nothing | Shown::Levels(_) => Cow::default(),
            Shown::InOrder => Cow::from(&reached.order),
            Shown::Settled => {
                // The standard sort may panic on an order that contradicts itself; a heap does not.
                let costs = reached.side.tree().nodes().iter().map(|node| &node.cost);
                let heap: BinaryHeap<(&C, Id)> = costs.zip(0..).collect();
                Cow::from(Vec::from_iter(heap.into_sorted_vec().into_iter().map(|(_, id)| id)))
            }
        };
        Self { reached, order, places: 0..reached.len() }
    }

    #[inline]
    fn at(&self, place: usize) -> (&'a S, C) {
        let id = self.order.get(place).copied().unwrap_or(place as Id);
        (self.reached.state(id), self.reached.cost(id))
    }
}

impl<'a, S, C: Ord + Clone, L, I> Iterator for ReachedIter<'a, S, C, L, I> {
    type Item = (&'a S, C);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.places.next().map(|place| self.at(place))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl<S, C: Ord + Clone, L, I> DoubleEndedIterator for ReachedIter<'_, S, C, L, I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.places.next_back().map(|place| self.at(place))
    }
}

impl<S, C: Ord + Clone, L, I> ExactSizeIterator for ReachedIter<'_, S, C, L, I> {}

impl<S, C: Ord + Clone, L, I> FusedIterator for ReachedIter<'_, S, C, L, I> {}

impl<S, C, L, I> Clone for ReachedIter<'_, S, C, L, I> {
    fn clone(&self) -> Self {
        Self { reached: self.reached, order: self.order.clone(), places: self.places.clone() }
    }
}

impl<S, C, L, I> fmt::Debug for ReachedIter<'_, S, C, L, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReachedIter").field("len", &self.places.len()).finish_non_exhaustive()
    }
}

impl<'a, S, C: Ord + Clone, L, I> IntoIterator for &'a Reached<S, C, L, I> {
    type Item = (&'a S, C);
    type IntoIter = ReachedIter<'a, S, C, L, I>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
