//! A shortcut that overflows hides no trip that fits, and "overflow" never turns into "no path".

use std::fmt::Debug;

use bestfirst::spaces::{Graph, GraphSearch};
use bestfirst::{Cost, Error, FloatCost};
use fastrand::Rng;

use crate::model::Model;
use crate::towns::*;

/// Compares a graph of `C` with the same graph in numbers that do not overflow.
fn check<C: Cost + Debug + Send + Sync + TryFrom<u128>>(most: u128) {
    let fit = |cost: u128| C::try_from(cost).map_err(|_| Error::CostOverflow);
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let costs = [0, 1, most / 3, most / 2, most / 2 + 1, most];
        let edges = tangle(9, 18, rng, |rng| rng.choice(costs).unwrap());
        let narrow = edges.iter().map(|&(from, to, cost)| (from, to, fit(cost).unwrap()));
        let (mut model, wide) = (Model::new(9, narrow.collect()), Model::new(9, edges));
        prepare_in_any_order(&mut model.graph, rng);
        for (goal, want) in (0..).zip(wide.relax(&[(0, 0)])) {
            let want = want.map(fit).transpose();
            let (graph, search, free) =
                (&model.graph, &mut model.search, |node| (node, C::identity()));
            let between = search.shortest_path_between(graph, [free(0), free(0)], [free(goal)]);
            assert_eq!(between.map(|path| path.map(|path| path.cost())), want);
            assert_eq!(search.cost_table(graph, &[0], &[goal]).map(|table| table.get(0, 0)), want);
            assert_eq!(search.cost(graph, 0, goal), want);
            assert_eq!(model.path_cost(0, goal), want);
        }
    }
}

#[test]
fn an_integer_trip_overflows_just_when_its_true_cost_does() {
    check::<u8>(u8::MAX.into());
    check::<i32>(i32::MAX as u128);
    check::<u32>(u32::MAX.into());
    check::<i64>(i64::MAX as u128);
    check::<u64>(u64::MAX.into());
}

#[test]
fn a_turn_that_overflows_hides_no_trip_that_fits() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let cost = |rng: &mut Rng| rng.choice([0, 1, 90, 128, 255_u8]).unwrap();
        let edges = tangle(7, 14, rng, cost);
        let wide = edges.iter().map(|&(from, to, cost)| (from, to, u32::from(cost)));
        let (mut wide, mut model) = (Model::new(7, wide.collect()), Model::new(7, edges));
        let turns = Vec::from_iter((0..14 * 14).map(|_| cost(rng)));
        model.set_turns(|_, (from, to)| Some(turns[(14 * from + to) as usize]));
        wide.set_turns(|_, (from, to)| Some(turns[(14 * from + to) as usize].into()));
        for _ in 0..2 {
            for (goal, want) in (0..).zip(wide.relax(&[(0, 0)])) {
                let want = want.map(u8::try_from).transpose().map_err(|_| Error::CostOverflow);
                let found = model.path_cost(0, goal);
                // A plain search that has lost a state cannot be sure that there is no path.
                let is_unsure = want == Ok(None) && !model.graph.is_prepared();
                assert!(found == want || is_unsure && found == Err(Error::CostOverflow));
            }
            model.graph.prepare().unwrap();
        }
    }
}

#[test]
fn a_long_trip_over_safe_edges_is_not_lost() {
    for cost in [(1_u64 << 29) - 2, 1 << 25, (1 << 52) - 1, (1 << 48) + 1] {
        let mut model = Model::new(100, (0..99).map(|node| (node, node + 1, cost)).collect());
        model.graph.prepare().unwrap();
        model.check_trips(&[0, 50, 99], &Vec::from_iter(0..100));
    }
}

#[test]
fn an_infinite_edge_is_an_overflow() {
    let edges = [(0, 1, f32::INFINITY), (1, 2, 1.0), (2, 3, f32::MAX), (3, 4, f32::MAX)];
    let mut graph =
        Graph::from_edges(5, edges.map(|(a, b, cost)| (a, b, FloatCost::new(cost)))).unwrap();
    for is_open in [true, false] {
        graph.set_open(0, is_open).unwrap();
        graph.prepare().unwrap();
        let cost = |start, goal| GraphSearch::new().cost(&graph, start, goal);
        assert_eq!(cost(0, 2), if is_open { Err(Error::CostOverflow) } else { Ok(None) });
        assert_eq!([cost(1, 2), cost(2, 1)], [Ok(Some(FloatCost::new(1.0))), Ok(None)]);
        assert_eq!(cost(2, 4), Err(Error::CostOverflow));
    }
}

/// The overflow of a tuple may be cheap, so it may be an error; but only where it is one unprepared.
#[test]
fn a_tuple_that_overflows_gives_no_wrong_answer() {
    let (mut answers, mut errors) = (0, 0);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let edges = tangle(9, 18, rng, |rng| (rng.u8(..3), rng.u8(..150)));
        let wide = edges.iter().map(|&(from, to, (a, b))| (from, to, (u32::from(a), u32::from(b))));
        let (wide, mut model) = (Model::new(9, wide.collect()), Model::new(9, edges));
        let plain = model.graph.clone();
        prepare_in_any_order(&mut model.graph, rng);
        for (goal, want) in (0..).zip(wide.relax(&[(0, (0, 0))])) {
            let table =
                |graph| GraphSearch::new().cost_table(graph, &[0], &[goal]).map(|it| it.get(0, 0));
            let plain_cost = GraphSearch::new().cost(&plain, 0, goal);
            let outcomes = [
                (table(&model.graph), table(&plain)),
                (model.search.cost(&model.graph, 0, goal), plain_cost),
                (model.path_cost(0, goal), plain_cost),
            ];
            for (prepared, unprepared) in outcomes {
                if let Ok(cost) = prepared {
                    assert_eq!(cost.map(|(a, b)| (a.into(), b.into())), want);
                    answers += 1;
                } else {
                    assert_eq!([prepared, unprepared], [Err(Error::CostOverflow); 2]);
                    errors += 1;
                }
            }
        }
    }
    assert!(answers > errors && errors > 100, "{answers} answers and {errors} errors");
}
