//! The loops that a contest programmer writes: flat arrays that are kept between queries, a
//! `BinaryHeap` or `VecDeque`, parents kept, and no checks. A path lists the numbers of its states.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use num_traits::{Bounded, Zero};

const NONE: u32 = u32::MAX;

/// Ordered by priority alone, the least on top, which is faster than `Reverse` of a tuple.
struct Entry<C, S>(C, S);

impl<C: Ord, S> Ord for Entry<C, S> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl<C: Ord, S> PartialOrd for Entry<C, S> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Ord, S> PartialEq for Entry<C, S> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<C: Ord, S> Eq for Entry<C, S> {}

/// Where a loop gets the successors `T` of a state `S` from.
pub trait Successors<S, T> {
    fn each(&mut self, from: S, visit: impl FnMut(T));
}

/// A closure that gives an iterator.
pub struct Iterated<F>(pub F);

impl<S, I: Iterator, F: Fn(S) -> I> Successors<S, I::Item> for Iterated<F> {
    #[inline]
    fn each(&mut self, from: S, visit: impl FnMut(I::Item)) {
        self.0(from).for_each(visit);
    }
}

/// Dijkstra or A*, with a heap that is ordered by `K`.
pub struct Weighted<S, C, K = C> {
    pub costs: Vec<C>,
    parents: Vec<u32>,
    heap: BinaryHeap<Entry<K, S>>,
}

impl<S: Copy, C: Copy + Ord + Zero + Bounded, K: Ord> Weighted<S, C, K> {
    pub fn new(len: usize) -> Self {
        Self { costs: vec![C::zero(); len], parents: vec![NONE; len], heap: BinaryHeap::new() }
    }

    /// The number of the goal that it reached.
    pub fn search<Edges: Iterator<Item = (S, C)>>(
        &mut self,
        start: S,
        index: impl Fn(&S) -> usize,
        edges: impl Fn(S) -> Edges,
        priority: impl Fn(&S, C) -> K,
        is_goal: impl Fn(&S) -> bool,
    ) -> Option<usize> {
        let is_stale = |key: &K, state: &S, best: C| *key > priority(state, best);
        self.explore(start, index, Iterated(edges), &priority, is_stale, is_goal)
    }

    /// As `search`, for any source of edges. `is_stale` is given a key, its state and its best cost.
    pub fn explore(
        &mut self,
        start: S,
        index: impl Fn(&S) -> usize,
        mut edges: impl Successors<S, (S, C)>,
        priority: impl Fn(&S, C) -> K,
        is_stale: impl Fn(&K, &S, C) -> bool,
        is_goal: impl Fn(&S) -> bool,
    ) -> Option<usize> {
        let (costs, parents, heap) = (&mut self.costs[..], &mut self.parents[..], &mut self.heap);
        costs.fill(C::max_value());
        (costs[index(&start)], parents[index(&start)]) = (C::zero(), NONE);
        heap.clear();
        heap.push(Entry(priority(&start, C::zero()), start));
        while let Some(Entry(key, state)) = heap.pop() {
            let from = index(&state);
            let so_far = costs[from];
            if is_stale(&key, &state, so_far) {
                continue;
            }
            if is_goal(&state) {
                return Some(from);
            }
            edges.each(state, |(next, edge)| {
                let (to, cost) = (index(&next), so_far + edge);
                if cost < costs[to] {
                    (costs[to], parents[to]) = (cost, from as u32);
                    heap.push(Entry(priority(&next, cost), next));
                }
            });
        }
        None
    }

    pub fn path(&self, goal: usize) -> (Vec<u32>, C) {
        (trace(&self.parents, goal), self.costs[goal])
    }
}

pub struct Unweighted<S> {
    seen: Vec<bool>,
    parents: Vec<u32>,
    queue: VecDeque<S>,
}

impl<S: Copy> Unweighted<S> {
    pub fn new(len: usize) -> Self {
        Self { seen: vec![false; len], parents: vec![NONE; len], queue: VecDeque::new() }
    }

    pub fn search<Steps: Iterator<Item = S>>(
        &mut self,
        start: S,
        index: impl Fn(&S) -> usize,
        steps: impl Fn(S) -> Steps,
        is_goal: impl Fn(&S) -> bool,
    ) -> Option<Vec<u32>> {
        self.explore(start, index, Iterated(steps), is_goal)
    }

    /// As `search`, for any source of steps.
    pub fn explore(
        &mut self,
        start: S,
        index: impl Fn(&S) -> usize,
        mut steps: impl Successors<S, S>,
        is_goal: impl Fn(&S) -> bool,
    ) -> Option<Vec<u32>> {
        let (seen, parents, queue) = (&mut self.seen[..], &mut self.parents[..], &mut self.queue);
        seen.fill(false);
        (seen[index(&start)], parents[index(&start)]) = (true, NONE);
        queue.clear();
        queue.push_back(start);
        while let Some(state) = queue.pop_front() {
            let from = index(&state);
            if is_goal(&state) {
                return Some(trace(parents, from));
            }
            steps.each(state, |next| {
                let to = index(&next);
                if !seen[to] {
                    (seen[to], parents[to]) = (true, from as u32);
                    queue.push_back(next);
                }
            });
        }
        None
    }
}

fn trace(parents: &[u32], goal: usize) -> Vec<u32> {
    let parent = |&at: &u32| Some(parents[at as usize]).filter(|&parent| parent != NONE);
    let mut path: Vec<u32> = std::iter::successors(Some(goal as u32), parent).collect();
    path.reverse();
    path
}
