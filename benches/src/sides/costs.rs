//! The same costs, in the form that each contender takes.

use std::ops::Add;

use bestfirst::{Cost, FloatCost};
use num_traits::{Bounded, Zero};

pub trait Comparable: Cost + Copy {
    /// For `pathfinding` and the hand-written loop, which take no tuples and no floats.
    type Plain: Copy + Ord + Zero + Bounded;

    fn plain(self) -> Self::Plain;
    fn digest(cost: Self::Plain) -> u64;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Comparable for $integer {
            type Plain = Self;

            #[inline]
            fn plain(self) -> Self {
                self
            }

            fn digest(cost: Self) -> u64 {
                cost as u64
            }
        }
    )*};
}

integers!(u32, u64, usize, i64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair<T>(T, T);

impl<T: Comparable> Comparable for (T, T) {
    type Plain = Pair<T::Plain>;

    #[inline]
    fn plain(self) -> Self::Plain {
        Pair(self.0.plain(), self.1.plain())
    }

    fn digest(Pair(first, second): Self::Plain) -> u64 {
        T::digest(first) << 32 | T::digest(second)
    }
}

impl<T: Zero> Add for Pair<T> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<T: Zero> Zero for Pair<T> {
    fn zero() -> Self {
        Self(T::zero(), T::zero())
    }

    fn is_zero(&self) -> bool {
        self.0.is_zero() && self.1.is_zero()
    }
}

impl<T: Bounded> Bounded for Pair<T> {
    fn min_value() -> Self {
        Self(T::min_value(), T::min_value())
    }

    fn max_value() -> Self {
        Self(T::max_value(), T::max_value())
    }
}

/// A float that is not negative is ordered by its bits, which is the fastest way to compare it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FloatBits(u64);

impl Comparable for FloatCost<f64> {
    type Plain = FloatBits;

    #[inline]
    fn plain(self) -> FloatBits {
        FloatBits(self.get().to_bits())
    }

    fn digest(cost: FloatBits) -> u64 {
        cost.0
    }
}

impl Add for FloatBits {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self((f64::from_bits(self.0) + f64::from_bits(other.0)).to_bits())
    }
}

impl Zero for FloatBits {
    fn zero() -> Self {
        Self(0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl Bounded for FloatBits {
    fn min_value() -> Self {
        Self(0)
    }

    fn max_value() -> Self {
        Self(f64::INFINITY.to_bits())
    }
}

/// A user's own cost, with only the members that `Cost` requires, and so no integer key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Keyless<C>(pub C);

impl<C: Cost> Cost for Keyless<C> {
    fn identity() -> Self {
        Self(C::identity())
    }

    fn checked_plus(&self, other: &Self) -> Option<Self> {
        self.0.checked_plus(&other.0).map(Self)
    }
}

impl<C: Comparable> Comparable for Keyless<C> {
    type Plain = C::Plain;

    #[inline]
    fn plain(self) -> C::Plain {
        self.0.plain()
    }

    fn digest(cost: C::Plain) -> u64 {
        C::digest(cost)
    }
}
