//! Costs on a prepared graph, and its repairs, against `cch-rs`.

use std::time::Duration;

use bestfirst::Cost;
use bestfirst::spaces::{Graph, GraphSearch};
use bestfirst_benches::race::{Judge, Race, Side, Table, hold};
use cch_rs::cch::query::Query;
use cch_rs::{Cch, CchGraph};

use crate::repairs::{apply, traffic};
use crate::roads::{Prepared, Roads, timed, whole_tenths};
use crate::sheet::{self, Cell};
use crate::trips::{FLOAT, NARROW, TRIPS, Trips, WIDE, contender, random_trips};

const CCH: Side = Side("cch-rs");
const REPAIRED: Side = Side("u32, repaired");

const COSTS: Table = Table {
    has_mean: true,
    ..Table::new(
        "prepared-cost",
        "Prepared `Graph`, `cost`",
        &[(NARROW, CCH), (WIDE, CCH), (FLOAT, CCH), (REPAIRED, CCH)],
    )
};

pub fn run(judge: &mut dyn Judge, all: &[Roads]) {
    for roads in all {
        hold(judge, (COSTS, &roads.name), || random_trips(roads), costs);
    }
}

fn cost<C: Cost>(graph: &Graph<C>, whole: fn(C) -> u64) -> impl FnMut(u32, u32) -> Option<u64> {
    let mut search = GraphSearch::new();
    move |from, to| search.cost(graph, from, to).unwrap().map(whole)
}

fn costs<'a>(trips: &'a Trips) -> Race<'a> {
    let Prepared { narrow, wide, float } = trips.0.prepared();
    let rows = Rows::of(narrow);
    let peer = Cch::new(&rows);
    let (weights, mut query) =
        (peer.build_profile(&rows.costs).weights, Query::new(rows.num_nodes()));
    let theirs =
        move |from, to| peer.query(&mut query, &weights, from, to).map(|it| it.distance as u64);
    let (repaired, mut search) = (trips.0.repaired(), GraphSearch::new());
    let after_repairs = move |from, to| search.cost(&repaired, from, to).unwrap().map(u64::from);
    let contenders = vec![
        contender(REPAIRED, trips, |_| 0, after_repairs),
        contender(NARROW, trips, |_| 0, cost(narrow, u64::from)),
        contender(WIDE, trips, |_| 0, cost(wide, i64::cast_unsigned)),
        contender(FLOAT, trips, |_| 0, cost(float, whole_tenths)),
        // Its costs are `f32`.
        contender(CCH, trips, |want| want >> 20, theirs),
    ];
    Race { contenders, divisor: TRIPS as u32 }
}

pub fn run_repairs(all: &[Roads]) {
    let title = "A partial update of `cch-rs` / edits and `prepare`";
    sheet::print(("repair-race", title), ["1 edit", "10", "100"], all, |roads| {
        let (mut graph, rows) = (roads.repaired(), Rows::of(roads.graph()));
        let peer = Cch::new(&rows);
        let (mut profile, context) =
            (peer.build_profile(&rows.costs), peer.build_partial_update_context());
        let mut query = Query::new(rows.num_nodes());
        [(1, 1_000), (10, 100), (100, 20)].map(|(edits, rounds)| {
            // Each takes the same batches in one run, so that neither clears the other's cache.
            let batches = traffic(roads.graph(), edits, rounds);
            let update = |&(edge, cost): &(u32, u32)| (rows.places[edge as usize], cost as f32);
            let updates =
                Vec::from_iter(batches.iter().map(|it| Vec::from_iter(it.iter().map(update))));
            let mut best = [Duration::MAX; 2];
            for _ in 0..3 {
                for half in [0..rounds, rounds..2 * rounds] {
                    let (_, theirs) = timed(|| {
                        for updates in &updates[half.clone()] {
                            peer.customize_profile_partial_with_context(
                                &mut profile,
                                &context,
                                updates,
                            );
                        }
                    });
                    let (_, ours) =
                        timed(|| batches[half.clone()].iter().for_each(|it| apply(&mut graph, it)));
                    if half.start == 0 {
                        best = [best[0].min(theirs), best[1].min(ours)];
                    }
                    for (from, to) in roads.queries() {
                        let want = GraphSearch::new().cost(&graph, from, to).unwrap();
                        let found = peer.query(&mut query, &profile.weights, from, to);
                        let gap = found
                            .as_ref()
                            .zip(want)
                            .map(|(it, want)| want.abs_diff(it.distance as u32));
                        assert!(
                            found.is_some() == want.is_some() && gap <= want.map(|it| it >> 20)
                        );
                    }
                }
            }
            Cell::ratio(best[0] / rounds as u32, best[1] / rounds as u32)
        })
    });
}

struct Rows {
    /// Where each edge lies, unless it is a loop.
    places: Vec<usize>,
    starts: Vec<u32>,
    heads: Vec<u32>,
    costs: Vec<f32>,
}

impl Rows {
    fn of(graph: &Graph<u32>) -> Self {
        let places = vec![usize::MAX; graph.edge_count() as usize];
        let mut rows = Self { places, starts: vec![0], heads: Vec::new(), costs: Vec::new() };
        for node in 0..graph.node_count() {
            for edge in graph.edges_from(node).unwrap().filter(|edge| edge.to != node) {
                rows.places[edge.id as usize] = rows.heads.len();
                rows.heads.push(edge.to);
                rows.costs.push(edge.cost as f32);
            }
            rows.starts.push(rows.heads.len() as u32);
        }
        rows
    }
}

impl CchGraph for Rows {
    fn num_nodes(&self) -> usize {
        self.starts.len() - 1
    }

    fn num_edges(&self) -> usize {
        self.heads.len()
    }

    fn first_out(&self) -> &[u32] {
        &self.starts
    }

    fn head(&self) -> &[u32] {
        &self.heads
    }

    // Its order uses no coordinates.
    fn x(&self, _: u32) -> f32 {
        0.0
    }

    fn y(&self, _: u32) -> f32 {
        0.0
    }
}
