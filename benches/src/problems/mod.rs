//! The problems, each built from a seed.

pub mod described;
pub mod maps;
pub mod puzzles;
pub mod roads;

use super::sides::costs::Comparable;
use super::sides::{Guided, Numbered, Problem, Weighted};

/// The same problem with costs of another type.
pub struct Recosted<P, F>(P, F);

pub fn recosted<P: Weighted, C, F: Fn(P::Cost) -> C + Copy>(
    queries: Vec<P>,
    convert: F,
) -> Vec<Recosted<P, F>> {
    queries.into_iter().map(|query| Recosted(query, convert)).collect()
}

impl<P: Problem, F> Problem for Recosted<P, F> {
    type State = P::State;

    fn start(&self) -> P::State {
        self.0.start()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }
}

impl<P: Weighted, C: Comparable, F: Fn(P::Cost) -> C> Weighted for Recosted<P, F> {
    type Cost = C;

    #[inline]
    fn edges(&self, from: P::State) -> impl Iterator<Item = (P::State, C)> {
        self.0.edges(from).map(|(next, cost)| (next, self.1(cost)))
    }

    fn each_edge(&self, from: P::State, mut visit: impl FnMut(P::State, C)) {
        self.0.each_edge(from, |next, cost| visit(next, self.1(cost)));
    }
}

impl<P: Guided, C: Comparable, F: Fn(P::Cost) -> C> Guided for Recosted<P, F> {
    #[inline]
    fn estimate(&self, state: &P::State) -> C {
        self.1(self.0.estimate(state))
    }
}

impl<P: Numbered, F> Numbered for Recosted<P, F> {
    fn numbering(&self) -> (usize, impl Fn(&P::State) -> usize + Copy) {
        self.0.numbering()
    }
}
