use core::hash::Hash;

/// A point of the search space: a cell, a board, a word.
///
/// Every `Clone + Eq + Hash` type is a state; there is nothing to implement. A search stores each
/// state once. It clones those on the paths that it returns, and one that owns no memory whenever that is
/// handy. Under a time budget, a list of states that grows is cloned too.
///
/// ```
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Walker { room: u16, keys: u8 }
///
/// fn is_a_state(_: impl bestfirst::State) {}
/// is_a_state(Walker { room: 1, keys: 0 });
/// is_a_state(String::from("cold"));
/// ```
pub trait State: Clone + Eq + Hash {}

impl<T: Clone + Eq + Hash> State for T {}
