//! The cases that ask for a distance, unprepared and in many orders of their nodes.

use std::fmt::Debug;

use bestfirst::spaces::Graph;
use bestfirst::{Cost, Error, FloatCost};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::model::Model;
use crate::towns::prepare_in_any_order;

fn check<C: Cost + Debug + Send + Sync>(case: &Value, read: fn(&Value) -> C) {
    let node = |value: &Value| value.as_u64().unwrap() as u32 - 1;
    let arcs = case["arcs"].as_array().unwrap().iter();
    let edges = Vec::from_iter(arcs.map(|arc| (node(&arc[0]), node(&arc[1]), read(&arc[2]))));
    let (nodes, from, to) = (node(&case["nodes"]) + 1, node(&case["from"]), node(&case["to"]));
    let want = match case["want"]["error"].as_str() {
        None => Ok((case["want"] != json!(null)).then(|| read(&case["want"]))),
        Some("overflow") => Err(Error::CostOverflow),
        Some(fault) => {
            let want =
                if fault == "negative_edge" { Error::NegativeEdge } else { Error::InvalidCost };
            let prepared = Graph::from_edges(nodes, edges).and_then(|mut graph| graph.prepare());
            return assert_eq!(prepared, Err(want), "{}", case["name"]);
        }
    };
    let mut model = Model::new(nodes, edges);
    for round in 0..100 {
        let table = model.search.cost_table(&model.graph, &[from], &[to]).map(|it| it.get(0, 0));
        let answers = [table, model.search.cost(&model.graph, from, to), model.path_cost(from, to)];
        assert_eq!(answers, [(); 3].map(|()| want.clone()), "{}: {}", case["name"], case["kind"]);
        match round {
            0 => model.graph.prepare().unwrap(),
            seed => prepare_in_any_order(&mut model.graph, &mut Rng::with_seed(seed)),
        }
    }
}

#[test]
fn every_pitfall_is_avoided() {
    let mut cases: Vec<Value> =
        serde_json::from_str(include_str!("../cases/pitfalls.json")).unwrap();
    cases.retain(|case| case["ask"] == "distance");
    assert!(cases.len() > 20);
    for case in &cases {
        match case["cost_type"].as_str() {
            None => check(case, |cost| cost.as_i64().unwrap()),
            Some("u8") => check(case, |cost| cost.as_u64().unwrap() as u8),
            Some("u32") => check(case, |cost| cost.as_u64().unwrap() as u32),
            Some("f64") => check(case, |cost| FloatCost::new(cost.as_f64().unwrap_or(f64::NAN))),
            Some(other) => panic!("unknown cost type {other}"),
        }
    }
}

#[test]
fn a_shortcut_that_was_not_needed_comes_back_at_new_costs() {
    let roads = [(0, 1, 4), (1, 3, 4), (0, 2, 1), (2, 3, 1)];
    for seed in 0..50 {
        let both_ways = roads.iter().flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)]);
        let mut model = Model::new(4, both_ways.collect());
        prepare_in_any_order(&mut model.graph, &mut Rng::with_seed(seed));
        assert_eq!(model.path_cost(0, 3), Ok(Some(2)));
        model.set_cost(4, 50);
        model.graph.prepare().unwrap();
        assert_eq!([model.path_cost(0, 3), model.path_cost(3, 0)], [Ok(Some(8)), Ok(Some(2))]);
    }
}
