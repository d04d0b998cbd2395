//! Costs on a prepared graph, against `cch-rs`.

use bestfirst::Cost;
use bestfirst::spaces::{Graph, GraphSearch};
use bestfirst_benches::race::{Judge, Race, Side, Table, hold};
use cch_rs::cch::query::Query;
use cch_rs::{Cch, CchGraph};

use crate::roads::{Prepared, Roads, whole_tenths};
use crate::trips::{FLOAT, NARROW, TRIPS, Trips, WIDE, contender, random_trips};

const CCH: Side = Side("cch-rs");

const COSTS: Table = Table {
    has_mean: true,
    ..Table::new(
        "prepared-cost",
        "Prepared `Graph`, `cost`",
        &[(NARROW, CCH), (WIDE, CCH), (FLOAT, CCH)],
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
    let contenders = vec![
        contender(NARROW, trips, |_| 0, cost(narrow, u64::from)),
        contender(WIDE, trips, |_| 0, cost(wide, i64::cast_unsigned)),
        contender(FLOAT, trips, |_| 0, cost(float, whole_tenths)),
        // Its costs are `f32`.
        contender(CCH, trips, |want| want >> 20, theirs),
    ];
    Race { contenders, divisor: TRIPS as u32 }
}

struct Rows {
    starts: Vec<u32>,
    heads: Vec<u32>,
    costs: Vec<f32>,
}

impl Rows {
    fn of(graph: &Graph<u32>) -> Self {
        let mut rows = Self { starts: vec![0], heads: Vec::new(), costs: Vec::new() };
        for node in 0..graph.node_count() {
            for edge in graph.edges_from(node).unwrap().filter(|edge| edge.to != node) {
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
