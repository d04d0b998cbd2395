//! The queue against a list that is searched for its least entry.

use alloc::vec::Vec;
use core::cmp::Reverse;

use fastrand::Rng;

use super::Queue;
use crate::cost::{Cost, FloatCost, NumCost};
use crate::engine::Id;
use crate::engine::meter::Meter;

fn pop<C: Cost>(queue: &mut Queue<C>) -> Option<Id> {
    queue.pop(&mut Meter::unlimited(), |_| {}).unwrap()
}

/// `next` makes a number from the last one popped, and `cost` turns numbers into costs, in order.
/// If the numbers rise, as in Dijkstra's algorithm, free steps must also leave breadth first.
fn agrees_with_a_list<C: Cost>(
    cost: fn(u64) -> C,
    is_rising: bool,
    next: fn(&mut Rng, u64) -> u64,
) {
    let mut queue: Queue<C> = Queue::new();
    for (seed, pushes_in_ten) in [(1, 5), (2, 6), (3, 9)] {
        queue.clear();
        let (mut rng, mut last) = (Rng::with_seed(seed), 0);
        // The number, how many free steps in a row have led to the entry, and the id.
        let mut list: Vec<(u64, u32, Id)> = Vec::new();
        for id in 0..2_500 {
            if id < 1_200 && rng.u8(..10) < pushes_in_ten {
                let number = next(&mut rng, last);
                queue.push(cost(number), id).unwrap();
                list.push((number, 0, id));
                continue;
            }
            let least = list.iter().min().map(|entry| entry.0);
            let place =
                pop(&mut queue).map(|id| list.iter().position(|entry| entry.2 == id).unwrap());
            let popped = place.map(|at| list.remove(at));
            assert_eq!(popped.map(|entry| entry.0), least);
            let Some((number, free_steps, _)) = popped else { continue };
            assert!(
                !is_rising || list.iter().all(|entry| (entry.0, entry.1) >= (number, free_steps))
            );
            last = number;
            if id < 1_200 && rng.bool() {
                queue.push_behind(cost(last), id).unwrap();
                list.push((last, free_steps + 1, id));
            }
        }
        assert_eq!(list, []);
    }
}

fn in_every_pattern<C: Cost>(cost: fn(u64) -> C) {
    agrees_with_a_list(cost, true, |rng, last| last + rng.u64(1..3));
    agrees_with_a_list(cost, true, |rng, last| last + rng.u64(1..5_000));
    agrees_with_a_list(cost, true, |rng, last| last + 1 + (rng.u64(..1 << 36) >> rng.u8(..36)));
    agrees_with_a_list(cost, false, |rng, last| (last + rng.u64(..300)).saturating_sub(100));
    agrees_with_a_list(cost, false, |rng, _| rng.u64(..40));
}

#[test]
fn keys_of_one_word_leave_in_order() {
    in_every_pattern(|number| number);
    in_every_pattern(|number| number as i64 - 1_000);
    in_every_pattern(|number| ((number >> 16) as i32 - 9, Reverse(!(number as u16))));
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

#[test]
fn a_queue_that_outgrows_its_single_places_leaves_in_order() {
    let (mut queue, mut rng, mut priorities) =
        (Queue::new(), Rng::with_seed(5), alloc::vec![0_u64]);
    queue.push(0, 0).unwrap();
    let mut popped = Vec::new();
    while let Some(id) = pop(&mut queue) {
        popped.push((priorities[id as usize], id));
        for _ in 0..if priorities.len() < 40_000 { 3 } else { 0 } {
            let step = rng.u64(..5_000) >> rng.u8(..14);
            let push = if step == 0 { Queue::push_behind } else { Queue::push };
            push(&mut queue, priorities[id as usize] + step, priorities.len() as Id).unwrap();
            priorities.push(priorities[id as usize] + step);
        }
    }
    assert!(popped.is_sorted_by_key(|&(priority, _)| priority));
    popped.sort_by_key(|&(_, id)| id);
    assert!(popped.into_iter().eq(priorities.into_iter().zip(0..)));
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

#[test]
fn free_steps_stay_breadth_first_however_many_wait() {
    for seed in 0..200 {
        let (mut queue, mut rng, mut depths) = (Queue::new(), Rng::with_seed(seed), alloc::vec![0]);
        queue.push(7_u32, 0).unwrap();
        let mut last_depth = 0;
        while let Some(id) = pop(&mut queue) {
            assert!(depths[id as usize] >= last_depth);
            last_depth = depths[id as usize];
            for _ in 0..if depths.len() < 40 { rng.u8(1..4) } else { 0 } {
                queue.push_behind(7, depths.len() as Id).unwrap();
                depths.push(last_depth + 1);
            }
        }
    }
}
