//! `route` and `movingai`.

use crate::command::{file, run};

/// Two best paths from 1 to 4, one dearer one, and a node with no arcs.
const DIAMOND: &str = "p sp 5 5\na 1 2 1\na 1 3 2\na 2 4 2\na 3 4 1\na 1 4 7\n";
const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.@@.\n..@.\n";

#[test]
fn route_answers_one_query() {
    for method in ["dijkstra", "bidirectional", "bellman-ford"] {
        run("route", &["-", "1", "4", "--algo", method], DIAMOND).prints("3");
        run("route", &["-", "1", "5", "--algo", method], DIAMOND).prints("unreachable");
    }
    run("route", &["-", "1", "4", "--k", "9"], DIAMOND).prints("3\n3\n7");
    run("route", &["-", "1", "4", "--count"], DIAMOND).prints("2");
    run("route", &["-", "1", "6"], DIAMOND).refuses("from 1 to 5");
}

#[test]
fn route_keeps_the_order_of_a_batch() {
    let queries = format!("p aux sp p2p 300\n{}", "q 1 4\nq 4 1\nq 1 2\n".repeat(100));
    let answers = "3\nunreachable\n1\n".repeat(100);
    let queries = file("batch.p2p", &queries);
    for threads in ["1", "4"] {
        run("route", &["-", &queries, "--threads", threads], DIAMOND).prints(answers.trim_end());
    }
}

#[test]
fn route_takes_negative_costs_only_with_bellman_ford() {
    let downhill = "p sp 3 2\na 1 2 5\na 2 3 -7\n";
    run("route", &["-", "1", "2"], downhill).refuses("--algo bellman-ford");
    run("route", &["-", "1", "3", "--algo", "bellman-ford"], downhill).prints("-2");
    let cycle = "p sp 2 2\na 1 2 1\na 2 1 -2\n";
    run("route", &["-", "1", "1", "--algo", "bellman-ford"], cycle).refuses("negative cycle");
}

#[test]
fn route_refuses_a_cut_off_or_huge_graph() {
    run("route", &["-", "1", "2"], "p sp 2 2\na 1 2 1\n").refuses("standard input:2");
    run("route", &["-", "1", "2"], "p sp 4000000000 1\n").refuses("limit");
}

#[test]
fn movingai_compares_each_length_with_the_file_s() {
    let scenario = |name, line| file(name, &format!("version 1\n0 m.map {line}\n"));
    let right = scenario("right.scen", "4 3 1 0 1 2 4");
    for method in ["astar", "jps", "dijkstra"] {
        run("movingai", &["-", &right, "--algo", method], MAP).prints("4.00000000");
    }
    run("movingai", &["-", &file("old.scen", "0 m.map 1 0 1 2 4\n")], MAP).prints("4.00000000");
    let wrong = run("movingai", &["-", &scenario("wrong.scen", "4 3 1 0 1 2 2.83")], MAP);
    assert_eq!((wrong.code, &wrong.out[..]), (Some(1), "4.00000000\n"));
    run("movingai", &["-", &scenario("walled.scen", "4 3 0 0 3 0 3")], MAP).prints("unreachable");
    run("movingai", &["-", &scenario("other.scen", "9 9 1 0 1 2 4")], MAP).refuses("other.scen:2");

    let picture = file("picture.svg", "");
    run("movingai", &["-", &right, "--svg", &picture], MAP).prints("4.00000000");
    let svg = std::fs::read_to_string(picture).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("<polyline"), "{svg}");
}
