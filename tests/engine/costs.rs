use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Debug;
use std::time::Duration;

use bestfirst::{Cost, FloatCost, NumCost};
use proptest::prelude::*;

use crate::samples::seeded;

fn keys_keep_order<C: Cost + Debug>(a: C, b: C) {
    let key = |cost: &C| (0..C::KEY_WORDS).map(|word| cost.key_word(word)).collect::<Vec<_>>();
    assert!(matches!(C::KEY_WORDS, 1..=5), "{a:?} has no key that the radix queue can use");
    assert_eq!(key(&a).cmp(&key(&b)), a.cmp(&b), "{a:?} and {b:?}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn keys_compare_as_their_costs_do(a: i128, b: i128, x in -1..2_i32, y in -1..2_i32) {
        keys_keep_order(a, b);
        keys_keep_order(a as u128, b as u128);
        keys_keep_order(a as i8, b as i8);
        keys_keep_order(Reverse(a as i64), Reverse(b as i64));
        keys_keep_order((x, a as i32), (y, b as i32));
        keys_keep_order((x as usize, 7_usize, a as usize), (y as usize, 7, b as usize));
        keys_keep_order([i128::from(x), a], [i128::from(y), b]);
        keys_keep_order(([x, y], a), ([y, x], b));
        let duration = |secs: i32, nanos: i128| Duration::new(secs.unsigned_abs().into(), nanos as u32 % 1_000_000_000);
        keys_keep_order((duration(x, a), y), (duration(y, b), x));
    }

    #[test]
    fn floats_compare_as_numbers(a: f64, b: f64, x: f32, y: f32) {
        assert_eq!(FloatCost::new(a).partial_cmp(&FloatCost::new(b)), a.partial_cmp(&b));
        assert_eq!(FloatCost::new(x).partial_cmp(&FloatCost::new(y)), x.partial_cmp(&y));
        assert_eq!(FloatCost::new(a) == FloatCost::new(b), a == b);
        keys_keep_order(FloatCost::new(a), FloatCost::new(b));
        keys_keep_order(FloatCost::new(x), FloatCost::new(y));
    }
}

#[test]
fn wrappers_convert_and_print_as_their_numbers() {
    assert_eq!(HashSet::from([0.0, -0.0, 1.0].map(FloatCost::from)).len(), 2);
    assert_eq!("-0".parse(), Ok(FloatCost::new(0.0_f64)));
    assert_eq!(format!("{:.2}", "1.5".parse::<FloatCost<f32>>().unwrap()), "1.50");
    assert_eq!("12".parse(), Ok(NumCost::from(12_u8)));
    assert_eq!(format!("{:>3}", NumCost::new(7)), "  7");
}

#[test]
fn float_costs_add_and_hash_as_their_numbers() {
    use std::hash::BuildHasher;

    assert_eq!((FloatCost::new(0.5) + FloatCost::new(2.0)).get(), 2.5);
    let hasher = std::hash::RandomState::new();
    let hash = |value: f64| hasher.hash_one(FloatCost::new(value));
    assert!(hash(0.0) == hash(-0.0) && hash(1.0) != hash(2.0));
}

#[test]
fn float_arithmetic_never_gives_a_negative_zero() {
    let (zero, two) = (FloatCost::new(0.0_f64), FloatCost::new(2.0));
    assert_eq!([zero * -1.0, two - two, [zero; 0].iter().sum()], [zero; 3]);
    assert_eq!([two * 1.5, two - FloatCost::new(-1.0)].iter().sum::<FloatCost<f64>>().get(), 6.0);
}
