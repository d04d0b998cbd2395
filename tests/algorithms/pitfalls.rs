//! One small case for each kind of fault that other search libraries have had.

use bestfirst::*;
use serde_json::{Value, from_value, json};

use crate::reference::Net;

fn failure(error: Error) -> Value {
    json!({ "error": match error {
        Error::CostOverflow => "overflow",
        Error::NegativeEdge => "negative_edge",
        Error::InvalidCost => "not_a_number",
        other => panic!("{other}"),
    }})
}

/// The graph, with node 0 unused, and the two ends.
fn problem<C>(case: &Value, cost: impl Fn(&Value) -> C) -> (Net<C>, usize, usize) {
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let edges = case["arcs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|arc| (number(&arc[0]), number(&arc[1]), cost(&arc[2])));
    (
        Net { nodes: number(&case["nodes"]) + 1, edges: edges.collect() },
        number(&case["from"]),
        number(&case["to"]),
    )
}

fn integer(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn distances<C: Cost>(
    case: &Value,
    read: impl Fn(&Value) -> C,
    write: impl Fn(C) -> Value,
) -> Vec<Value> {
    let (net, from, to) = problem(case, &read);
    let estimate = |&node: &usize| case["heuristic"].get(node - 1).map_or(C::identity(), &read);
    let (neighbors, reversed, is_goal) =
        (net.neighbors(), net.reversed(), |&node: &usize| node == to);
    let answer = |found: Result<Option<Path<usize, C, usize>>, Error>| match found {
        Err(error) => failure(error),
        Ok(None) => Value::Null,
        Ok(Some(path)) => {
            let paid = net.map(|cost| integer(&write(cost.clone()))).retrace(&path);
            assert_eq!((*path.start(), *path.end(), json!(paid)), (from, to, write(path.cost())));
            json!(paid)
        }
    };
    let mut search = Search::new();
    let stopped = answer(search.dijkstra([(from, C::identity())], neighbors, is_goal));
    // Brute force also adds up the paths that overflow.
    let wide = |cost: &C| i128::from(integer(&write(cost.clone())));
    for (&node, cost) in search.settled() {
        assert_eq!(net.map(wide).best(from, &[node]), Some(wide(&cost)));
    }
    vec![
        stopped,
        answer(astar(from, neighbors, estimate, is_goal)),
        answer(idastar(from, neighbors, estimate, is_goal)),
        answer(bidirectional_dijkstra(from, neighbors, reversed.neighbors(), to)),
        answer(k_shortest_paths(from, neighbors, is_goal).next().transpose()),
    ]
}

fn on_integers(case: &Value) -> Vec<Value> {
    let (net, from, to) = problem(case, integer);
    let is_goal = |&node: &usize| node == to;
    match case["ask"].as_str().unwrap() {
        "bfs" => {
            let mut search = Search::new();
            let both =
                search.bidirectional_bfs(from, net.steps(), net.reversed().steps(), to).unwrap();
            assert!(search.stats().expanded < 8);
            let paths = [both, bfs(from, net.steps(), is_goal).unwrap()];
            paths.map(|path| json!(path.map(|path| net.retrace(&path)))).into()
        }
        "bellman_ford" => vec![match bellman_ford(from, net.neighbors()).unwrap() {
            Ok(reached) => json!(reached.path_to(&to).map(|path| net.check(&path, from, &[to]))),
            Err(cycle) => {
                assert!(
                    cycle.path().start() == cycle.path().end() && net.retrace(cycle.path()) < 0
                );
                json!({ "error": "negative_cycle" })
            }
        }],
        "k_shortest" => {
            let paths =
                k_shortest_paths(from, net.neighbors(), is_goal).take(integer(&case["k"]) as usize);
            vec![paths.map(|path| net.check(&path.unwrap(), from, &[to])).collect()]
        }
        "count" => {
            let ties = all_shortest_paths(from, net.neighbors(), is_goal).unwrap().unwrap();
            let on_paths: std::collections::HashSet<usize> =
                ties.paths().flat_map(Path::into_states).collect();
            assert_eq!(ties.states().unwrap().len(), on_paths.len());
            vec![json!(ties.count().unwrap() as u64), json!(ties.paths().count())]
        }
        other => panic!("unknown question {other}"),
    }
}

fn answers(case: &Value) -> Vec<Value> {
    match (case["ask"].as_str().unwrap(), case["cost_type"].as_str()) {
        ("distance" | "astar", None) => distances(case, integer, Value::from),
        (_, Some("u8")) => distances(case, |cost| integer(cost) as u8, Value::from),
        (_, Some("u32")) => distances(case, |cost| integer(cost) as u32, Value::from),
        (_, Some("f64")) => distances(
            case,
            |cost| FloatCost::new(cost.as_f64().unwrap_or(f64::NAN)),
            |cost| json!(cost.get()),
        ),
        ("pareto", _) => {
            let (net, from, to) =
                problem(case, |cost| from_value::<(i32, i32)>(cost.clone()).unwrap());
            let front = pareto_front(from, net.neighbors(), |&node| node == to);
            vec![front.map(|path| json!(net.check(&path.unwrap(), from, &[to]))).collect()]
        }
        _ => on_integers(case),
    }
}

#[test]
fn every_pitfall_is_avoided() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/pitfalls.json")).unwrap();
    assert_eq!(cases.len(), 47);
    // The tests of `Grid` take the rest.
    for case in cases.into_iter().filter(|case| case["ask"] != "grid") {
        for (method, answer) in answers(&case).into_iter().enumerate() {
            assert_eq!(answer, case["want"], "{}, method {method}: {}", case["name"], case["kind"]);
        }
    }
}
