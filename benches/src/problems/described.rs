//! A problem that is given by closures, for workloads that take a few lines each.

use std::hash::Hash;

use crate::sides::costs::Comparable;
use crate::sides::{Guided, Numbered, Problem, Unweighted, Weighted};

/// It is weighted if its successors come with costs.
pub struct Described<S, F, H = (), X = ()> {
    start: S,
    goal: S,
    successors: F,
    estimate: H,
    numbering: X,
}

impl<S, F: Fn(&S) -> I, I> Described<S, F> {
    pub fn new(start: S, goal: S, successors: F) -> Self {
        Self { start, goal, successors, estimate: (), numbering: () }
    }
}

impl<S, F, H, X> Described<S, F, H, X> {
    pub fn guided<G: Fn(&S) -> C, C>(self, estimate: G) -> Described<S, F, G, X> {
        let Self { start, goal, successors, numbering, .. } = self;
        Described { start, goal, successors, estimate, numbering }
    }

    pub fn numbered<Y: Fn(&S) -> usize>(
        self,
        len: usize,
        index: Y,
    ) -> Described<S, F, H, (usize, Y)> {
        let Self { start, goal, successors, estimate, .. } = self;
        Described { start, goal, successors, estimate, numbering: (len, index) }
    }
}

impl<S: Clone + Eq + Hash, F, H, X> Problem for Described<S, F, H, X> {
    type State = S;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        *state == self.goal
    }
}

impl<S, F, H, X, I> Unweighted for Described<S, F, H, X>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: Iterator<Item = S>,
{
    #[inline]
    fn steps(&self, from: &S) -> impl Iterator<Item = S> + use<'_, S, F, H, X, I> {
        (self.successors)(from)
    }
}

impl<S, F, H, X, I, C> Weighted for Described<S, F, H, X>
where
    S: Copy + Eq + Hash,
    F: Fn(&S) -> I,
    I: Iterator<Item = (S, C)>,
    C: Comparable,
{
    type Cost = C;

    #[inline]
    fn edges(&self, from: S) -> impl Iterator<Item = (S, C)> {
        (self.successors)(&from)
    }
}

impl<S, F, H: Fn(&S) -> C, X, C> Guided for Described<S, F, H, X>
where
    Self: Weighted<State = S, Cost = C>,
{
    #[inline]
    fn estimate(&self, state: &S) -> C {
        (self.estimate)(state)
    }
}

impl<S, F, H, X> Numbered for Described<S, F, H, (usize, X)>
where
    S: Copy + Eq + Hash,
    X: Fn(&S) -> usize + Copy,
{
    fn numbering(&self) -> (usize, impl Fn(&S) -> usize + Copy) {
        self.numbering
    }
}
