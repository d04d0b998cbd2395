use alloc::vec::{self, Vec};
use core::slice;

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

    /// The number of states, both ends included. That is one more than the number of steps.
    #[must_use]
    #[expect(clippy::len_without_is_empty, reason = "a path is never empty")]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// The states in order. `for state in &path` does the same, and `for state in path` takes them.
    pub fn iter(&self) -> slice::Iter<'_, S> {
        self.states.iter()
    }

    /// Each step as `(from, to, label)`.
    ///
    /// ```
    /// let path = bestfirst::bfs(1, |&n, out| out.push_labeled(n * 2, "double"), |&n| n == 4)?.unwrap();
    /// assert_eq!(Vec::from_iter(path.steps()), [(&1, &2, &"double"), (&2, &4, &"double")]);
    /// assert_eq!((path.steps().len(), path.len(), path.iter().sum::<u32>()), (2, 3, 7));
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    pub fn steps(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&S, &S, &L)> + ExactSizeIterator + Clone {
        self.states.windows(2).zip(&self.labels).map(|(ends, label)| (&ends[0], &ends[1], label))
    }

    /// The same path with each state turned into another, such as its name.
    ///
    /// ```
    /// let path = bestfirst::bfs(0, |&n, out| out.push(n + 1), |&n| n == 2)?.unwrap();
    /// assert_eq!(path.map_states(|n: usize| ["Ash", "Elm", "Oak"][n]).states(), ["Ash", "Elm", "Oak"]);
    /// # Ok::<(), bestfirst::Error>(())
    /// ```
    #[must_use]
    pub fn map_states<T>(self, convert: impl FnMut(S) -> T) -> Path<T, C, L> {
        Path::new(self.states.into_iter().map(convert).collect(), self.cost, self.labels)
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

impl<S, C, L> IntoIterator for Path<S, C, L> {
    type Item = S;
    type IntoIter = vec::IntoIter<S>;

    fn into_iter(self) -> Self::IntoIter {
        self.states.into_iter()
    }
}

impl<'a, S, C, L> IntoIterator for &'a Path<S, C, L> {
    type Item = &'a S;
    type IntoIter = slice::Iter<'a, S>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<S, C, L> AsRef<[S]> for Path<S, C, L> {
    fn as_ref(&self) -> &[S] {
        &self.states
    }
}
