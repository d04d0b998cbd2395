mod components;
mod paths;
mod walk;

pub use paths::ShortestPaths;

use alloc::vec::Vec;

use crate::cost::{Cost, check_edge};
use crate::edges::{Edges, Outcome};
use crate::engine::Id;
use crate::engine::best_first::Relaxed;
use crate::engine::guide::Forward;
use crate::engine::memory::{Rows, try_filled, try_push};
use crate::engine::store::Store;
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::search::Search;
use crate::state::State;

/// All the loopless paths that tie for cheapest from `start` to a goal.
///
/// The result can list them, count them, and give the states that lie on one. Parallel edges make
/// different paths, and a path ends at the first goal that it meets. Returns `Ok(None)` if no path
/// exists.
///
/// A path is among them if it reaches *each* of its states at that state's least cost. For integers
/// and their tuples, that is every path with the least total. For floats it means equal after
/// rounding at every step: `0.1 + 0.2` does not tie with `0.3`. Use integers where ties matter.
/// With a bottleneck cost it leaves out paths that start worse and catch up;
/// [`k_shortest_paths`](crate::k_shortest_paths) lists those too.
///
/// For the paths with the fewest steps, give every edge the cost 1.
///
/// Takes the time of [`dijkstra`](crate::dijkstra), with every state that ties with the goal.
///
/// # Errors
///
/// As for [`dijkstra`](crate::dijkstra).
///
/// # Example
///
/// The shortest walks across a town of 30 by 30 blocks.
///
/// ```
/// let walks = bestfirst::all_shortest_paths(
///     (0, 0),
///     |&(x, y), out| out.extend([((x + 1, y), 1), ((x, y + 1), 1)]),
///     |&corner| corner == (30, 30),
/// )?.unwrap();
///
/// assert_eq!(walks.cost(), 60);
/// assert_eq!(walks.count()?, 118_264_581_564_861_424);
/// assert_eq!(walks.states()?.len(), 31 * 31);
/// assert_eq!(walks.paths().next().unwrap().states().len(), 61);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn all_shortest_paths<S: State, C: Cost, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<ShortestPaths<S, C, L>>, Error<R::Error>> {
    Search::new().all_shortest_paths(start, neighbors, is_goal)
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Search<S, C, L, I> {
    /// [`all_shortest_paths`] with this search's memory and settings. It cannot be resumed.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let stairs = search.all_shortest_paths(0, |&n, out| out.extend([(n + 1, 1), (n + 2, 2)]), |&n| n == 10)?;
    /// assert_eq!(stairs.unwrap().count()?, 89);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn all_shortest_paths<R: Outcome>(
        &mut self,
        start: S,
        mut neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<ShortestPaths<S, C, L>>, Error<R::Error>> {
        self.begin_best_first([(start, C::identity())], Forward).map_err(Error::widen)?;
        let (mut engine, meter, edges) = self.best_first(Forward);
        let (mut ties, mut goals): (Vec<Tie<C, L>>, Vec<Id>) = (Vec::new(), Vec::new());
        loop {
            let settled = engine.settle_next(meter, 0, |at| {
                at.list(&mut neighbors, edges)?;
                let tie_each = |(state, edge, label): (S, C, L)| {
                    check_edge(&edge)?;
                    match (at.relax(state, &edge, label.clone())?, at.cost().checked_plus(&edge)) {
                        (Relaxed::Improved(to) | Relaxed::Kept(to), Some(cost))
                            if cost == at.tree().node(to).cost =>
                        {
                            try_push(&mut ties, Tie { from: at.id(), to, cost, label })
                        }
                        _ => Ok(()),
                    }
                };
                edges.drain(..).try_for_each(tie_each).map_err(Error::widen)
            });
            meter.stats.stored = engine.tree.len();
            let Some(id) = settled? else { break };
            let node = engine.tree.node(id);
            if goals.first().is_some_and(|&goal| node.cost > engine.tree.node(goal).cost) {
                break;
            }
            if is_goal(&node.state) {
                try_push(&mut goals, id).map_err(Error::widen)?;
                engine.skip_expansion();
            }
        }
        let paths = if goals.is_empty() {
            engine.check_complete().map(|()| None)
        } else {
            keep_those_to_goals(engine.tree, ties, goals).map(Some)
        };
        paths.map_err(Error::widen)
    }
}

/// An edge that, when it was followed, gave a route as cheap as any to its end.
struct Tie<C, L> {
    from: Id,
    to: Id,
    cost: C,
    label: L,
}

/// The graph of the edges that still tie and lead on to a goal.
fn keep_those_to_goals<S: Clone, C: Cost, L: Clone>(
    tree: &Tree<S, C, L>,
    mut ties: Vec<Tie<C, L>>,
    goals: Vec<Id>,
) -> Result<ShortestPaths<S, C, L>, Error> {
    let cost = tree.node(goals[0]).cost.clone();
    // No loopless path takes a loop, or returns to the start.
    ties.retain(|tie| tie.cost == tree.node(tie.to).cost && tie.to != tie.from && tie.to != 0);

    let predecessors = Rows::group(ties.len(), |at| ties[at].to, |at| ties[at].from)?;
    let mut leads_to_goal = try_filled(false, tree.len())?;
    let mut waiting = goals;
    while let Some(id) = waiting.pop() {
        if !core::mem::replace(&mut leads_to_goal[id as usize], true) {
            waiting.extend(predecessors.row(id));
        }
    }
    ties.retain(|tie| leads_to_goal[tie.to as usize]);

    let (mut states, mut new_id) = (Vec::new(), try_filled(0, tree.len())?);
    for (id, node) in tree.nodes().iter().enumerate().filter(|&(id, _)| leads_to_goal[id]) {
        new_id[id] = states.len() as Id;
        try_push(&mut states, node.state.clone())?;
    }
    let edges = Rows::group(
        ties.len(),
        |at| new_id[ties[at].from as usize],
        |at| (new_id[ties[at].to as usize], ties[at].label.clone()),
    )?;
    Ok(ShortestPaths { states, edges, cost })
}
