//! Yen's algorithm with Lawler's partition: the paths that are left are split into disjoint sets,
//! each with a fixed beginning and some edges banned after it, so no path can come up twice.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::bounds::costs_to_go;
use crate::cost::Cost;
use crate::edges::{Edges, Outcome, Validity};
use crate::engine::Id;
use crate::engine::best_first::{BestFirst, Frontier};
use crate::engine::explored::Explored;
use crate::engine::guide::Heuristic;
use crate::engine::memory::{try_collect, try_push};
use crate::engine::meter::Meter;
use crate::engine::store::{Dense, OwnIndex, Store};
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::path::Path;
use crate::state::State;

const START: Id = 0;

#[derive(Clone)]
struct Step<C, L> {
    to: Id,
    /// From the start to the end of this step.
    cost: C,
    /// The edge's place among those of its state, which tells parallel edges apart.
    position: u32,
    label: L,
}

/// The paths that share their first `shared` steps with a listed one, and then take no banned edge.
struct Branch {
    parent: usize,
    shared: usize,
    /// Positions, in order.
    banned: Vec<u32>,
}

#[derive(Default)]
struct Known {
    row: Option<Range<u32>>,
    /// On the shared beginning, where a path must not return.
    is_behind: bool,
}

pub(super) struct Yen<S, C, L> {
    graph: Explored<S, C, L>,
    known: Vec<Known>,
    /// A lower bound for each state that was known when they were worked out.
    to_go: Vec<Option<C>>,
    /// How many states have been searched since then.
    work: usize,
    tree: Tree<Id, C, (u32, L)>,
    frontier: Frontier<Id, C>,
    listed: Vec<Vec<Step<C, L>>>,
    /// The branch of the last listed path. It is split only when another path is asked for.
    to_split: Option<Branch>,
    /// The rest of the best path of each branch, by cost and then by age.
    candidates: BTreeMap<(C, u64), (Branch, Vec<Step<C, L>>)>,
    branches: u64,
    /// How many steps `listed` and `candidates` hold.
    kept_steps: usize,
    overflowed: bool,
}

impl<S: State, C: Cost, L: Clone> Yen<S, C, L> {
    pub(super) fn new(graph: Explored<S, C, L>) -> Self {
        Self {
            graph,
            known: alloc::vec![Known { row: None, is_behind: true }],
            to_go: Vec::new(),
            work: 0,
            tree: Tree::new(),
            frontier: Frontier::new(),
            listed: Vec::new(),
            to_split: None,
            candidates: BTreeMap::new(),
            branches: 0,
            kept_steps: 0,
            overflowed: false,
        }
    }

    pub(super) fn stored(&self) -> usize {
        self.graph.len() + self.kept_steps
    }

    pub(super) fn next_path<R: Outcome>(
        &mut self,
        store: &impl Store<S>,
        meter: &mut Meter,
        neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        is_goal: &mut impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        let mut explore =
            |yen: &mut Self, branch: Branch| yen.explore(branch, store, meter, neighbors, is_goal);
        match self.to_split.take() {
            Some(branch) => self.split(branch, explore)?,
            None => explore(self, Branch { parent: 0, shared: 0, banned: Vec::new() })?,
        }
        let Some(((cost, _), (branch, rest))) = self.candidates.pop_first() else {
            return if self.overflowed { Err(Error::CostOverflow) } else { Ok(None) };
        };
        self.list(branch, rest, cost).map(Some).map_err(Error::widen)
    }

    /// Makes a candidate the next path of the list.
    fn list(
        &mut self,
        branch: Branch,
        rest: Vec<Step<C, L>>,
        cost: C,
    ) -> Result<Path<S, C, L>, Error> {
        let len = branch.shared + rest.len();
        let steps = try_collect(len, self.shared_steps(&branch).iter().cloned().chain(rest))?;
        let ids = core::iter::once(START).chain(steps.iter().map(|step| step.to));
        let states = try_collect(len + 1, ids.map(|id| self.graph.state(id).clone()))?;
        let labels = try_collect(len, steps.iter().map(|step| step.label.clone()))?;
        try_push(&mut self.listed, steps)?;
        self.kept_steps += branch.shared;
        self.to_split = Some(branch);
        Ok(Path::new(states, cost, labels))
    }

    fn shared_steps(&self, branch: &Branch) -> &[Step<C, L>] {
        self.listed.get(branch.parent).map_or(&[], |steps| &steps[..branch.shared])
    }

