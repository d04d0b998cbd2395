use core::fmt;

use crate::cost::Cost;

/// A length on a [`Grid`](super::Grid), in fixed point, so that equal routes tie exactly.
///
/// A straight step is 1 and a diagonal one is √2, to 13 decimals. The longest is about 6·10¹².
///
/// ```
/// use bestfirst::spaces::Length;
///
/// let length = Length::new(3, 2);
/// assert_eq!(format!("{length:.4}"), "5.8284");
/// assert!(Length::new(7, 0) < Length::new(0, 5));
/// assert_eq!(Length::new(4, 0).as_f64(), 4.0);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(u64);

// A convergent of √2. No fraction with a smaller denominator lies between it and √2, so routes
// that differ by fewer than 2.7 million diagonal steps compare as they do in real numbers.
const STRAIGHT: u64 = 2_744_210;
const DIAGONAL: u64 = 3_880_899;

impl Length {
    /// The length of so many straight and diagonal steps.
    #[inline]
    #[must_use]
    pub const fn new(straight: u32, diagonal: u32) -> Self {
        Self(straight as u64 * STRAIGHT + diagonal as u64 * DIAGONAL)
    }

    /// The length in cells.
    #[must_use]
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / STRAIGHT as f64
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
