use core::convert::Infallible;

/// What a `neighbors` closure returns: `()`, or `Result<(), E>` if it can fail. The trait is sealed.
///
/// A closure that uses `?` needs its return type. Its error comes back as [`Error::Neighbors`](crate::Error::Neighbors).
///
/// ```
/// use bestfirst::{Error, dijkstra};
/// use std::num::ParseIntError;
///
/// let tolls = ["4", "1", "free"];
/// let result = dijkstra(0, |&gate: &usize, out| -> Result<(), ParseIntError> {
///     out.push(gate + 1, tolls[gate].parse::<u32>()?);
///     Ok(())
/// }, |&gate| gate == 3);
/// assert!(matches!(result, Err(Error::Neighbors(_))));
/// ```
#[diagnostic::on_unimplemented(
    message = "a `neighbors` closure returns `()` or `Result<(), E>`, not `{Self}`",
    note = "write the neighbors to the closure's second argument: `|state, out| out.extend(..)`"
)]
pub trait Outcome: Sealed {
    /// The `E` of the search's [`Error<E>`](crate::Error): [`Infallible`] for `()`.
    type Error;

    #[doc(hidden)]
    fn into_result(self) -> Result<(), Self::Error>;
}

pub trait Sealed {}

impl Sealed for () {}

impl Outcome for () {
    type Error = Infallible;

    #[inline]
    fn into_result(self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl<E> Sealed for Result<(), E> {}

impl<E> Outcome for Result<(), E> {
    type Error = E;

    #[inline]
    fn into_result(self) -> Self {
        self
    }
}
