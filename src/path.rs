use alloc::vec::Vec;

/// A route that a search found: its states `S`, its cost `C`, and a label `L` for each step.
///
/// ```
/// let path = bestfirst::dijkstra(
///     1,
///     |&n, out| out.extend([(n + 1, 1, "add"), (n * 3, 2, "triple")]),
///     |&n| n == 6,
/// )?.unwrap();
///
/// assert_eq!(path.cost(), 3);
/// assert_eq!(path.states(), [1, 2, 6]);
/// assert_eq!(path.labels(), ["add", "triple"]);
/// assert_eq!((path.start(), path.end()), (&1, &6));
/// assert_eq!(path.clone().into_states(), vec![1, 2, 6]);
/// assert_eq!(path.into_parts(), (vec![1, 2, 6], 3, vec!["add", "triple"]));
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<S, C, L = ()> {
    states: Vec<S>,
    cost: C,
    labels: Vec<L>,
}

impl<S, C> Path<S, C> {
    pub(crate) fn unlabeled(states: Vec<S>, cost: C) -> Self {
        let labels = alloc::vec![(); states.len() - 1];
        Self::new(states, cost, labels)
    }
}

impl<S, C, L> Path<S, C, L> {
    pub(crate) fn new(states: Vec<S>, cost: C, labels: Vec<L>) -> Self {
        debug_assert_eq!(states.len(), labels.len() + 1);
        Self { states, cost, labels }
    }

    /// The sum of the edges, added in order to the starting cost. For BFS, the number of steps.
    #[must_use]
    pub fn cost(&self) -> C
    where
        C: Clone,
    {
        self.cost.clone()
    }

    /// The states in order, both ends included. Never empty.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// One label for each step: `labels()[i]` leads from `states()[i]` to `states()[i + 1]`.
    #[must_use]
    pub fn labels(&self) -> &[L] {
        &self.labels
    }

    /// The first state: with many sources, the one that won.
    #[must_use]
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// The last state: with many goals, the one that was reached.
    #[must_use]
    pub fn end(&self) -> &S {
        &self.states[self.labels.len()]
    }

    /// The states, without a copy.
    #[must_use]
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The states, the cost and the labels, without a copy.
    #[must_use]
    pub fn into_parts(self) -> (Vec<S>, C, Vec<L>) {
        (self.states, self.cost, self.labels)
    }
}
