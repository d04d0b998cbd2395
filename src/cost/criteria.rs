use core::cmp::Ordering;

use super::Cost;

/// A cost whose parts [`pareto_front`](crate::pareto_front) trades against each other: a tuple of
/// 2 to 8 costs, or an array of costs. The trait is sealed.
///
/// ```
/// use bestfirst::types::Criteria;
///
/// // Any time, and a toll of at most 40.
/// let limits: <(u32, u16) as Criteria>::Limits = (None, Some(40));
/// let limits: <[u32; 3] as Criteria>::Limits = [None, Some(40), Some(7)];
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no parts to trade against each other",
    note = "use a tuple or an array of costs, such as `(time, toll)`"
)]
pub trait Criteria: Parts {
    /// The same shape with an `Option` for each part: its upper limit, if it has one.
    type Limits;

    /// The cost with each part that has a limit replaced by it.
    #[doc(hidden)]
    fn replaced_by(&self, limits: &Self::Limits) -> Self;
}

/// Operations that look at each part alone.
pub trait Parts: Cost {
    const PARTS: usize;

    /// The order of the two with their first parts left out.
    fn cmp_tails(&self, other: &Self) -> Ordering;

    /// A lower bound on the sum of two costs with no negative part, also where a part overflows.
    fn bound_on_sum(&self, other: &Self) -> Self;

    /// Whether no part, from part `first` on, is greater than the same part of `other`.
    fn at_most(&self, other: &Self, first: usize) -> bool;

    /// The greater of the two in each part.
    fn part_max(&self, other: &Self) -> Self;

    /// Whether no part is greater than the sum of the same parts of `a` and `b`.
    fn at_most_sum(&self, a: &Self, b: &Self) -> bool;
}

fn bound_on_sum<C: Cost>(a: &C, b: &C) -> C {
    a.checked_plus(b).unwrap_or_else(|| a.max(b).clone())
}

fn at_most_sum<C: Cost>(part: &C, a: &C, b: &C) -> bool {
    a.checked_plus(b).is_none_or(|sum| *part <= sum)
}

macro_rules! tuple_criteria {
    ($($Part:ident $at:tt),+) => {
        impl<$($Part: Cost),+> Criteria for ($($Part,)+) {
            type Limits = ($(Option<$Part>,)+);

            #[inline]
            fn replaced_by(&self, limits: &Self::Limits) -> Self {
                ($(limits.$at.as_ref().unwrap_or(&self.$at).clone(),)+)
            }
        }

        impl<$($Part: Cost),+> Parts for ($($Part,)+) {
            const PARTS: usize = [$($at),+].len();

            #[inline]
            fn cmp_tails(&self, other: &Self) -> Ordering {
                Ordering::Equal$(.then_with(|| {
                    if $at == 0 { Ordering::Equal } else { self.$at.cmp(&other.$at) }
                }))+
            }

            fn bound_on_sum(&self, other: &Self) -> Self {
                ($(bound_on_sum(&self.$at, &other.$at),)+)
            }

            #[inline]
            fn at_most(&self, other: &Self, first: usize) -> bool {
                $((first > $at || self.$at <= other.$at))&&+
            }

            #[inline]
            fn part_max(&self, other: &Self) -> Self {
                ($((&self.$at).max(&other.$at).clone(),)+)
            }

            #[inline]
            fn at_most_sum(&self, a: &Self, b: &Self) -> bool {
                $(at_most_sum(&self.$at, &a.$at, &b.$at))&&+
            }
        }
    };
}

tuple_criteria!(A 0, B 1);
tuple_criteria!(A 0, B 1, C 2);
tuple_criteria!(A 0, B 1, C 2, D 3);
tuple_criteria!(A 0, B 1, C 2, D 3, E 4);
tuple_criteria!(A 0, B 1, C 2, D 3, E 4, F 5);
tuple_criteria!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
tuple_criteria!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);

impl<C: Cost, const N: usize> Criteria for [C; N] {
    type Limits = [Option<C>; N];

    #[inline]
    fn replaced_by(&self, limits: &Self::Limits) -> Self {
        core::array::from_fn(|at| limits[at].as_ref().unwrap_or(&self[at]).clone())
    }
}

impl<C: Cost, const N: usize> Parts for [C; N] {
    const PARTS: usize = N;

    #[inline]
    fn cmp_tails(&self, other: &Self) -> Ordering {
        self.get(1..).cmp(&other.get(1..))
    }

    fn bound_on_sum(&self, other: &Self) -> Self {
        core::array::from_fn(|at| bound_on_sum(&self[at], &other[at]))
    }

    #[inline]
    fn at_most(&self, other: &Self, first: usize) -> bool {
        (first..N).all(|at| self[at] <= other[at])
    }

    #[inline]
    fn part_max(&self, other: &Self) -> Self {
        core::array::from_fn(|at| (&self[at]).max(&other[at]).clone())
    }

    #[inline]
    fn at_most_sum(&self, a: &Self, b: &Self) -> bool {
        (0..N).all(|at| at_most_sum(&self[at], &a[at], &b[at]))
    }
}
