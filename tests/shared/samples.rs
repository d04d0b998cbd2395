//! Seeded random graphs, and a sample of every kind of cost.

use std::cmp::Reverse;
use std::time::Duration;

use bestfirst::{Cost, FloatCost, NumCost};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::reference::{Net, Plain};

/// `PROPTEST_CASES` raises the 256 cases of each property.
pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(0x5eed),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Up to 8 nodes; rich in loops and parallel edges. The start is node 0.
pub fn nets<C: std::fmt::Debug>(
    cost: impl Strategy<Value = C> + Clone,
) -> impl Strategy<Value = Net<C>> {
    nets_up_to(8, 24, cost)
}

pub fn nets_up_to<C: std::fmt::Debug>(
    nodes: usize,
    edges: usize,
    cost: impl Strategy<Value = C> + Clone,
) -> impl Strategy<Value = Net<C>> {
    (1..=nodes).prop_flat_map(move |nodes| {
        prop::collection::vec((0..nodes, 0..nodes, cost.clone()), 0..=edges)
            .prop_map(move |edges| Net { nodes, edges })
    })
}

/// Rich in ties and zeros.
pub fn small() -> impl Strategy<Value = i64> + Clone {
    prop_oneof![2 => Just(0_i64), 4 => 1..3_i64, 1 => 3..200_i64]
}

/// A cost that can be made from two small numbers.
pub trait Sample: Cost + Plain {
    fn of(a: u8, b: u8) -> Self;
}

macro_rules! samples {
    ($($cost:ty: $zero:expr, |$x:ident, $y:ident| $plus:expr, |$a:ident, $b:ident| $of:expr;)*) => {$(
        impl Plain for $cost {
            fn zero() -> Self {
                $zero
            }
            fn plus(&self, other: &Self) -> Self {
                let ($x, $y) = (self, other);
                $plus
            }
        }
        impl Sample for $cost {
            fn of($a: u8, $b: u8) -> Self {
                $of
            }
        }
    )*};
}

/// A user's cost with no key: a route is as bad as its worst edge.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bottleneck(pub u8);

impl Cost for Bottleneck {
    fn identity() -> Self {
        Self(0)
    }
    fn checked_plus(&self, other: &Self) -> Option<Self> {
        Some(Self(self.0.max(other.0)))
    }
}

/// A user's cost whose sum depends on the order: the letters of a route, shortest word first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word(pub usize, pub Vec<u8>);

impl Cost for Word {
    fn identity() -> Self {
        Self(0, Vec::new())
    }
    fn checked_plus(&self, other: &Self) -> Option<Self> {
        Some(Self(self.0 + other.0, self.1.iter().chain(&other.1).copied().collect()))
    }
}

samples! {
    u16: 0, |x, y| x + y, |a, b| u16::from(a) * 50 + u16::from(b);
    u64: 0, |x, y| x + y, |a, b| u64::from(a) << (u32::from(b) * 14);
    i128: 0, |x, y| x + y, |a, b| i128::from(a) << (u32::from(b) * 31);
    Duration: Duration::ZERO, |x, y| *x + *y, |a, b| Duration::new(a.into(), u32::from(b) * 300_000_000);
    FloatCost<f64>: FloatCost::new(0.0), |x, y| FloatCost::new(x.get() + y.get()),
        |a, b| FloatCost::new(f64::from(a) + f64::from(b) / 8.0);
    FloatCost<f32>: FloatCost::new(0.0), |x, y| FloatCost::new(x.get() + y.get()),
        |a, b| FloatCost::new(f32::from(a) * 1024.0 + f32::from(b) / 4.0);
    NumCost<u32>: NumCost::new(0), |x, y| NumCost::new(x.get() + y.get()), |a, _b| NumCost::new(a.into());
    Reverse<i32>: Reverse(0), |x, y| Reverse(x.0 + y.0), |a, _b| Reverse(-i32::from(a));
    (usize, usize): (0, 0), |x, y| (x.0 + y.0, x.1 + y.1), |a, b| (a.into(), usize::from(b) * 100);
    (i32, i32): (0, 0), |x, y| (x.0 + y.0, x.1 + y.1), |a, b| (a.into(), i32::from(b) - i32::from(a));
    (u8, Reverse<u32>): (0, Reverse(0)), |x, y| (x.0 + y.0, Reverse(x.1.0 + y.1.0)),
        |a, b| (a, Reverse(u32::from(a * b)));
    (u8, NumCost<u8>): (0, NumCost::new(0)), |x, y| (x.0 + y.0, NumCost::new(x.1.get() + y.1.get())),
        |a, b| (a, NumCost::new(b));
    [i64; 3]: [0; 3], |x, y| [x[0] + y[0], x[1] + y[1], x[2] + y[2]],
        |a, b| [i64::from(a / 2), b.into(), i64::from(a % 2)];
    [u128; 3]: [0; 3], |x, y| [x[0] + y[0], x[1] + y[1], x[2] + y[2]], |a, b| [a.into(), 0, b.into()];
    Bottleneck: Bottleneck(0), |x, y| x.clone().max(y.clone()), |a, b| Bottleneck(a + b);
    Word: Word(0, Vec::new()), |x, y| Word(x.0 + y.0, [&x.1[..], &y.1].concat()),
        |a, b| Word((a % 3).into(), vec![b; (a % 3).into()]);
}
