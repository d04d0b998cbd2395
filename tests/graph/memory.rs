//! What queries allocate, and what happens when they cannot.

use bestfirst::spaces::GraphSearch;

use crate::towns::town_graph;

#[test]
fn a_warm_prepared_trip_allocates_only_its_path() {
    let (mut graph, mut search) = (town_graph(30), GraphSearch::new());
    graph.prepare().unwrap();
    assert!(search.shortest_path(&graph, 33, 850).unwrap().is_some());
    let count = |query: &mut dyn FnMut()| allocation_counter::measure(query).count_total;
    assert_eq!(count(&mut || _ = search.cost(&graph, 33, 850)), 0);
    assert_eq!(count(&mut || _ = search.shortest_path(&graph, 33, 850)), 2);
}

/// Rayon would have to start its threads with no memory left.
#[cfg(all(target_os = "linux", not(feature = "rayon")))]
mod capped {
    use std::process::Command;

    use bestfirst::Error;
    use bestfirst::spaces::{Edge, Graph, GraphSearch};

    use crate::towns::town_graph;

    const BLOCK: usize = 16 << 10;

    /// Takes all memory, and gives it back bit by bit until `work` succeeds, as it must not at once.
    fn starve<T>(mut work: impl FnMut() -> Result<T, Error>) -> T {
        let mut ballast: Vec<Vec<u8>> = Vec::with_capacity(1 << 20);
        loop {
            let mut block = Vec::new();
            if block.try_reserve_exact(BLOCK).is_err() {
                break;
            }
            ballast.push(block);
        }
        let mut failures = 0;
        let outcome = loop {
            match work() {
                Err(Error::OutOfMemory) if !ballast.is_empty() => failures += 1,
                outcome => break outcome,
            }
            ballast.truncate(ballast.len().saturating_sub(failures));
        };
        drop(ballast);
        assert!(failures > 0);
        outcome.unwrap()
    }

    fn run_out_everywhere() {
        let (mut graph, nodes) = (town_graph(50), Vec::from_iter((0..2_500).step_by(20)));
        let table = |graph: &Graph<u32>| GraphSearch::new().cost_table(graph, &nodes, &nodes);
        let want = table(&graph).unwrap();
        starve(|| graph.prepare());
        graph.set_open(0, false).unwrap();
        graph.set_open(0, true).unwrap();
        starve(|| graph.prepare());
        assert_eq!(starve(|| table(&graph)), want);

        let many = vec![0; 100_000];
        assert_eq!(GraphSearch::new().cost_table(&graph, &many, &many), Err(Error::OutOfMemory));
        let far = Graph::from_edges(u32::MAX, [(u32::MAX - 1, 0, 1)]).unwrap();
        assert_eq!(far.shortest_path(u32::MAX - 1, 0), Err(Error::OutOfMemory));

        let no_u_turns = |from: &Edge<u32>, to: &Edge<u32>| (from.from != to.to).then_some(0);
        starve(|| graph.set_turns(no_u_turns));
        let mut small = town_graph(20);
        small.set_turns(no_u_turns).unwrap();
        let want = GraphSearch::new().cost(&small, 22, 377);
        starve(|| small.prepare());
        assert_eq!(GraphSearch::new().cost(&small, 22, 377), want);

        let mut line = Graph::from_edges(50_000, (1..50_000).map(|n| (n - 1, n, 1))).unwrap();
        for _ in 0..2 {
            // A warm search needs memory only for the path.
            let mut search = GraphSearch::new();
            let want = search.shortest_path(&line, 0, 49_999).unwrap();
            assert_eq!(starve(|| search.shortest_path(&line, 0, 49_999)), want);
            assert_eq!(starve(|| line.shortest_path(0, 49_999)), want);
            line.prepare().unwrap();
        }
    }

    /// Runs itself again, in a process whose memory is capped.
    #[test]
    fn running_out_is_an_error_and_the_graph_still_works() {
        const MARK: &str = "BESTFIRST_TEST_CAPPED";
        if std::env::var_os(MARK).is_some() {
            return run_out_everywhere();
        }
        let child = Command::new("sh")
            .args(["-c", "ulimit -v 300000 && exec \"$0\" memory::capped"])
            .arg(std::env::current_exe().unwrap())
            .env(MARK, "1")
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&child.stdout).contains("ok. 1 passed"), "{child:?}");
    }
}
