//! What a `Search` keeps, and what it must forget, when a call ends badly.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bestfirst::*;

fn panics<T>(call: impl FnOnce() -> T) {
    assert!(catch_unwind(AssertUnwindSafe(call)).is_err());
}

fn give_up() {
    resume_unwind(Box::new("on purpose"))
}

fn line(&n: &usize, out: &mut Edges<'_, usize, usize>) {
    out.push(n + 1, 1);
}

#[test]
fn a_panic_in_a_resumed_call_ends_the_query() {
    let mut search = Search::new();
    search.dijkstra([(0, 0)], line, |&n| n == 2).unwrap();
    panics(|| search.resume_dijkstra(|_, _| give_up(), |_| false));
    assert_eq!(search.cost_to(&1), None);
    assert_eq!(search.resume_dijkstra(line, |_| true), Err(Error::CannotResume));
}

#[test]
fn edges_from_before_a_panic_do_not_enter_the_next_query() {
    // The edges of a state that owns memory wait in a list until the closure returns.
    let [start, goal] = ["start", "goal"].map(String::from);
    let leak = |to: &'static str| {
        move |_: &String, out: &mut Edges<'_, String, usize>| {
            out.push(to.into(), 1);
            give_up();
        }
    };
    let nowhere = |_: &String, _: &mut Edges<'_, String, usize>| {};
    let onward = |word: &String, out: &mut Edges<'_, String, usize>| {
        out.extend((word.len() < 30).then(|| (format!("{word}!"), 1)))
    };
    let mut search = Search::new();

    panics(|| search.dijkstra([(start.clone(), 0)], leak("goal"), |_| false));
    assert_eq!(search.dijkstra([(start.clone(), 0)], nowhere, |word| *word == goal), Ok(None));

    panics(|| search.bidirectional_dijkstra(start.clone(), onward, leak("start"), goal.clone()));
    assert_eq!(
        search.bidirectional_dijkstra(start.clone(), onward, onward, goal.clone()),
        Ok(None)
    );

    let leak_a_step = |_: &String, out: &mut Steps<'_, String>| {
        out.push(goal.clone());
        give_up();
    };
    panics(|| search.bfs([start.clone()], leak_a_step, |_| false));
    assert_eq!(search.bfs([start.clone()], |_, _| {}, |word| *word == goal), Ok(None));
}

#[test]
fn nodes_that_a_panic_left_unqueued_do_not_enter_the_next_query() {
    let mut search = Search::new();
    let fan_out = |_: &usize, out: &mut Edges<'_, usize, usize>| {
        out.extend((1..9).map(|next| (next, 1)));
        give_up();
    };
    panics(|| search.astar([(0, 0)], fan_out, |_| 0, |_| false));
    assert_eq!(search.astar([(0, 0)], |_, _| {}, |_| 0, |_| false), Ok(None));
}

#[test]
fn an_iterator_whose_start_fails_gives_that_error_and_nothing_else() {
    let mut search = Search::dense(3, OwnIndex);
    let only = [Some(Error::IndexOutOfRange { index: 7, len: 3 })];
    assert_eq!(
        Vec::from_iter(search.dijkstra_reach([(0, 0), (7, 0)], line).map(Result::err)),
        only
    );
    assert_eq!(Vec::from_iter(search.bfs_reach([0, 7], |_, _| {}).map(Result::err)), only);
}

#[test]
fn reserving_gives_up_the_last_query() {
    let mut search = Search::new();
    search.dijkstra([(0, 0)], line, |&n| n == 2).unwrap();
    search.reserve(10).unwrap();
    assert_eq!(search.resume_dijkstra(line, |_| true), Err(Error::CannotResume));
}

#[test]
fn a_source_at_minus_infinity_is_not_passed_over() {
    let sources = [(0, FloatCost::new(1.0)), (1, FloatCost::new(f64::NEG_INFINITY))];
    let found = Search::<u8, _>::new().dijkstra(sources, |_, _| {}, |_| true);
    assert_eq!(found, Err(Error::CostOverflow));
}
