//! Costs at the edge of their laws: rounded first parts, narrow integers, negative starting costs.

use bestfirst::*;
use proptest::prelude::*;

use crate::graphs::*;
use crate::reference::{Net, Plain};
use crate::samples::{nets, nets_up_to, seeded};

/// Rounding can tie first parts, so the second part is not sure to be the least. The first is.
fn bellman_ford_gives_true_paths(net: &Net<(Float, i64)>) {
    let neighbors: Neighbors<_> = &net.neighbors();
    let reached = match bellman_ford(0, neighbors).unwrap() {
        Ok(reached) => reached,
        Err(cycle) => {
            let cycle = cycle.path();
            assert_eq!((cycle.start(), net.retrace(cycle)), (cycle.end(), cycle.cost()));
            return assert!(cycle.cost() < Plain::zero());
        }
    };
    let has_negative_edges = net.edges.iter().any(|edge| edge.2.0.get() < 0.0);
    let firsts = net.map(|cost| if has_negative_edges { tenths(0) } else { cost.0 });
    for (node, least) in firsts.relax(&[(0, tenths(0))]).unwrap().into_iter().enumerate() {
        let cost = reached.path_to(&node).map(|path| net.check(&path, 0, &[node]));
        assert_eq!((cost, cost.is_some()), (reached.cost_to(&node), least.is_some()));
        assert!(has_negative_edges || cost.map(|cost| cost.0) == least);
    }
}

#[test]
fn bellman_ford_keeps_a_state_whose_gain_is_rounded_away() {
    let edges = [(0, 1, 1), (0, 2, 0), (1, 4, 2), (2, 3, 0), (3, 4, 3), (4, 5, 10), (5, 6, 10)];
    let net = Net { nodes: 7, edges: edges.into() }.map(|&cost| (tenths(cost), 1));
    let neighbors: Neighbors<_> = &net.neighbors();
    let path = bellman_ford(0, neighbors).unwrap().unwrap().path_to(&6).unwrap();
    assert_eq!(net.check(&path, 0, &[6]).0, tenths(23));
    bellman_ford_gives_true_paths(&net);
}

#[test]
fn rounding_can_make_a_cycle_of_zero_negative() {
    let net = Net { nodes: 3, edges: vec![(0, 1, 3), (1, 2, -1), (2, 0, -2)] };
    let net = net.map(|&cost| (tenths(cost), 0));
    let neighbors: Neighbors<_> = &net.neighbors();
    let cycle = bellman_ford(0, neighbors).unwrap().unwrap_err().into_path();
    assert!(net.retrace(&cycle) == cycle.cost() && (-1e-16..0.0).contains(&cycle.cost().0.get()));
}

/// The first part of each step is small, and the second may overflow.
fn narrow_front(net: &Net<(i64, i64)>, estimates: &[(u8, u8)]) -> Vec<Result<(i64, i64), Error>> {
    let (narrow, goal) = (net.map(|&(a, b)| (a as u8, b as u8)), net.nodes - 1);
    let neighbors: Neighbors<_> = &narrow.neighbors();
    let front = pareto_front(0, neighbors, |&node| node == goal).guided_by(|&node| estimates[node]);
    let retraced = |path: Route<(u8, u8)>| {
        assert_eq!(net.retrace(&path), (path.cost().0.into(), path.cost().1.into()));
        net.retrace(&path)
    };
    front.map(|path| path.map(retraced)).collect()
}

#[test]
fn a_guided_front_reports_an_overflow_before_any_dearer_path() {
    let net = Net { nodes: 3, edges: vec![(0, 1, (1, 200)), (1, 2, (1, 100)), (0, 2, (9, 9))] };
    assert_eq!(narrow_front(&net, &[(2, 9), (1, 100), (0, 0)]), [Err(Error::CostOverflow)]);
}

fn narrow_astar(
    net: &Net<(i64, i64)>,
    sources: &[(usize, (i64, i64))],
    estimate: Estimate<(u8, i8)>,
    is_goal: IsGoal,
) -> Result<Option<(i64, i64)>, Error> {
    let narrowed = |&(a, b): &(i64, i64)| (a as u8, b as i8);
    let narrow = net.map(narrowed);
    let neighbors: Neighbors<_> = &narrow.neighbors();
    let starts = sources.iter().map(|(node, cost)| (*node, narrowed(cost)));
    Ok(Search::new().astar(starts, neighbors, estimate, is_goal)?.map(|path| {
        let (cost, steps) = ((path.cost().0.into(), path.cost().1.into()), net.retrace(&path));
        assert!(sources.iter().any(|(node, at)| node == path.start() && at.plus(&steps) == cost));
        cost
    }))
}

