//! The queue against a list that is searched for its least entry.

use alloc::vec::Vec;

use fastrand::Rng;

use super::Queue;
use crate::cost::{Cost, FloatCost, NumCost};
use crate::engine::Id;
use crate::engine::meter::Meter;

fn pop<C: Cost>(queue: &mut Queue<C>) -> Option<Id> {
    queue.pop(&mut Meter::unlimited(), |_| {}).unwrap()
}

/// `next` makes a number from the last one popped, and `cost` turns numbers into costs, in order.
fn agrees_with_a_list<C: Cost>(cost: fn(u64) -> C, next: fn(&mut Rng, u64) -> u64) {
    let mut queue: Queue<C> = Queue::new();
    for (seed, pushes_in_ten) in [(1, 5), (2, 6), (3, 9)] {
        queue.clear();
        let (mut rng, mut last) = (Rng::with_seed(seed), 0);
        // The number, whether the entry must wait behind its equals, and the id.
        let mut list: Vec<(u64, bool, Id)> = Vec::new();
        for id in 0..2_500 {
            if id < 1_200 && rng.u8(..10) < pushes_in_ten {
                let number = next(&mut rng, last);
                queue.push(cost(number), id).unwrap();
                list.push((number, false, id));
                continue;
            }
            let least = list.iter().min().copied();
            let popped = pop(&mut queue)
                .map(|id| list.remove(list.iter().position(|entry| entry.2 == id).unwrap()));
            assert_eq!(
                popped.map(|entry| (entry.0, entry.1)),
                least.map(|entry| (entry.0, entry.1))
            );
            let Some((number, is_free, _)) = popped else { continue };
            assert!(!is_free || popped == least, "free steps are out of order");
            last = number;
            // Only one priority at a time has its free steps in line.
            if id < 1_200 && rng.bool() && list.iter().all(|entry| !entry.1 || entry.0 == last) {
                queue.push_behind_equals(cost(last), id).unwrap();
                list.push((last, true, id));
            }
        }
        assert_eq!(list, []);
    }
}

fn in_every_pattern<C: Cost>(cost: fn(u64) -> C) {
    agrees_with_a_list(cost, |rng, last| last + rng.u64(1..3));
    agrees_with_a_list(cost, |rng, last| last + rng.u64(1..5_000));
    agrees_with_a_list(cost, |rng, last| last + 1 + (rng.u64(..1 << 36) >> rng.u8(..36)));
    agrees_with_a_list(cost, |rng, last| (last + rng.u64(..300)).saturating_sub(100));
    agrees_with_a_list(cost, |rng, _| rng.u64(..40));
}

#[test]
fn keys_of_one_word_leave_in_order() {
    in_every_pattern(|number| number);
    in_every_pattern(|number| number as i64 - 1_000);
    in_every_pattern(|number| FloatCost::new(number as f64 / 8.0));
}

#[test]
fn keys_of_several_words_leave_in_order() {
    in_every_pattern(|number| u128::from(number) << 60);
    in_every_pattern(|number| (number / 7, (number % 7) as u8));
    in_every_pattern(|number| {
        [number >> 12, number >> 8 & 15, number >> 4 & 15, number >> 2 & 3, number & 3]
    });
}

#[test]
fn costs_with_no_key_leave_in_order() {
    in_every_pattern(NumCost::new);
}

#[cfg(feature = "std")]
#[test]
fn a_bucket_that_is_spread_in_slices_leaves_in_order() {
    let (mut queue, mut rng) = (Queue::new(), Rng::with_seed(4));
    let priorities: Vec<u64> = (0..30_000).map(|_| rng.u64(1 << 30..1 << 30 | 1 << 20)).collect();
    (0..).zip(&priorities).for_each(|(id, &priority)| queue.push(priority, id).unwrap());
    let (mut meter, mut popped, mut slices) = (Meter::default(), Vec::new(), 0);
    meter.budget = meter.budget.time(core::time::Duration::ZERO);
    meter.start_call();
    while let Some(outcome) = queue.pop(&mut meter, |_| {}).transpose() {
        match outcome {
            Ok(id) => popped.push(priorities[id as usize]),
            Err(_) => slices += usize::from(popped.len() <= 32),
        }
    }
    assert!(slices > 10 && popped.is_sorted() && popped.len() == priorities.len());
}
