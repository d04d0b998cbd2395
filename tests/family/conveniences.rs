//! Listing and wrapping closures, and the traits that a Rust user expects.

use std::fmt::Debug;
use std::hash::Hash;
use std::iter::FusedIterator;

use bestfirst::*;
use proptest::prelude::*;

use crate::graphs::*;
use crate::samples::{nets, seeded, small};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_wrapped_closure_is_the_changed_graph(net in nets(small()), closed: u32) {
        let is_open = |edge: usize| closed >> edge & 1 == 0;
        let edges: Neighbors<_> = &|node, out| {
            out.filter_map(|out| net.neighbors()(node, out), |to, cost, edge| is_open(edge).then_some((to, 3 * cost, edge)))
        };
        let steps: Successors = &|node, out| {
            out.filter_map(|out| net.steps()(node, out), |to, edge| is_open(edge).then_some((to, edge)))
        };
        for node in 0..net.nodes {
            let open = || net.from(node).filter(|edge| is_open(edge.2));
            assert_eq!(Edges::list(&node, edges)?, Vec::from_iter(open().map(|(to, cost, edge)| (to, 3 * cost, edge))));
            assert_eq!(Steps::list(&node, steps)?, Vec::from_iter(open().map(|(to, _, edge)| (to, edge))));
        }
    }
}

#[test]
fn a_wrapper_passes_on_failures_and_the_cost_so_far() {
    let failing = |_: &u8, out: &mut Edges<u8, u8>| {
        out.filter_map(|_| Err("offline"), |to, cost, ()| Some((to, cost, ())))
    };
    assert_eq!(Edges::list(&0, failing), Err(Error::Neighbors("offline")));

    let doubling: Neighbors<i64> = &|&n, out| {
        out.filter_map(
            |out| out.push_labeled(n + 1, out.cost_so_far() + 1, 0),
            |to, cost, edge| (to < 5).then_some((to, cost, edge)),
        )
    };
    assert_eq!(dijkstra_reach(0, doubling).last().unwrap().unwrap().cost, 15);
    assert_eq!(bellman_ford(0, doubling).err(), Some(Error::NoCostSoFar));
}

#[test]
fn results_are_collections() {
    let reached = bfs_all(1, |&n, out| out.push_labeled(2 * n, n), Some(3)).unwrap();
    assert!((&reached).into_iter().rev().eq([(&8, 3), (&4, 2), (&2, 1), (&1, 0)]));
    assert_eq!(
        (reached.iter().len(), reached.contains(&8), reached.contains(&3)),
        (4, true, false)
    );
    assert_eq!([1, 8, 9].map(|n| reached.parent(&n)), [None, Some(&4), None]);

    let path: Route<usize> = reached.path_to(&4).unwrap();
    assert!(path.len() == 3 && path.steps().eq([(&1, &2, &1), (&2, &4, &2)]));
    assert!((&path).into_iter().eq(path.as_ref()));
    assert!(path.map_states(|n| n.to_string()).into_iter().eq(["1", "2", "4"]));
}

#[test]
fn the_types_have_the_common_traits() {
    fn is_a_value<T: Clone + Debug + Eq + Hash + Send + Sync + Unpin + 'static>() {}
    fn is_an_error<T: std::error::Error + Send + Sync + 'static>() {}
    fn goes_on_alike<T: FusedIterator<Item: PartialEq> + Clone + Debug + Send + Sync>(
        mut visits: T,
    ) {
        assert!(visits.next().is_some() && format!("{visits:?}").contains("Reach"));
        assert!(visits.clone().take(9).eq(visits.take(9)));
    }
    is_a_value::<(Visit<u8, u8>, Cycle<u8>, Budget, Resource, Stats, Error, Path<u8, u8>)>();
    is_an_error::<Cycle<u8>>();
    goes_on_alike(dijkstra_reach(0_u8, |&n, out| out.push(n + 1, 1_u8)));
    goes_on_alike(astar_reach(0_u8, |&n, out| out.push(n + 1, 1_u8), |_| 0));
    goes_on_alike(bfs_reach(0_u8, |&n, out| out.push(n + 1)));
    goes_on_alike(dfs_reach(0_u8, |&n, out| out.push(n + 1)));
}
