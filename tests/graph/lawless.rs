//! Whatever laws a cost breaks, a prepared graph finds a true path just where there is one.

use std::cmp::Reverse;
use std::fmt::Debug;

use bestfirst::spaces::{Graph, GraphSearch, Preparation};
use bestfirst::{Cost, FloatCost};
use fastrand::Rng;

use crate::model::Model;
use crate::towns::*;

type TimeAndGold = (FloatCost<f64>, Reverse<u32>);

fn time_and_gold(time: f64, gold: u32) -> TimeAndGold {
    (FloatCost::new(time), Reverse(gold))
}

/// Relaxing such costs need not end, so a twin with no costs says which trips exist.
fn check_every_trip<C: Cost + Debug + Send + Sync>(model: &mut Model<C>, twin: &Model<u8>) {
    let nodes = Vec::from_iter(0..model.graph.node_count());
    let table = model.search.cost_table(&model.graph, &nodes, &nodes).unwrap();
    for &start in &nodes {
        let row = model.search.cost_table(&model.graph, &[start], &nodes).unwrap();
        for (goal, want) in (0..).zip(twin.relax(&[(start, 0)])) {
            let ends = [start, goal].map(|node| [(node, C::identity()), (node, C::identity())]);
            let [starts, goals] = ends;
            let between = model.search.shortest_path_between(&model.graph, starts, goals).unwrap();
            let found = [
                between.map(|path| model.retrace(&path, C::identity())),
                model.path_cost(start, goal).unwrap(),
                model.search.cost(&model.graph, start, goal).unwrap(),
                table.get(start as usize, goal as usize),
                row.get(0, goal as usize),
            ];
            assert_eq!(found.map(|cost| cost.is_some()), [want.is_some(); 5], "{start} to {goal}");
        }
    }
}

fn pair<C: Cost + Debug + Send + Sync>(nodes: u32, edges: Edges<C>) -> (Model<C>, Model<u8>) {
    let twin = Model::new(nodes, edges.iter().map(|edge| (edge.0, edge.1, 0)).collect());
    (Model::new(nodes, edges), twin)
}

fn play<C: Cost + Debug + Send + Sync>(cost: fn(&mut Rng) -> C) {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let nodes = rng.u32(3..8);
        // Two-way roads make the short cycles in which arcs can beat each other.
        let mut edges = tangle(nodes, 2 * nodes, rng, cost);
        for at in 0..nodes as usize {
            edges.push((edges[at].1, edges[at].0, edges[at].2.clone()));
        }
        let (mut model, mut twin) = pair(nodes, edges);
        if seed % 4 == 0 {
            let is_allowed = |(from, to): (u32, u32)| (from + to) % 5 > 0;
            model.set_turns(|_, turn| is_allowed(turn).then(|| cost(rng)));
            twin.set_turns(|_, turn| is_allowed(turn).then_some(0));
        }
        prepare_in_any_order(&mut model.graph, rng);
        for _ in 0..3 {
            check_every_trip(&mut model, &twin);
            let closed = rng.u32(..3 * nodes);
            model.set_open(closed, false);
            twin.set_open(closed, false);
            model.set_cost(rng.u32(..3 * nodes), cost(rng));
            model.graph.prepare().unwrap();
        }
    }
}

#[test]
fn a_time_that_rounding_swallows_loses_no_path() {
    let graphs: [&[_]; 2] = [
        &[(0, 1, 1.0, 0), (0, 2, 1.0, 0), (1, 2, 1e-17, 1), (2, 1, 1e-17, 1)],
        &[(2, 0, 0.3, 0), (2, 1, 1e-17, 1), (1, 0, 0.3, 1)],
    ];
    for edges in graphs {
        let edges =
            edges.iter().map(|&(from, to, time, gold)| (from, to, time_and_gold(time, gold)));
        let (mut model, twin) = pair(3, edges.collect());
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            model.graph.prepare_with(Preparation::new().order(&order)).unwrap();
            check_every_trip(&mut model, &twin);
        }
    }
}

#[test]
fn times_of_very_different_sizes_with_gold() {
    play(|rng| {
        let (time, gold) =
            rng.choice([(1e-17, 1), (1e-17, 2), (0.3, 0), (1.0, 0), (1.0, 1)]).unwrap();
        time_and_gold(time, gold)
    });
}

/// A sum that has nothing to do with the size of its parts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Scrambled(u8);

impl Cost for Scrambled {
    const ADDS_EXACTLY: bool = true;

    fn identity() -> Self {
        Self(0)
    }

    fn checked_plus(&self, other: &Self) -> Option<Self> {
        Some(Self(match (self.0, other.0) {
            (0, only) | (only, 0) => only,
            (first, second) => (3 * first + 5 * second) % 11 + 1,
        }))
    }
}

#[test]
fn sums_that_keep_no_order_at_all() {
    play(|rng| Scrambled(rng.u8(..12)));
}

/// The more steps, the cheaper, though no step is negative.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Wanderlust(Option<Reverse<u64>>);

impl Cost for Wanderlust {
    fn identity() -> Self {
        Self(None)
    }

    fn checked_plus(&self, other: &Self) -> Option<Self> {
        let steps = [self, other].into_iter().filter_map(|part| Some(part.0?.0));
        Some(Self(steps.reduce(u64::saturating_add).map(Reverse)))
    }
}

#[test]
fn a_shortcut_that_doubles_with_each_node_is_not_unpacked() {
    let edges = (0..2_500).map(|n| (n / 50, n % 50, Wanderlust(Some(Reverse(1)))));
    let mut complete = Graph::from_edges(50, edges).unwrap();
    complete.prepare_with(Preparation::new().order(&Vec::from_iter(0..50))).unwrap();
    let path = GraphSearch::new().shortest_path(&complete, 48, 49).unwrap().unwrap();
    assert_eq!((path.start(), path.end()), (&48, &49));
    assert_eq!(path.cost(), Wanderlust(Some(Reverse(path.labels().len() as u64))));
}
