use alloc::vec::Vec;

use crate::cost::{Cost, check_skippable};
use crate::edges::{Edges, Outcome};
use crate::engine::Id;
use crate::engine::best_first::{BestFirst, Expansion};
use crate::engine::guide::{Backward, Forward};
use crate::engine::store::Store;
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::path::Path;
use crate::search::Search;
use crate::state::State;

/// The cheapest path from `start` to `goal`, searched from both ends.
///
/// `neighbors` writes the edges out of a state, and `predecessors` the edges into it, each with the
/// cost and label that it has going forward. In an undirected graph they are one closure. The
/// path's costs are added in path order; with floats it is the cheapest up to rounding.
/// Returns `Ok(None)` as soon as either side runs out, even if the other is endless.
///
/// It settles about half as many states as [`dijkstra`](crate::dijkstra) on a map, and far fewer in
/// a puzzle.
///
/// # Errors
///
/// As for [`dijkstra`](crate::dijkstra), and [`Error::NoCostSoFar`].
///
/// # Example
///
/// ```
/// let best = bestfirst::bidirectional_dijkstra(
///     1,
///     |&n, out| out.extend([(n + 1, 1), (n * 2, 3)]),
///     |&n, out| {
///         out.push(n - 1, 1);
///         if n % 2 == 0 { out.push(n / 2, 3) }
///     },
///     100,
/// )?;
/// assert_eq!(best.unwrap().cost(), 18);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn bidirectional_dijkstra<S: State, C: Cost, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    predecessors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
    goal: S,
) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
    Search::new().bidirectional_dijkstra(start, neighbors, predecessors, goal)
}

impl<S: State, C: Cost, L: Clone, I: Store<S>> Search<S, C, L, I> {
    /// [`bidirectional_dijkstra`] with this search's memory and settings. It cannot be resumed.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let path =
    ///     search.bidirectional_dijkstra(0, |&n, out| out.push(n + 1, 2), |&n, out| out.push(n - 1, 2), 5)?;
    /// assert_eq!(path.unwrap().cost(), 10);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn bidirectional_dijkstra<R: Outcome>(
        &mut self,
        start: S,
        mut neighbors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        mut predecessors: impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        goal: S,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        self.run_from_both_ends(
            start,
            |at, edges| at.follow(&mut neighbors, edges, |_, label| label)?.require_any_route(),
            |at, edges| {
                at.follow(&mut predecessors, edges, |cost, label| (cost.clone(), label))?
                    .require_any_route()
            },
            goal,
        )
    }

    /// Each `expand_` gets a spare list for the edges.
    pub(crate) fn run_from_both_ends<E>(
        &mut self,
        start: S,
        mut expand_forward: impl FnMut(
            &mut Expansion<'_, S, C, L, I, Forward>,
            &mut Vec<(S, C, L)>,
        ) -> Result<(), Error<E>>,
        mut expand_backward: impl FnMut(
            &mut Expansion<'_, S, C, (C, L), I, Backward>,
            &mut Vec<(S, C, L)>,
        ) -> Result<(), Error<E>>,
        goal: S,
    ) -> Result<Option<Path<S, C, L>>, Error<E>> {
        self.begin();
        let Self {
            reached, frontier, backward: (tree_behind, frontier_behind), meter, edges, ..
        } = self;
        let store = &reached.store;
        let mut forward = BestFirst { tree: &mut reached.tree, frontier, store, guide: Forward };
        let mut backward =
            BestFirst { tree: tree_behind, frontier: frontier_behind, store, guide: Backward };
        forward.start([(start, C::identity())]).map_err(Error::widen)?;
        backward.start([(goal, C::identity())]).map_err(Error::widen)?;

        // A state is looked up on the other side just before it is expanded. Of two neighbors on
        // the best path that are expanded from opposite sides, the later one then sees the earlier.
        let mut best = Best { meeting: None, overflowed: false };
        let mut run = || {
            let (mut ahead, mut behind): (Id, Id) = (0, 0);
            forward.settle_next(meter, 0, |_| Ok(()))?;
            backward.settle_next(meter, 0, |_| Ok(()))?;
            let mut turns = Turns::default();
            while !best.is_proven(&forward.tree.node(ahead).cost, &backward.tree.node(behind).cost)
            {
                let held = [forward.tree.len(), backward.tree.len()];
                if turns.is_forward_next(held) {
                    if let Some(there) = backward.tree.find(store, &forward.tree.node(ahead).state)
                    {
                        best.offer((forward.tree, ahead), (backward.tree, there))?;
                        if best.is_proven(
                            &forward.tree.node(ahead).cost,
                            &backward.tree.node(behind).cost,
                        ) {
                            break;
                        }
                    }
                    match forward.settle_next(meter, held[1], |at| expand_forward(at, edges))? {
                        Some(id) => ahead = id,
                        None => return Ok(forward.check_complete()),
                    }
                } else {
                    if let Some(there) = forward.tree.find(store, &backward.tree.node(behind).state)
                    {
                        best.offer((forward.tree, there), (backward.tree, behind))?;
                    }
                    match backward.settle_next(meter, held[0], |at| expand_backward(at, edges))? {
                        Some(id) => behind = id,
                        None => return Ok(backward.check_complete()),
                    }
                }
            }
            Ok(Ok(()))
        };
        let ending: Result<Result<(), Error>, Error<E>> = run();
        meter.stats.stored = forward.tree.len() + backward.tree.len();

        match (ending?, best.meeting) {
            (_, Some((_, ahead, behind))) => {
                join((forward.tree, ahead), (backward.tree, behind)).map(Some)
            }
            (Ok(()), None) if !best.overflowed => Ok(None),
            _ => Err(Error::CostOverflow),
        }
    }
}

