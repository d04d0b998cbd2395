//! Tables of every shape, on a prepared graph.

use bestfirst::spaces::GraphSearch;
use fastrand::Rng;

use crate::model::Model;
use crate::towns::*;

#[test]
fn every_shape_agrees_with_relaxation() {
    let rng = &mut Rng::with_seed(8);
    let mut model = Model::new(905, town(30, rng, |rng| rng.u32(..50)));
    for has_rules in [false, true] {
        if has_rules {
            model.set_turns(|_, _| (rng.u8(..8) > 0).then(|| rng.u32(..9)));
        }
        model.graph.prepare().unwrap();
        let few = [some_nodes(900, 39, rng), vec![903]].concat();
        let all = Vec::from_iter(0..905);
        for (short, long) in [(1, &few), (3, &few), (40, &few), (1, &all), (3, &all), (40, &all)] {
            let short = &few[40 - short..];
            let onward = model.search.cost_table(&model.graph, &few[..short.len()], long).unwrap();
            for (row, &start) in few[..short.len()].iter().enumerate().take(3) {
                let costs = model.relax(&[(start, 0)]);
                assert!(
                    onward.row(row).unwrap().iter().eq(long.iter().map(|&it| &costs[it as usize]))
                );
            }
            let back = model.search.cost_table(&model.graph, long, short).unwrap();
            for (row, &start) in long.iter().enumerate().step_by(long.len() / 4) {
                let costs = model.relax(&[(start, 0)]);
                assert!(
                    back.row(row).unwrap().iter().eq(short.iter().map(|&it| &costs[it as usize]))
                );
            }
        }
    }
}

#[test]
fn a_table_relaxes_few_arcs_whatever_its_shape() {
    let (mut graph, mut search) = (town_graph(60), GraphSearch::new());
    graph.prepare().unwrap();
    let (all, edges) = (Vec::from_iter(0..3_600), u64::from(graph.edge_count()));
    let some = some_nodes(3_600, 250, &mut Rng::with_seed(1));
    let mut arcs = |sources: &[u32], targets: &[u32]| {
        search.cost_table(&graph, sources, targets).unwrap();
        search.stats().generated
    };
    assert!(arcs(&[70], &all) < 2 * edges && arcs(&all, &[70]) < 2 * edges);
    assert!(arcs(&[70], &some[..20]) < arcs(&[70], &all) / 2);
    // A sweep for each source would take several times as many.
    assert!(arcs(&some, &some) < 250 * edges / 4);
}
