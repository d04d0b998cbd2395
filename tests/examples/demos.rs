//! The examples that take no input.

use crate::command::run;

#[test]
fn nearest_finds_three_chests_in_order_over_several_frames() {
    let out = run("nearest", &[], "").out;
    let found: Vec<&str> =
        out.lines().filter_map(|line| Some(line.split_once("chest ")?.1)).collect();
    let wanted = [
        "1 at (10, 6) is 8 turns away",
        "2 at (12, 1) is 10 turns away",
        "3 at (20, 3) is 11 turns away",
    ];
    assert_eq!(found, wanted);
    assert!(out.starts_with("frame  1:  20 tiles expanded, out of budget"));
}

#[test]
fn trade_offs_lists_the_front_and_the_fastest_route_within_a_toll() {
    let out = run("trade_offs", &[], "").out;
    assert_eq!(out.lines().filter(|line| line.contains(": Ash > ")).count(), 7);
    assert!(out.contains("at most 10: 110 min, toll  7"));
}
