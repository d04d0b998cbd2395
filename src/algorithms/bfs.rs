use alloc::vec::Vec;

use crate::edges::{Outcome, Steps};
use crate::engine::breadth_first::{BreadthFirst, Cursor, Depth};
use crate::engine::meter::Meter;
use crate::engine::store::{Hashed, Store};
use crate::engine::tree::Tree;
use crate::error::Error;
use crate::path::Path;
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
    let mut engine = BreadthFirst { tree, cursor: &mut Cursor::default(), store };
    engine.start([start]).map_err(Error::widen)?;
    run_to_goal(engine, &mut Meter::unlimited(), &mut Vec::new(), neighbors, is_goal)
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
        self.breadth_first().0.start(sources).map_err(Error::widen)?;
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

    /// The engine on this search's memory, and the memory that a driver needs beside it.
    #[inline(always)]
    pub(crate) fn breadth_first(
        &mut self,
    ) -> (BreadthFirst<'_, S, usize, L, I>, &mut Meter, &mut Vec<(S, L)>) {
        let Self { reached, cursor, meter, steps, .. } = self;
        (BreadthFirst { tree: &mut reached.tree, cursor, store: &reached.store }, meter, steps)
    }

    fn step_to_goal<R: Outcome>(
        &mut self,
        neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
        let (engine, meter, steps) = self.breadth_first();
        let result = run_to_goal(engine, meter, steps, neighbors, is_goal);
        self.end(Query::Bfs, result)
    }
}

fn run_to_goal<S: State, L: Clone, R: Outcome>(
    mut engine: BreadthFirst<'_, S, impl Depth, L, impl Store<S>>,
    meter: &mut Meter,
    steps: &mut Vec<(S, L)>,
    mut neighbors: impl FnMut(&S, &mut Steps<'_, S, L>) -> R,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Result<Option<Path<S, usize, L>>, Error<R::Error>> {
    loop {
        if let Some(goal) = engine.test_new(&mut is_goal) {
            let (states, labels) = engine.tree.trace(goal, 0);
            return Ok(Some(Path::new(states, labels.len(), labels)));
        }
        if engine.has_run_out() {
            return Ok(None);
        }
        engine.expand_next(meter, 0, &mut neighbors, steps)?;
    }
}
