//! Under a time budget, no long list is left for the allocator to copy in one go.

use std::time::Duration;

use bestfirst::*;

use crate::allocator::largest_grown;

const GOAL: u32 = 150_000;
const QUICK_TO_COPY: usize = 1 << 19;

/// Every state has two children, so the queue is half as long as the tree.
fn tree(&n: &u32, out: &mut Edges<'_, u32, usize, u64>) {
    out.extend([2 * n, 2 * n + 1].map(|to| (to, 1_000 + to as usize % 7, u64::from(to))));
}

#[test]
fn a_timed_search_grows_its_long_lists_in_slices() {
    let mut want = Ok(None);
    assert!(largest_grown(|| want = dijkstra(1, tree, |&n| n == GOAL)) > 4 * QUICK_TO_COPY);
    // Every third call has no clock, and so goes on while a copy is half made.
    for is_timed in [|_| true, |call| call % 3 > 0] as [fn(u32) -> bool; 2] {
        let mut search = Search::new();
        let grown = largest_grown(|| {
            search.set_budget(Budget::new().expansions(0));
            let mut found = search.dijkstra([(1, 0)], tree, |&n| n == GOAL);
            for call in 0..10_000_000 {
                let timed = Budget::new().time(Duration::ZERO);
                search.set_budget(if is_timed(call) { timed } else { Budget::new().expansions(9) });
                found = search.resume_dijkstra(tree, |&n| n == GOAL);
                if found.is_ok() {
                    break;
                }
            }
            assert_eq!(found, want);
        });
        assert!(grown <= QUICK_TO_COPY || !is_timed(0), "{grown} bytes");
    }
}

#[test]
fn a_timed_breadth_first_search_down_a_corridor_does_too() {
    let mut search = Search::new();
    search.set_budget(Budget::new().time(Duration::from_micros(50)));
    let onward = |&n: &u32, out: &mut Steps<'_, u32>| out.push(n + 1);
    let grown = largest_grown(|| {
        let mut found = search.bfs([0], onward, |&n| n == 2 * GOAL);
        while found.is_err() {
            found = search.resume_bfs(onward, |&n| n == 2 * GOAL);
        }
        assert_eq!(found.unwrap().unwrap().cost(), 2 * GOAL as usize);
    });
    assert!(grown <= QUICK_TO_COPY, "{grown} bytes");
}
