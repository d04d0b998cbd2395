//! How each contender is given a problem.

pub mod by_hand;
pub mod costs;
pub mod rivals;
pub mod ways;

use std::hash::Hash;
use std::hint::black_box;

use bestfirst::{Path, Search};
use pathfinding::prelude as peer;
use smallvec::SmallVec;

use self::costs::Comparable;
use super::race::{ONE_CALL, REUSED, Race};

/// One query.
pub trait Problem {
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;
    fn is_goal(&self, state: &Self::State) -> bool;
}

pub trait Weighted: Problem<State: Copy> {
    type Cost: Comparable;

    fn edges(&self, from: Self::State) -> impl Iterator<Item = (Self::State, Self::Cost)>;

    /// The same edges, from a helper that takes a callback.
    fn each_edge(&self, from: Self::State, mut visit: impl FnMut(Self::State, Self::Cost)) {
        for (next, cost) in self.edges(from) {
            visit(next, cost);
        }
    }

    /// The same edges, with costs of the type that the peers take.
    #[inline]
    fn plain_edges(&self, from: Self::State) -> impl Iterator<Item = (Self::State, Plain<Self>)> {
        self.edges(from).map(|(next, cost)| (next, cost.plain()))
    }
}

pub type Plain<P> = <<P as Weighted>::Cost as Comparable>::Plain;

pub trait Guided: Weighted {
    fn estimate(&self, state: &Self::State) -> Self::Cost;
}

pub trait Unweighted: Problem {
    fn steps(&self, from: &Self::State) -> impl Iterator<Item = Self::State> + use<'_, Self>;

    /// The same steps, from a helper that takes a callback.
    fn each_step(&self, from: &Self::State, mut visit: impl FnMut(Self::State)) {
        for next in self.steps(from) {
            visit(next);
        }
    }
}

/// States that flat arrays can hold. All queries of a workload share one numbering.
pub trait Numbered: Problem<State: Copy> {
    /// How many numbers there are, and each state's.
    fn numbering(&self) -> (usize, impl Fn(&Self::State) -> usize + Copy);
}

pub fn our_answer<S, C: Comparable, L>(
    result: Result<Option<Path<S, C, L>>, bestfirst::Error>,
) -> Option<u64> {
    black_box(result.unwrap()).map(|path| C::digest(path.cost().plain()))
}

pub fn their_answer<C: Comparable, S>(result: Option<(Vec<S>, C::Plain)>) -> Option<u64> {
    black_box(result).map(|(_, cost)| C::digest(cost))
}

pub fn their_steps<S>(path: Option<Vec<S>>) -> Option<u64> {
    black_box(path).map(|path| path.len() as u64 - 1)
}

/// `pathfinding` is sometimes faster when its successors come in a list on the stack.
#[inline]
pub fn listed<T>(items: impl Iterator<Item = T>) -> SmallVec<[T; 8]> {
    items.collect()
}

pub fn their_astar<P: Guided, Edges: IntoIterator<Item = (P::State, Plain<P>)>>(
    p: &P,
    edges: impl FnMut(&P::State) -> Edges,
) -> Option<u64> {
    let found = peer::astar(&p.start(), edges, |s| p.estimate(s).plain(), |s| p.is_goal(s));
    their_answer::<P::Cost, _>(found)
}

// The races below write our closure with `extend` alone. Those in `ways` write it in four ways.

pub fn dijkstra<P: Weighted>(queries: &[P]) -> Race<'_> {
    rivals::dijkstra(queries).enter(ONE_CALL, queries, |p| {
        let is_goal = |s: &P::State| p.is_goal(s);
        our_answer(bestfirst::dijkstra(p.start(), |&s, out| out.extend(p.edges(s)), is_goal))
    })
}

pub fn dense_dijkstra<P: Weighted + Numbered>(queries: &[P]) -> Race<'_> {
    let (len, index) = queries[0].numbering();
    let mut search = Search::dense(len, index);
    dijkstra(queries).and(rivals::dijkstra_by_hand(queries)).enter(REUSED, queries, move |p| {
        let start = [(p.start(), bestfirst::Cost::identity())];
        our_answer(search.dijkstra(start, |&s, out| out.extend(p.edges(s)), |s| p.is_goal(s)))
    })
}

pub fn astar<P: Guided>(queries: &[P]) -> Race<'_> {
    rivals::astar(queries).enter(ONE_CALL, queries, |p| {
        our_answer(bestfirst::astar(
            p.start(),
            |&s, out| out.extend(p.edges(s)),
            |s| p.estimate(s),
            |s| p.is_goal(s),
        ))
    })
}

pub fn dense_astar<P: Guided + Numbered>(queries: &[P]) -> Race<'_> {
    let (len, index) = queries[0].numbering();
    let mut search = Search::dense(len, index);
    astar(queries).and(rivals::astar_by_hand(queries)).enter(REUSED, queries, move |p| {
        let start = [(p.start(), bestfirst::Cost::identity())];
        our_answer(search.astar(
            start,
            |&s, out| out.extend(p.edges(s)),
            |s| p.estimate(s),
            |s| p.is_goal(s),
        ))
    })
}

pub fn bfs<P: Unweighted>(queries: &[P]) -> Race<'_> {
    rivals::bfs(queries).enter(ONE_CALL, queries, |p| {
        our_answer(bestfirst::bfs(p.start(), |s, out| out.extend(p.steps(s)), |s| p.is_goal(s)))
    })
}

pub fn dense_bfs<P: Unweighted + Numbered>(queries: &[P]) -> Race<'_> {
    let (len, index) = queries[0].numbering();
    let mut search = Search::dense(len, index);
    bfs(queries).and(rivals::bfs_by_hand(queries)).enter(REUSED, queries, move |p| {
        our_answer(search.bfs([p.start()], |s, out| out.extend(p.steps(s)), |s| p.is_goal(s)))
    })
}
