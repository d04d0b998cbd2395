//! What a thread does with a few nodes whose turn is near.
//!
//! A child that ties with its parent in priority leaves the queue before the rest of the batch, and in
//! A* many do. So the job expands such children too, though they have no node yet, and hangs each
//! expansion on the edge that leads to it.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::Range;

use super::estimates::Estimator;
use crate::cost::{Cost, check_edge, is_less};
use crate::edges::{Edges, Forwarding, Outcome, write_edges};
use crate::engine::Id;
use crate::engine::memory::{prefetch, try_push};
use crate::engine::sink::Spill;
use crate::engine::store::Locate;
use crate::engine::tree::Tree;
use crate::parallel::LOOKED_UP_TOGETHER;

/// With their children, a job's nodes may come to this many times the work that was planned.
const OVERRUN: usize = 8;
/// How many keys of children a job remembers, so as not to expand a child twice.
const RECENT_KEYS: usize = 256;

pub(super) struct Problem<'a, I, N, H, G> {
    pub(super) store: &'a I,
    pub(super) neighbors: &'a N,
    pub(super) estimator: &'a H,
    pub(super) ends_search: G,
}

/// The lists of one job, which are kept from batch to batch. Each has cache lines of its own.
#[repr(align(128))]
pub(super) struct Job<S, C, L> {
    pub(super) expansions: Vec<Listed<C>>,
    /// The edges that may improve a node. Each is taken when it is relaxed.
    pub(super) edges: Vec<Option<Edge<S, C, L>>>,
    /// The edges that are yet to be looked up.
    spill: Spill<S, C, L>,
    /// The places of the edges to children that tie, each with the child's cost and priority.
    ties: Vec<(usize, C, C)>,
    /// The expansions from this one on have their edges in `spill`.
    sifted: usize,
}

/// One call of the closure.
pub(super) struct Listed<C> {
    /// `None` for a child that has no node yet.
    pub(super) id: Option<Id>,
    pub(super) cost: C,
    priority: C,
    pub(super) written: usize,
    pub(super) edges: Range<usize>,
}

pub(super) struct Edge<S, C, L> {
    pub(super) key: u64,
    pub(super) state: S,
    pub(super) cost: C,
    pub(super) label: L,
    pub(super) estimate: C,
    /// The expansion of the state at its end, which comes after that of its parent.
    pub(super) expansion: Option<NonZeroU32>,
}

impl<S, C, L> Job<S, C, L> {
    pub(super) fn new() -> Self {
        let (expansions, edges, ties) = (Vec::new(), Vec::new(), Vec::new());
        Self { expansions, edges, spill: Spill::new(), ties, sifted: 0 }
    }

    fn clear(&mut self) {
        self.expansions.clear();
        self.edges.clear();
        self.spill.clear();
        self.ties.clear();
        self.sifted = 0;
    }
}

impl<I, N, H, G> Problem<'_, I, N, H, G> {
    /// Lists the edges of these nodes. At any error the job lists nothing, and so leaves it to the
    /// serial loop to meet that error, if it ever gets there.
    pub(super) fn expand<S: Eq, C: Cost, L, R: Outcome>(
        &self,
        (tree, current): (&Tree<S, C, L>, Id),
        ids: &[Id],
        planned: usize,
        job: &mut Job<S, C, L>,
    ) where
        I: Locate<S>,
        N: Fn(&S, &mut Edges<'_, S, C, L>) -> R,
        H: Estimator<S, C>,
        G: Fn(&S, &C) -> bool,
    {
        job.clear();
        let mut work = Work { problem: self, tree, current, job };
        if work.run(ids, OVERRUN * planned).is_none() {
            job.clear();
        }
    }
}

struct Work<'a, P, S, C, L> {
    problem: &'a P,
    tree: &'a Tree<S, C, L>,
    /// The one settled node that is yet to be expanded.
    current: Id,
    job: &'a mut Job<S, C, L>,
}

