use core::fmt;
use core::str::FromStr;

use num_traits::{CheckedAdd, Zero};

use super::Cost;

/// Any ordered number with `num_traits`' [`Zero`] and [`CheckedAdd`] as a [`Cost`]: a big integer,
/// a ratio, a decimal.
///
/// A sum that overflows is reported at once, since a ratio can overflow while it is still small.
///
/// ```
/// use bestfirst::{NumCost, dijkstra};
///
/// let path = dijkstra(0, |&n, out| out.push(n + 1, NumCost::new(7_u64)), |&n| n == 3)?;
/// assert_eq!(path.unwrap().cost().get(), 21);
/// # Ok::<(), bestfirst::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NumCost<T>(pub T);

impl<T> NumCost<T> {
    /// Wraps a number.
    #[must_use]
    pub const fn new(value: T) -> Self {
        Self(value)
    }

    /// The number inside.
    #[must_use]
    pub fn get(self) -> T {
        self.0
    }
}

impl<T: Ord + Clone + Zero + CheckedAdd> Cost for NumCost<T> {
    #[inline]
    fn identity() -> Self {
        Self(T::zero())
    }

    #[inline]
    fn checked_plus(&self, other: &Self) -> Option<Self> {
        self.0.checked_add(&other.0).map(Self)
    }
}

impl<T> From<T> for NumCost<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T: FromStr> FromStr for NumCost<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        text.parse().map(Self)
    }
}

impl<T: fmt::Display> fmt::Display for NumCost<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
