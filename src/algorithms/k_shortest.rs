//! Yen's algorithm with Lawler's partition: the paths that are left are split into disjoint sets,
//! each with a fixed beginning and some edges banned after it, so no path can come up twice.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::borrow::BorrowMut;
use core::iter::FusedIterator;
use core::ops::Range;

use crate::cost::{Cost, check_edge};
use crate::edges::{Edges, Outcome, Validity};
use crate::engine::best_first::{BestFirst, Frontier};
use crate::engine::explored::Explored;
use crate::engine::guide::Forward;
use crate::engine::meter::Meter;
use crate::engine::store::{Dense, OwnIndex, Store};
use crate::engine::tree::Tree;
use crate::engine::{Id, try_push};
use crate::error::Error;
use crate::path::Path;
use crate::search::Search;
use crate::state::State;

/// The loopless paths from `start` to a goal, cheapest first, found one at a time.
///
/// Take as many as you need. Parallel edges make different paths, and a path ends at the first goal
/// that it meets. The iterator is empty if no path exists, and ends after an error.
///
/// **On an endless graph it needs a [`Budget`](crate::Budget)**, through
/// [`Search::k_shortest_paths`]: a detour that never comes back can be followed for ever, even if
/// more paths exist.
///
/// Each path after the first takes one [`dijkstra`](crate::dijkstra) for each step of the one
/// before. `neighbors` is called once for each state, unless it asks for
/// [`cost_so_far`](Edges::cost_so_far).
///
/// # Errors
///
/// As for [`dijkstra`](crate::dijkstra). Where an overflow can be skipped,
/// [`Error::CostOverflow`] comes after the last path that fits.
///
/// # Example
///
/// ```
/// let roads = [vec![(1, 1), (2, 4)], vec![(2, 1), (3, 6)], vec![(1, 1), (3, 2)], vec![]];
/// let routes = bestfirst::k_shortest_paths(0, |&town: &usize, out| out.extend(&roads[town]), |&town| town == 3);
///
/// let best: Vec<_> = routes.take(3).collect::<Result<_, _>>()?;
/// assert_eq!(best.iter().map(|path| path.cost()).collect::<Vec<_>>(), [4, 6, 7]);
/// assert_eq!(best[1].states(), [0, 2, 3]);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn k_shortest_paths<S: State, C: Cost, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    is_goal: impl FnMut(&S) -> bool,
) -> impl FusedIterator<Item = Result<Path<S, C, L>, Error<R::Error>>> {
    lazy_paths(Search::new(), start, neighbors, is_goal)
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Search<S, C, L, I> {
    /// [`k_shortest_paths`] with this search's settings. The budget is for each `next`.
    ///
    /// ```
    /// use bestfirst::{Budget, Error, Search};
    ///
    /// let mut search = Search::new();
    /// search.set_budget(Budget::default().expansions(1_000));
    /// let mut paths = search.k_shortest_paths(0, |&n, out| out.extend([(n - 1, 1), (n + 1, 1)]), |&n| n == 3);
    /// assert_eq!(paths.next().unwrap()?.cost(), 3);
    /// assert_eq!(paths.next(), Some(Err(Error::BudgetExhausted))); // the line is endless
    /// # Ok::<(), Error>(())
    /// ```
    pub fn k_shortest_paths<R: Outcome>(
        &mut self,
        start: S,
        neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> impl FusedIterator<Item = Result<Path<S, C, L>, Error<R::Error>>> {
        lazy_paths::<S, C, L, I, R>(self, start, neighbors, is_goal)
    }
}

fn lazy_paths<S: State, C: Cost, L: Clone, I: Store<S>, R: Outcome>(
    mut search: impl BorrowMut<Search<S, C, L, I>>,
    start: S,
    mut neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    mut is_goal: impl FnMut(&S) -> bool,
) -> impl FusedIterator<Item = Result<Path<S, C, L>, Error<R::Error>>> {
    search.borrow_mut().begin();
    // Taken out for each path and put back only with one, so an error or a panic ends the list.
    let mut ready = Some(Explored::new(&search.borrow_mut().reached.store, start).map(Yen::new));
    core::iter::from_fn(move || {
        let mut yen = match ready.take()? {
            Ok(yen) => yen,
            Err(error) => return Some(Err(error.widen())),
        };
        let Search { reached, meter, .. } = search.borrow_mut();
        meter.start_call();
        let next = yen.next_path(&reached.store, meter, &mut neighbors, &mut is_goal);
        meter.stats.stored = yen.graph.len();
        if let Ok(Some(_)) = next {
            ready = Some(Ok(yen));
        }
        next.transpose()
    })
    .fuse()
}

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

struct Yen<S, C, L> {
    graph: Explored<S, C, L>,
    known: Vec<Known>,
    tree: Tree<Id, C, (u32, L)>,
    frontier: Frontier<Id, C>,
    listed: Vec<Vec<Step<C, L>>>,
    /// The branch of the last listed path. It is split only when another path is asked for.
    to_split: Option<Branch>,
    /// The rest of the best path of each branch, by cost and then by age.
    candidates: BTreeMap<(C, u64), (Branch, Vec<Step<C, L>>)>,
    branches: u64,
    overflowed: bool,
}

impl<S: State, C: Cost, L: Clone> Yen<S, C, L> {
    fn new(graph: Explored<S, C, L>) -> Self {
        Self {
            graph,
            known: alloc::vec![Known { row: None, is_behind: true }],
            tree: Tree::new(),
            frontier: Frontier::new(),
            listed: Vec::new(),
            to_split: None,
            candidates: BTreeMap::new(),
            branches: 0,
            overflowed: false,
        }
    }

    fn next_path<R: Outcome>(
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
        let steps: Vec<Step<C, L>> =
            self.shared_steps(&branch).iter().cloned().chain(rest).collect();
        let ids = core::iter::once(START).chain(steps.iter().map(|step| step.to));
        let states = ids.map(|id| self.graph.state(id).clone()).collect();
        let labels = steps.iter().map(|step| step.label.clone()).collect();
        self.listed.push(steps);
        self.to_split = Some(branch);
        Ok(Some(Path::new(states, cost, labels)))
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
        let Self { graph, known, tree, frontier, .. } = self;
        let ids = &Dense::new(graph.len(), OwnIndex);
        let mut engine = BestFirst { tree, frontier, store: ids, guide: Forward };
        engine.start([(fork, cost)]).map_err(Error::widen)?;
        loop {
            let unvisited = graph.len() - engine.tree.len();
            let settled = engine.settle_next(meter, unvisited, |at| {
                let from = *at.state();
                let (row, validity) = match known[from as usize].row.clone() {
                    Some(row) => (row, Validity::AnyRoute),
                    None => {
                        let expanded =
                            graph.expand(store, neighbors, (from, at.cost()), check_edge)?;
                        at.cover(graph.len()).map_err(Error::widen)?;
                        while known.len() < graph.len() {
                            try_push(known, Known::default()).map_err(Error::widen)?;
                        }
                        expanded
                    }
                };
                for (position, edge) in (0..).zip(graph.edges(&row)) {
                    let is_banned = from == fork && branch.banned.binary_search(&position).is_ok();
                    if !is_banned && !known[edge.to as usize].is_behind {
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
                    self.add_candidate(branch, id);
                    return Ok(());
                }
                Some(_) => {}
                None => {
                    self.overflowed |= engine.check_complete().is_err();
                    return Ok(());
                }
            }
        }
    }

    fn add_candidate(&mut self, branch: Branch, goal: Id) {
        let step_to = |id: Id| {
            let (node, (position, label)) = (self.tree.node(id), self.tree.label(id)?.clone());
            Some(Step { to: node.state, cost: node.cost.clone(), position, label })
        };
        let mut rest: Vec<Step<C, L>> = self.tree.ancestry(goal).filter_map(step_to).collect();
        rest.reverse();
        self.branches += 1;
        self.candidates.insert((self.tree.node(goal).cost.clone(), self.branches), (branch, rest));
    }
}