    /// Explores what is left of a branch without its best path: one new branch for each step at
    /// which a path can leave that one.
    fn split<E>(
        &mut self,
        Branch { shared: first_free, mut banned, .. }: Branch,
        mut explore: impl FnMut(&mut Self, Branch) -> Result<(), E>,
    ) -> Result<(), E> {
        let parent = self.listed.len() - 1;
        for shared in 0..self.listed[parent].len() {
            let Step { to, position, .. } = self.listed[parent][shared];
            if shared >= first_free {
                banned.insert(banned.partition_point(|&other| other < position), position);
                explore(self, Branch { parent, shared, banned: core::mem::take(&mut banned) })?;
            }
            self.known[to as usize].is_behind = true;
        }
        for step in &self.listed[parent] {
            self.known[step.to as usize].is_behind = false;
        }
        Ok(())
    }

    /// Adds the best path of a branch, if it has any, to the candidates.
    fn explore<R: Outcome>(
        &mut self,
        branch: Branch,
        store: &impl Store<S>,
        meter: &mut Meter,
        neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        is_goal: &mut impl FnMut(&S) -> bool,
    ) -> Result<(), Error<R::Error>> {
        let last_shared = self.shared_steps(&branch).last();
        let (fork, cost) =
            last_shared.map_or((START, C::identity()), |step| (step.to, step.cost.clone()));
        self.renew_bounds();
        let Self { graph, known, to_go, work, kept_steps, tree, frontier, .. } = self;
        let guide = Heuristic(|&id: &Id| {
            to_go.get(id as usize).cloned().flatten().unwrap_or_else(C::identity)
        });
        let ids = &Dense::new(graph.len(), OwnIndex);
        let mut engine = BestFirst { tree, frontier, store: ids, guide };
        engine.start([(fork, cost)]).map_err(Error::widen)?;
        loop {
            *work += 1;
            let held_elsewhere = graph.len().saturating_sub(engine.tree.len()) + *kept_steps;
            let settled = engine.settle_next(meter, held_elsewhere, |at| {
                let from = *at.state();
                let (row, validity) = match known[from as usize].row.clone() {
                    Some(row) => (row, Validity::AnyRoute),
                    None => {
                        let expanded = graph.expand(store, neighbors, (from, at.cost()))?;
                        at.cover(graph.len()).map_err(Error::widen)?;
                        while known.len() < graph.len() {
                            try_push(known, Known::default()).map_err(Error::widen)?;
                        }
                        expanded
                    }
                };
                for (position, edge) in (0..).zip(graph.edges(&row)) {
                    let is_dead_end = matches!(to_go.get(edge.to as usize), Some(None));
                    let is_banned = from == fork && branch.banned.binary_search(&position).is_ok();
                    if !is_banned && !is_dead_end && !known[edge.to as usize].is_behind {
                        at.relax(edge.to, &edge.cost, (position, edge.label.clone()))
                            .map_err(Error::widen)?;
                    }
                }
                match validity {
                    Validity::AnyRoute => known[from as usize].row = Some(row),
                    Validity::ThisRoute => graph.forget(&row),
                }
                Ok(())
            })?;
            match settled {
                Some(id) if is_goal(graph.state(engine.tree.node(id).state)) => {
                    return self.add_candidate(branch, id).map_err(Error::widen);
                }
                Some(_) => {}
                None => {
                    self.overflowed |= engine.check_complete().is_err();
                    return Ok(());
                }
            }
        }
    }

    /// Works the bounds out again once the searches have done more work than that takes.
    fn renew_bounds(&mut self) {
        let has_grown = self.to_go.len() < self.graph.len();
        if C::ADDS_EXACTLY && has_grown && self.work > 2 * self.graph.len() {
            // Bounds only save time, so a sum that overflows here is no reason to fail.
            let rows = self.known.iter().map(|known| &known.row);
            (self.to_go, self.work) = (costs_to_go(&self.graph, rows).unwrap_or_default(), 0);
        }
    }

    fn add_candidate(&mut self, branch: Branch, goal: Id) -> Result<(), Error> {
        let step_to = |id: Id| {
            let (node, (position, label)) = (self.tree.node(id), self.tree.label(id)?.clone());
            Some(Step { to: node.state, cost: node.cost.clone(), position, label })
        };
        let len = self.tree.ancestry(goal).count() - 1;
        let mut rest = try_collect(len, self.tree.ancestry(goal).filter_map(step_to))?;
        self.kept_steps += len;
        rest.reverse();
        self.branches += 1;
        self.candidates.insert((self.tree.node(goal).cost.clone(), self.branches), (branch, rest));
        Ok(())
    }
}
