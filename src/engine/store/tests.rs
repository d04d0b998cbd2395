//! Both stores against a `HashMap`.

extern crate std;

use core::hash::Hash;
use std::collections::HashMap;

use fastrand::Rng;

use super::{Dense, Hashed, Locate, OwnIndex};
use crate::engine::Id;
use crate::engine::interner::Interner;

/// One table serves queries of many sizes, so it grows, shrinks and is emptied.
fn agrees_with_a_hash_map<S: Clone + Eq + Hash>(store: &impl Locate<S>, state: fn(u32) -> S) {
    let (mut interner, mut rng) = (Interner::new(), Rng::with_seed(1));
    for range in [3, 40_000, 10, 700, 700, 1] {
        interner.reset(store).unwrap();
        let mut ids: HashMap<S, Id> = HashMap::new();
        for _ in 0..range {
            let (probe, new, next) =
                (state(rng.u32(..range)), state(rng.u32(..range)), ids.len() as Id);
            assert_eq!(interner.locate(store, &probe).unwrap().1, ids.get(&probe).copied());
            assert_eq!(interner.intern(store, new.clone()), Ok(*ids.entry(new).or_insert(next)));
        }
        assert!(ids.iter().all(|(state, &id)| interner.state(id) == state));
    }
}

#[test]
fn the_hashed_store_numbers_each_state_once() {
    let store: &Hashed = &Hashed::default();
    agrees_with_a_hash_map(store, |n| n);
    agrees_with_a_hash_map(store, |n| u64::from(n) << 45);
    agrees_with_a_hash_map(store, |n| (n % 200, n / 200));
    agrees_with_a_hash_map(store, |n| (n / 16, n as u8 % 4, n as u8 / 4 % 4));
    agrees_with_a_hash_map(store, |n| std::format!("{n}"));
}

#[test]
fn the_dense_store_numbers_each_state_once() {
    agrees_with_a_hash_map(&Dense::new(40_000, OwnIndex), |n| n);
}
