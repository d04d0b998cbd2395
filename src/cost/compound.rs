//! Costs made of other costs: tuples, arrays and `Reverse`.

use core::cmp::Reverse;

use super::Cost;

/// A packed key, followed by that of one more part.
#[inline]
fn append<C: Cost>(key: u64, part: &C) -> u64 {
    key.unbounded_shl(C::KEY_BITS as u32) | part.packed_key()
}

macro_rules! tuple_cost {
    ($($Part:ident $at:tt),+) => {
        impl<$($Part: Cost),+> Cost for ($($Part,)+) {
            const ADDS_EXACTLY: bool = $($Part::ADDS_EXACTLY)&&+;
            const KEY_WORDS: usize =
                if $($Part::KEY_WORDS == 0)||+ { 0 } else { 0 $(+ $Part::KEY_WORDS)+ };
            const KEY_BITS: usize = 0 $(+ $Part::KEY_BITS)+;
            const COMPARES_BY_KEY: bool = Self::KEY_WORDS > 1 && Self::KEY_BITS <= 64;

            #[inline]
            fn identity() -> Self {
                ($($Part::identity(),)+)
            }

            #[inline]
            fn checked_plus(&self, other: &Self) -> Option<Self> {
                Some(($(self.$at.checked_plus(&other.$at)?,)+))
            }

            #[inline]
            fn is_valid(&self) -> bool {
                $(self.$at.is_valid())&&+
            }

            #[inline]
            fn key_word(&self, index: usize) -> u64 {
                $(let Some(index) = index.checked_sub($Part::KEY_WORDS) else {
                    return self.$at.key_word(index);
                };)+
                let _past_the_key = index;
                0
            }

            #[inline]
            fn packed_key(&self) -> u64 {
                let key = 0;
                $(let key = append(key, &self.$at);)+
                key
            }
        }
    };
}

tuple_cost!(A 0);
tuple_cost!(A 0, B 1);
tuple_cost!(A 0, B 1, C 2);
tuple_cost!(A 0, B 1, C 2, D 3);
tuple_cost!(A 0, B 1, C 2, D 3, E 4);
tuple_cost!(A 0, B 1, C 2, D 3, E 4, F 5);
tuple_cost!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
tuple_cost!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);

impl<C: Cost, const N: usize> Cost for [C; N] {
    const ADDS_EXACTLY: bool = C::ADDS_EXACTLY;
    const KEY_WORDS: usize = C::KEY_WORDS * N;
    const KEY_BITS: usize = C::KEY_BITS * N;
    const COMPARES_BY_KEY: bool = Self::KEY_WORDS > 1 && Self::KEY_BITS <= 64;

    #[inline]
    fn identity() -> Self {
        core::array::from_fn(|_| C::identity())
    }

    #[inline]
    fn checked_plus(&self, other: &Self) -> Option<Self> {
        let mut sum = self.clone();
        for (part, addend) in sum.iter_mut().zip(other) {
            *part = part.checked_plus(addend)?;
        }
        Some(sum)
    }

    #[inline]
    fn is_valid(&self) -> bool {
        self.iter().all(C::is_valid)
    }

    #[inline]
    fn key_word(&self, index: usize) -> u64 {
        index.checked_div(C::KEY_WORDS).map_or(0, |at| self[at].key_word(index % C::KEY_WORDS))
    }

    #[inline]
    fn packed_key(&self) -> u64 {
        self.iter().fold(0, append)
    }
}

impl<C: Cost> Cost for Reverse<C> {
    const OVERFLOW_IS_DEARER: bool = C::OVERFLOW_IS_DEARER;
    const ADDS_EXACTLY: bool = C::ADDS_EXACTLY;
    const KEY_WORDS: usize = C::KEY_WORDS;
    const KEY_BITS: usize = C::KEY_BITS;
    const COMPARES_BY_KEY: bool = C::COMPARES_BY_KEY;

    #[inline]
    fn identity() -> Self {
        Self(C::identity())
    }

    #[inline]
    fn checked_plus(&self, other: &Self) -> Option<Self> {
        self.0.checked_plus(&other.0).map(Self)
    }

    #[inline]
    fn is_valid(&self) -> bool {
        self.0.is_valid()
    }

    #[inline]
    fn key_word(&self, index: usize) -> u64 {
        !self.0.key_word(index)
    }

    #[inline]
    fn packed_key(&self) -> u64 {
        self.0.packed_key() ^ !u64::MAX.unbounded_shl(C::KEY_BITS as u32)
    }
}
