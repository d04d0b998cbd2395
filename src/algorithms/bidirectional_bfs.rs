use crate::edges::{Outcome, Steps};
use crate::engine::Id;
use crate::engine::breadth_first::{Batch, BreadthFirst};
use crate::engine::meter::Meter;
use crate::engine::store::Store;
use crate::error::Error;
use crate::path::Path;
use crate::search::Search;
use crate::state::State;

/// The path with the fewest steps from `start` to `goal`, searched from both ends.
///
/// `neighbors` writes the states that a state leads to, and `predecessors` those that lead to it,
/// each with the label of the forward step. Where every step can be undone, they are one closure.
/// Returns `Ok(None)` as soon as either side runs out, even if the other is endless.
///
/// With b steps out of each state and a path of length d, it visits about 2·b^(d/2) states where
/// [`bfs`](crate::bfs) visits b^d.
///
/// # Errors
///
/// [`Error::Neighbors`] if either closure fails.
///
/// # Example
///
/// Sort a stack of pancakes by flipping its top.
///
/// ```
/// use bestfirst::{Steps, bidirectional_bfs};
///
/// let flips = |stack: &[u8; 6], out: &mut Steps<_, _>| for top in 2..=6 {
///     let mut flipped = *stack;
///     flipped[..top].reverse();
///     out.push_labeled(flipped, top);
/// };
/// let best = bidirectional_bfs([5, 3, 6, 1, 4, 2], flips, flips, [1, 2, 3, 4, 5, 6])?;
/// assert_eq!(best.unwrap().cost(), 7);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn bidirectional_bfs<S: State, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    predecessors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    goal: S,
) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
    Search::new().bidirectional_bfs(start, neighbors, predecessors, goal)
}

impl<S: State, L: Clone, I: Store<S>> Search<S, usize, L, I> {
    /// [`bidirectional_bfs`] with this search's memory and settings. It cannot be resumed.
    ///
    /// ```
    /// let mut search = bestfirst::Search::new();
    /// let path = search.bidirectional_bfs(0, |&n, out| out.push(n + 1), |&n, out| out.push(n - 1), 5)?;
    /// assert_eq!(path.unwrap().cost(), 5);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn bidirectional_bfs<R: Outcome>(
        &mut self,
        start: S,
        mut neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        mut predecessors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        goal: S,
    ) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
        self.begin();
        let Self { sides: [ahead, behind], reached, meter, steps, .. } = self;
        let store = &reached.store;
        let mut forward = BreadthFirst::start(ahead, store, [start]).map_err(Error::widen)?;
        let mut backward = BreadthFirst::start(behind, store, [goal]).map_err(Error::widen)?;

        let mut meeting = Ok(meet(&mut forward, &backward));
        while matches!(meeting, Ok(None)) && !forward.has_run_out() && !backward.has_run_out() {
            // Going by all that a side holds, not by its last level, starves neither side.
            meeting = if forward.tree.len() <= backward.tree.len() {
                expand_level(&mut forward, &backward, meter, &mut neighbors, steps)
            } else {
                expand_level(&mut backward, &forward, meter, &mut predecessors, steps)
                    .map(|meeting| meeting.map(|(behind, ahead)| (ahead, behind)))
            };
        }
        meter.stats.stored = forward.tree.len() + backward.tree.len();

        Ok(meeting?.map(|(ahead, behind)| {
            let (mut states, mut labels) =
                forward.tree.trace(ahead, backward.tree.steps_back(behind).count());
            for (state, label) in backward.tree.steps_back(behind) {
                states.push(state.clone());
                labels.push(label.clone());
            }
            Path::new(states, labels.len(), labels)
        }))
    }
}

/// Expands one whole level, or up to the first meeting. The other side holds whole levels too, so
/// any meeting is on a shortest path.
fn expand_level<S: State, L, I: Store<S>, R: Outcome>(
    side: &mut BreadthFirst<'_, S, (), L, I>,
    other: &BreadthFirst<'_, S, (), L, I>,
    meter: &mut Meter,
    neighbors: &mut impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    steps: &mut Batch<S, L>,
) -> Result<Option<(Id, Id)>, Error<R::Error>> {
    let level_end = side.tree.len();
    while side.cursor.expanded < level_end {
        side.expand_next(level_end, meter, other.tree.len(), neighbors, steps)?;
        // Reading a state straight after it is written stalls the processor, so a few gather first.
        let is_due =
            side.cursor.expanded == level_end || side.tree.len() - side.cursor.tested >= 16;
        if is_due && let Some(meeting) = meet(side, other) {
            return Ok(Some(meeting));
        }
    }
    Ok(None)
}

/// The two ids of the first new state that the other side holds too.
#[inline(always)]
fn meet<S: State, L, I: Store<S>>(
    side: &mut BreadthFirst<'_, S, (), L, I>,
    other: &BreadthFirst<'_, S, (), L, I>,
) -> Option<(Id, Id)> {
    let mut there = None;
    let here = side.test_new(side.tree.len(), |state| {
        there = other.tree.find(other.store, state);
        there.is_some()
    });
    here.zip(there)
}