/// Shares the work between the two sides.
#[derive(Default)]
struct Turns {
    /// How often each side has had a turn, the forward one first.
    taken: [usize; 2],
    side: usize,
    left: usize,
}

impl Turns {
    /// The side with fewer states waiting gets further for the same work. But neither may get far
    /// ahead, or an endless side could keep the other from running out.
    #[inline(always)]
    fn is_forward_next(&mut self, held: [usize; 2]) -> bool {
        if self.left == 0 {
            let [ahead, behind] = self.taken;
            let thinner = usize::from(held[1] - behind < held[0] - ahead);
            self.side = thinner ^ usize::from(self.taken[thinner] > 3 * self.taken[1 - thinner]);
            // Several turns in a row keep one side's memory in the cache.
            self.left = 1 + ahead.min(behind) / 32;
        }
        self.left -= 1;
        self.taken[self.side] += 1;
        self.side == 0
    }
}

/// The best path so far.
struct Best<C> {
    /// Its cost, and the ids of the state where its halves meet.
    meeting: Option<(C, Id, Id)>,
    overflowed: bool,
}

impl<C: Cost> Best<C> {
    fn offer<S, L, E>(
        &mut self,
        (forward, ahead): (&Tree<S, C, L>, Id),
        (backward, behind): (&Tree<S, C, (C, L)>, Id),
    ) -> Result<(), Error<E>> {
        match forward.node(ahead).cost.checked_plus(&backward.node(behind).cost) {
            // Only a strict gain counts, which keeps zero-cost loops out of the path.
            Some(cost) if self.meeting.as_ref().is_some_and(|(best, ..)| *best <= cost) => {}
            Some(cost) => self.meeting = Some((cost, ahead, behind)),
            None => {
                check_skippable::<C>().map_err(Error::widen)?;
                self.overflowed = true;
            }
        }
        Ok(())
    }

    /// Whether nothing can beat it, given the least unexpanded cost on each side.
    #[inline]
    fn is_proven(&self, ahead: &C, behind: &C) -> bool {
        self.meeting.as_ref().is_some_and(|(best, ..)| {
            ahead.checked_plus(behind).map_or(C::OVERFLOW_IS_DEARER, |least| least >= *best)
        })
    }
}

/// The whole path, with its costs added again from the start so that floats round as they would
/// in a forward search.
fn join<S: Clone, C: Cost, L: Clone, E>(
    (forward, ahead): (&Tree<S, C, L>, Id),
    (backward, behind): (&Tree<S, C, (C, L)>, Id),
) -> Result<Path<S, C, L>, Error<E>> {
    let (mut states, mut labels) = forward.trace(ahead, backward.steps_back(behind).count());
    let mut cost = forward.node(ahead).cost.clone();
    for (state, (edge, label)) in backward.steps_back(behind) {
        cost = cost.checked_plus(edge).ok_or(Error::CostOverflow)?;
        states.push(state.clone());
        labels.push(label.clone());
    }
    Ok(Path::new(states, cost, labels))
}
