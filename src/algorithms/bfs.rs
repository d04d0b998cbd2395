use crate::edges::{Outcome, Steps};
use crate::engine::breadth_first::{Batch, BreadthFirst, Depth};
use crate::engine::meter::Meter;
use crate::engine::store::{Hashed, Store};
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::path::Path;
use crate::reached::Reached;
use crate::search::{Query, Search};
use crate::state::State;

/// The path with the fewest steps from `start` to a goal, by breadth-first search.
///
/// `neighbors` writes the states one step away to its second argument, and `is_goal` says where to
/// stop. The path's cost is its number of steps. The graph may be endless if it has a goal.
/// Returns `Ok(None)` if no path exists.
///
/// Takes O(n + m) for the n states and m steps that are nearer than the goal.
///
/// # Errors
///
/// [`Error::Neighbors`] if the closure fails.
///
/// # Example
///
/// A word ladder: change one letter at a time.
///
/// ```
/// let words = ["cold", "cord", "card", "ward", "warm", "bold", "bald"];
/// let one_apart = |a: &str, b: &str| a.bytes().zip(b.bytes()).filter(|(x, y)| x != y).count() == 1;
///
/// let ladder = bestfirst::bfs(
///     "cold",
///     |word, out| out.extend(words.iter().filter(|next| one_apart(word, next))),
///     |&word| word == "warm",
/// )?;
/// assert_eq!(ladder.unwrap().states(), ["cold", "cord", "card", "ward", "warm"]);
/// # Ok::<(), bestfirst::Error>(())
/// ```
pub fn bfs<S: State, L: Clone, R: Outcome>(
    start: S,
    neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
    // No look-up can follow, so the nodes need not keep their depth as those of a `Search` do.
    let tree: &mut Tree<S, (), L> = &mut Tree::new();
    let store: &Hashed = &Hashed::default();
    let mut engine = BreadthFirst::start(tree, store, [start]).map_err(Error::widen)?;
    run_to_goal(&mut engine, &mut Meter::unlimited(), &mut Batch::new(), neighbors, is_goal)
}

impl<S: State, L: Clone, I: Store<S>> Search<S, usize, L, I> {
    /// A fresh [`bfs`] query from any number of sources.
    ///
    /// ```
    /// use bestfirst::{Search, Steps};
    ///
    /// let count_up = |&n: &u32, out: &mut Steps<_>| out.push(n + 1);
    /// let mut search = Search::new();
    /// let nearest = search.bfs([1, 18], count_up, |n| n % 10 == 0)?;
    /// let next = search.resume_bfs(count_up, |n| n % 10 == 0)?;
    /// assert_eq!((nearest.unwrap().end(), next.unwrap().end()), (&20, &10));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn bfs<R: Outcome>(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
        self.begin();
        let Reached { tree, store, .. } = &mut self.reached;
        self.cursor = BreadthFirst::start(tree, store, sources).map_err(Error::widen)?.cursor;
        self.step_to_goal(neighbors, is_goal)
    }

    /// Goes on with a [`bfs`](Self::bfs) query, to the next goal.
    pub fn resume_bfs<R: Outcome>(
        &mut self,
        neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
        self.go_on(Query::Bfs)?;
        self.step_to_goal(neighbors, is_goal)
    }

    fn step_to_goal<R: Outcome>(
        &mut self,
        neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
        let Self { reached: Reached { tree, store, .. }, cursor, meter, steps, .. } = self;
        let mut engine = BreadthFirst { tree, store, cursor: *cursor };
        let result = run_to_goal(&mut engine, meter, steps, neighbors, is_goal);
        *cursor = engine.cursor;
        self.end(Query::Bfs, result)
    }
}

#[inline(always)]
fn run_to_goal<S: State, L: Clone, R: Outcome>(
    engine: &mut BreadthFirst<'_, S, impl Depth, L, impl Store<S>>,
    meter: &mut Meter,
    steps: &mut Batch<S, L>,
    mut neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
    let mut to_test = engine.tree.len();
    let (goal, ending) = loop {
        if let goal @ Some(_) = engine.test_new(to_test, &mut is_goal) {
            break (goal, Ok(()));
        }
        if engine.has_run_out() {
            break (None, Ok(()));
        }
        let known = engine.tree.len();
        if let Err(error) = engine.expand_next(known, meter, 0, &mut neighbors, steps) {
            let goal =
                if error.is_resumable() { engine.test_new(known, &mut is_goal) } else { None };
            break (goal, Err(error));
        }
        // Reading a state straight after it is written stalls the processor, so the newest wait a
        // turn, unless one of them is to be expanded next.
        to_test = if known > engine.cursor.expanded { known } else { engine.tree.len() };
    };
    let Some(goal) = goal else { return ending.map(|()| None) };
    let (states, labels) = engine.tree.trace(goal, 0);
    Ok(Some(Path::new(states, labels.len(), labels)))
}
