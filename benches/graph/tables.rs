//! Long and thin tables on a prepared graph, against plain search.

use bestfirst::spaces::GraphSearch;
use bestfirst_benches::problems::roads::random_ends;

use crate::preparing::least;
use crate::roads::{Roads, timed};
use crate::sheet::{self, Cell};

const ROUNDS: usize = 20;

pub fn run(all: &[Roads]) {
    let title = "`dijkstra_all` / a prepared table";
    let headings = ["1 × all", "all × 1", "1 × 2,000", "1 × all, repaired"];
    sheet::print(("table-thin", title), headings, all, |roads| {
        let (graph, repaired) = (&roads.prepared().narrow, &roads.repaired());
        let (nodes, mut search) = (Vec::from_iter(0..graph.node_count()), GraphSearch::new());
        let (ones, some): (Vec<_>, Vec<_>) =
            random_ends(graph.node_count(), 2_000).into_iter().unzip();
        let row = search.cost_table(graph, &ones[..1], &nodes).unwrap();
        let reached = search.dijkstra_all(graph, [(ones[0], 0)], None).unwrap();
        assert!(nodes.iter().all(|node| reached.cost_to(node) == row.get(0, *node as usize)));

        let mut time = |work: &dyn Fn(&mut GraphSearch<u32>, u32)| {
            let each = || timed(|| ones[..ROUNDS].iter().for_each(|&one| work(&mut search, one))).1;
            least(each) / ROUNDS as u32
        };
        let plain = time(&|search, one| _ = search.dijkstra_all(graph, [(one, 0)], None).unwrap());
        let tables = [
            time(&|search, one| _ = search.cost_table(graph, &[one], &nodes).unwrap()),
            time(&|search, one| _ = search.cost_table(graph, &nodes, &[one]).unwrap()),
            time(&|search, one| _ = search.cost_table(graph, &[one], &some).unwrap()),
            time(&|search, one| _ = search.cost_table(repaired, &[one], &nodes).unwrap()),
        ];
        tables.map(|table| Cell::ratio(plain, table))
    });
}
