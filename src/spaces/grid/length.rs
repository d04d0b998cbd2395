use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use crate::cost::Cost;

/// A length on a [`Grid`](super::Grid), in fixed point, so that equal routes tie exactly.
///
/// A straight step is 1 and a diagonal one is √2, to 13 decimals. The longest is about 6·10¹².
///
/// As with a `Duration`, the operators panic if the result is negative or too long, and there are
/// checked forms: [`Cost::checked_plus`], [`checked_sub`](Self::checked_sub) and
/// [`checked_mul`](Self::checked_mul).
///
/// ```
/// use bestfirst::spaces::Length;
///
/// let length = Length::new(3, 2);
/// assert_eq!(format!("{length:.4}"), "5.8284");
/// assert!(Length::new(7, 0) < Length::new(0, 5));
/// assert_eq!(Length::new(4, 0).as_f64(), 4.0);
///
/// assert_eq!(length * 2 - Length::new(6, 0), Length::new(0, 4));
/// assert_eq!([length, length].iter().sum::<Length>(), length + length);
/// assert_eq!(Length::ZERO.checked_sub(length), None);
/// assert_eq!(length.checked_mul(3), Some(Length::new(9, 6)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(u64);

// A convergent of √2. No fraction with a smaller denominator lies between it and √2, so routes
// that differ by fewer than 2.7 million diagonal steps compare as they do in real numbers.
const STRAIGHT: u64 = 2_744_210;
const DIAGONAL: u64 = 3_880_899;

impl Length {
    /// No length at all.
    pub const ZERO: Self = Self(0);

    /// The length of this many straight and diagonal steps.
    #[inline]
    #[must_use]
    pub const fn new(straight: u32, diagonal: u32) -> Self {
        Self(straight as u64 * STRAIGHT + diagonal as u64 * DIAGONAL)
    }

    /// The length nearest to this number of cells, or `None` if that is negative, too long or NaN.
    ///
    /// ```
    /// use bestfirst::spaces::Length;
    ///
    /// assert_eq!(Length::from_f64(2.5).map(Length::as_f64), Some(2.5));
    /// assert_eq!(Length::from_f64(2_f64.sqrt()), Some(Length::new(0, 1)));
    /// assert_eq!([-1.0, 1e13, f64::NAN].map(Length::from_f64), [None; 3]);
    /// ```
    #[must_use]
    pub fn from_f64(cells: f64) -> Option<Self> {
        let raw = cells * STRAIGHT as f64;
        let whole = raw as u64;
        let fits = (0.0..u64::MAX as f64).contains(&raw);
        fits.then(|| Self(whole + u64::from(raw - whole as f64 >= 0.5)))
    }

    /// The length in cells.
    #[must_use]
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / STRAIGHT as f64
    }

    /// The difference, or `None` if `other` is longer.
    #[inline]
    #[must_use]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    /// A multiple of this length, or `None` if that is too long.
    #[inline]
    #[must_use]
    pub fn checked_mul(self, times: u32) -> Option<Self> {
        self.0.checked_mul(times.into()).map(Self)
    }

    /// The length in 2,744,210ths of a cell. Every `u64` is one.
    #[inline]
    pub(crate) const fn to_raw(self) -> u64 {
        self.0
    }

    #[inline]
    pub(crate) const fn from_raw(raw: u64) -> Self {
        Self(raw)
    }
}

impl Add for Length {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, other: Self) -> Self {
        self.checked_plus(&other).expect("overflow when adding lengths")
    }
}

impl Sub for Length {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, other: Self) -> Self {
        self.checked_sub(other).expect("a length cannot be negative")
    }
}

impl Mul<u32> for Length {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn mul(self, times: u32) -> Self {
        self.checked_mul(times).expect("overflow when multiplying a length")
    }
}

impl AddAssign for Length {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Length {
    #[inline]
    #[track_caller]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Length {
    fn sum<I: Iterator<Item = &'a Self>>(lengths: I) -> Self {
        lengths.copied().sum()
    }
}

impl Cost for Length {
    const OVERFLOW_IS_DEARER: bool = true;
    const ADDS_EXACTLY: bool = true;
    const KEY_WORDS: usize = 1;

    #[inline]
    fn identity() -> Self {
        Self(0)
    }

    #[inline]
    fn checked_plus(&self, other: &Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn key_word(&self, _index: usize) -> u64 {
        self.0
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Length").field(&self.as_f64()).finish()
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}