#[test]
fn an_estimate_that_overflows_from_a_negative_start_does_not_hide_the_best() {
    let net = Net { nodes: 3, edges: vec![(1, 2, (1, 2))] };
    let estimate = |&node: &usize| if node == 1 { (1, -60) } else { (0, 0) };
    let found = narrow_astar(&net, &[(0, (1, -63)), (1, (0, -100))], &estimate, &|&n| n != 1);
    assert_eq!(found, Ok(Some((1, -98))));
}

/// A key that is the same for all costs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct BadKey(u32);

impl Cost for BadKey {
    const KEY_WORDS: usize = 1;

    fn identity() -> Self {
        Self(0)
    }
    fn checked_plus(&self, other: &Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
    fn key_word(&self, _: usize) -> u64 {
        0
    }
}

/// The docs of `Cost::key_word` show that a cost with no such method does not build.
#[test]
#[cfg_attr(debug_assertions, should_panic(expected = "key_word"))]
fn a_key_that_disagrees_with_the_order_fails_a_debug_assertion() {
    let path = dijkstra(0, |&n, out| out.push(n + 1, BadKey(1)), |&n| n == 3);
    assert_eq!(path.unwrap().unwrap().cost(), BadKey(3));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn bellman_ford_on_tuples_led_by_a_float(
        seed: u64,
        heights in prop_oneof![Just([0; 40]), prop::array::uniform(0..4_i64)],
    ) {
        let mut net = random_net(seed, 40, 2, |rng| (rng.i64(0..4), rng.i64(0..3)));
        for (from, to, cost) in &mut net.edges {
            cost.0 += heights[*to] - heights[*from];
        }
        bellman_ford_gives_true_paths(&net.map(|&(first, second)| (tenths(first), second)));
    }

    #[test]
    fn tuples_led_by_a_float_get_the_least_first_part(net in nets((0..5_i64, 0..3_i64))) {
        let (net, goal) = (net.map(|&(first, second)| (tenths(first), second)), net.nodes - 1);
        let (neighbors, is_goal): (Neighbors<_>, IsGoal) = (&net.neighbors(), &|&node| node == goal);
        let all = net.paths(0, &[goal]);
        let first = |path: &Route<_>| net.check(path, 0, &[goal]).0;
        let least = all.first().map(|(cost, _)| cost.0);
        assert_eq!(dijkstra(0, neighbors, is_goal)?.as_ref().map(first), least);
        assert_eq!(beam(0, neighbors, |_| Plain::zero(), is_goal, 8)?.as_ref().map(first), least);
        let listed = k_shortest_paths(0, neighbors, is_goal).map(|path| first(&path.unwrap()));
        assert_eq!(Vec::from_iter(listed), Vec::from_iter(all.iter().map(|(cost, _)| cost.0)));
        bellman_ford_gives_true_paths(&net);
    }

    #[test]
    fn a_guided_front_of_narrow_integers_is_right_up_to_its_error(
        net in nets_up_to(6, 12, (0..9_i64, prop_oneof![0..20_i64, 90..220_i64])),
    ) {
        let goal = net.nodes - 1;
        let mut want = Vec::from_iter(net.paths(0, &[goal]).into_iter().map(|(cost, _)| cost));
        want.dedup_by(|later, kept| kept.1 <= later.1);
        let part = |of: fn(&(i64, i64)) -> i64| {
            to_go(&net.map(of), &[goal]).into_iter().map(|cost| cost.map_or(255, |cost| cost.min(255) as u8))
        };
        let found = narrow_front(&net, &Vec::from_iter(part(|cost| cost.0).zip(part(|cost| cost.1))));
        let listed = Vec::from_iter(found.iter().map_while(|cost| cost.ok()));
        assert_eq!(listed, want[..listed.len()]);
        let rest = &found[listed.len()..];
        assert!(rest == [Err(Error::CostOverflow)] || rest.is_empty() && listed.len() == want.len());
    }

    #[test]
    fn narrow_tuples_with_negative_starts_get_the_best_or_an_error(
        net in nets_up_to(5, 12, (Just(1_i64), -9..9_i64)),
        sources in prop::collection::vec((1..5_usize, (0..1_i64, -118..-80_i64)), 1..3),
        at_a_goal in (1..3_i64, -110..-50_i64),
        slack in prop::array::uniform5(0..70_i64),
    ) {
        let mut sources = Vec::from_iter(sources.into_iter().map(|(node, cost)| (node % net.nodes, cost)));
        sources.push((0, at_a_goal));
        let goals = [0, net.nodes - 1];
        let (costs, to_go) = (net.relax(&sources).unwrap(), to_go(&net, &goals));
        let estimate = |&node: &usize| {
            let (first, second) = to_go[node].unwrap_or((0, 0));
            (first as u8, (second - slack[node]).max(-128) as i8)
        };
        match narrow_astar(&net, &sources, &estimate, &|node| goals.contains(node)) {
            Ok(found) => assert_eq!(found, goals.iter().filter_map(|&goal| costs[goal]).min()),
            Err(error) => assert_eq!(error, Error::CostOverflow),
        }
    }

    #[test]
    fn narrow_integers_with_negative_starts_get_the_best_that_fits(
        net in nets(prop_oneof![0..9_i64, 40..128_i64]),
        sources in prop::collection::vec((0..8_usize, -128..60_i64), 1..4),
        bits: u64,
    ) {
        let sources = Vec::from_iter(sources.into_iter().map(|(node, cost)| (node % net.nodes, cost)));
        let (goal, narrow) = (net.nodes - 1, net.map(|&cost| cost as i8));
        let (neighbors, is_goal): (Neighbors<_>, IsGoal) = (&narrow.neighbors(), &|&node| node == goal);
        let (best, to_go) = (net.relax(&sources).unwrap()[goal], to_go(&net, &[goal]));
        let estimate: Estimate<_> = &|node| patchy(&to_go, bits)(node).min(127) as i8;
        let starts = Vec::from_iter(sources.iter().map(|&(node, cost)| (node, cost as i8)));
        let mut search = Search::new();
        let last = search.anytime_astar(starts.clone(), neighbors, estimate, |_| 127, is_goal).last();
        for found in [last.transpose(), search.astar(starts, neighbors, estimate, is_goal)] {
            let found = found.map(|path| path.map(|path| {
                let cost = i64::from(path.cost());
                assert!(sources.contains(&(*path.start(), cost - net.retrace(&path))));
                cost
            }));
            match best {
                Some(..=127) => assert_eq!(found, Ok(best)),
                Some(_) => assert_eq!(found, Err(Error::CostOverflow)),
                None => assert!(matches!(found, Ok(None) | Err(Error::CostOverflow))),
            }
        }
    }

    #[test]
    fn guided_searches_of_narrow_integers_overflow_only_where_no_route_fits(
        net in nets(prop_oneof![0..9_i64, 60..200_i64]),
        bits in prop_oneof![Just(u64::MAX), any::<u64>()],
    ) {
        let (goal, narrow) = (net.nodes - 1, net.map(|&cost| cost as u8));
        let (neighbors, is_goal): (Neighbors<_>, IsGoal) = (&narrow.neighbors(), &|&node| node == goal);
        let (all, to_go) = (net.paths(0, &[goal]), to_go(&net, &[goal]));
        let estimate: Estimate<_> = &|node| patchy(&to_go, bits)(node).min(255) as u8;
        let retraced = |path: Route<u8>| {
            assert_eq!((net.retrace(&path), *path.end()), (path.cost().into(), goal));
            net.retrace(&path)
        };
        let ties = all_shortest_paths_guided(0, neighbors, estimate, is_goal);
        for found in [
            beam(0, neighbors, estimate, is_goal, 8),
            anytime_astar(0, neighbors, estimate, |node| estimate(node).saturating_mul(3), is_goal).last().transpose(),
            ties.map(|ties| ties.and_then(|ties| ties.paths().next())),
        ] {
            let found = found.map(|path| path.map(retraced));
            match to_go[0] {
                Some(..=255) => assert_eq!(found, Ok(to_go[0])),
                Some(_) => assert_eq!(found, Err(Error::CostOverflow)),
                None => assert!(matches!(found, Ok(None) | Err(Error::CostOverflow))),
            }
        }

        let fitting = Vec::from_iter(all.iter().map(|&(cost, _)| cost).filter(|&cost| cost <= 255).map(Ok));
        let listed = k_shortest_paths_guided(0, neighbors, estimate, is_goal);
        let listed = Vec::from_iter(listed.map(|path| path.map(retraced)));
        assert_eq!(listed[..fitting.len()], fitting);
        let rest = &listed[fitting.len()..];
        assert!(rest == [Err(Error::CostOverflow)] || rest.is_empty() && fitting.len() == all.len());

        // Twice a consistent estimate. Where it does not fit, the most that does is consistent too.
        let doubled = |&node: &usize| to_go[node].map_or(255, |cost| (2 * cost).min(255) as u8);
        match (weighted_astar(0, neighbors, doubled, is_goal), to_go[0]) {
            (Ok(path), best) => assert!(path.map(retraced).map(|cost| cost <= 2 * best.unwrap()) == best.map(|_| true)),
            (Err(error), best) => assert!(error == Error::CostOverflow && best.is_none_or(|best| 2 * best > 255)),
        }
    }
}