impl<S: Eq, C: Cost, L, I, N, H, G, R: Outcome> Work<'_, Problem<'_, I, N, H, G>, S, C, L>
where
    I: Locate<S>,
    N: Fn(&S, &mut Edges<'_, S, C, L>) -> R,
    H: Estimator<S, C>,
    G: Fn(&S, &C) -> bool,
{
    fn run(&mut self, ids: &[Id], most: usize) -> Option<()> {
        let (Problem { store, estimator, ends_search, .. }, tree) = (self.problem, self.tree);
        ids.iter().for_each(|&id| prefetch(tree.nodes(), id as usize));
        let (mut ids, mut recent) = (ids.iter(), [0; RECENT_KEYS]);
        loop {
            let Job { expansions, edges, spill, ties, sifted } = &mut *self.job;
            if expansions.len() >= most {
                ties.clear();
            }
            // One call of the closure serves both kinds of state, so that it is inlined.
            let (id, state, cost, priority, link) = if let Some((at, cost, priority)) = ties.pop() {
                let Edge { key, state, expansion, .. } = edges[at].as_mut()?;
                let recent = &mut recent[(*key ^ *key >> 32) as usize % RECENT_KEYS];
                if core::mem::replace(recent, !*key) == !*key {
                    continue;
                }
                (None, &*state, cost, priority, Some(expansion))
            } else if let Some(&id) = ids.next() {
                let node = tree.node(id);
                if node.is_settled() && id != self.current {
                    continue;
                }
                let priority = H::priority(&node.cost, estimator.estimate(&node.state)).ok()?;
                (Some(id), &node.state, node.cost.clone(), priority, None)
            } else if *sifted < expansions.len() {
                self.sift()?;
                continue;
            } else {
                return Some(());
            };
            if ends_search(state, &cost) {
                continue;
            }
            let first = spill.len();
            let mut list = Forwarding(|state: S, cost: C, label: L| {
                spill.push(tree.slots(), *store, (state, cost, label));
            });
            let written =
                write_edges(&mut &self.problem.neighbors, state, &cost, &mut list).ok()?;
            if let Some(link) = link {
                *link = NonZeroU32::new(expansions.len() as u32);
            }
            let (written, edges) = (written.edges, first..spill.len());
            try_push(expansions, Listed { id, cost, priority, written, edges }).ok()?;
            if spill.len() >= LOOKED_UP_TOGETHER {
                self.sift()?;
            }
        }
    }

    /// Looks up the edges in `spill`, and keeps those that may improve a node. Costs only ever fall, so
    /// an edge that improves nothing now never will.
    fn sift(&mut self) -> Option<()> {
        let (Problem { store, estimator, .. }, tree) = (self.problem, self.tree);
        let Job { expansions, edges, spill, ties, sifted } = &mut *self.job;
        let mut spilled = spill.drain(tree, *store).ok()?;
        for listed in &mut expansions[*sifted..] {
            let first = edges.len();
            for (key, state, cost, label) in spilled.by_ref().take(listed.edges.len()) {
                check_edge(&cost).ok()?;
                let mut estimate = C::identity();
                // A sum that overflows is for the serial loop to judge.
                if let Some(total) = listed.cost.checked_plus(&cost) {
                    let node = tree.look_up(*store, key, &state).ok()?;
                    if node.is_some_and(|node| !is_less(&total, &node.cost)) {
                        continue;
                    }
                    estimate = estimator.estimate(&state);
                    let priority = H::priority(&total, estimate.clone()).ok()?;
                    if !is_less(&listed.priority, &priority) {
                        try_push(ties, (edges.len(), total, priority)).ok()?;
                    }
                }
                let edge = Edge { key, state, cost, label, estimate, expansion: None };
                try_push(edges, Some(edge)).ok()?;
            }
            listed.edges = first..edges.len();
        }
        *sifted = expansions.len();
        Some(())
    }
}
