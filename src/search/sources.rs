/// The sources of a query: an array, or anything else that can be iterated. There is nothing to implement.
///
/// An item is `(state, starting cost)`, or just a state in a search without costs.
///
/// ```
/// let mut search = bestfirst::Search::new();
/// let path = search.bfs((0..3).map(|n| 10 * n), |&n, out| out.push(n + 1), |&n| n == 12)?;
/// assert_eq!(path.unwrap().start(), &10);
/// # Ok::<(), bestfirst::Error>(())
/// ```
///
/// One start needs its brackets too, and the compiler says so:
///
/// ```compile_fail,E0277
/// bestfirst::Search::new().bfs(0_u32, |&n: &u32, out| out.push(n + 1), |&n| n == 12);
/// ```
#[diagnostic::on_unimplemented(
    message = "this search takes a list of sources, and `{Self}` is no list of `{T}`",
    label = "for one start write `[(start, 0)]`, or `[start]` in a search without costs"
)]
pub trait Sources<T>: IntoIterator<Item = T> {}

#[diagnostic::do_not_recommend]
impl<T, List: IntoIterator<Item = T>> Sources<T> for List {}
