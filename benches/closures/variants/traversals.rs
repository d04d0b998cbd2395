//! Components, orders and counts.

use fastrand::Rng;
use pathfinding::prelude as peer;

use bestfirst::Steps;
use bestfirst_benches::problems::roads::{Network, road_like};
use bestfirst_benches::race::{Judge, ONE_CALL, PATHFINDING, Race, Table, hold};

const TRAVERSALS: Table =
    Table { has_mean: true, ..Table::new("traversals", "Traversals", &[(ONE_CALL, PATHFINDING)]) };

pub fn run(judge: &mut dyn Judge) {
    for (side, nodes) in [(30, "900"), (500, "250,000")] {
        let mut row =
            |name: &str, graph: fn(u32) -> Network<u32>, race: fn(&[Whole]) -> Race<'_>| {
                let name = format!("{name}, {nodes} nodes");
                hold(judge, (TRAVERSALS, &name), || [Whole::of(graph(side))], |all| race(all));
            };
        row("connected_components: roads", road_like, connected);
        row("strongly_connected_components: one-way roads", one_way_roads, strongly_connected);
        row("strongly_connected_components: tasks", tasks, strongly_connected);
        row("topological_order: tasks", tasks, ordered);
        row("count_paths: tasks", tasks, counted);
    }
}

struct Whole {
    network: Network<u32>,
    nodes: Vec<u32>,
}

impl Whole {
    fn of(network: Network<u32>) -> Self {
        Self { nodes: (0..network.nodes()).collect(), network }
    }

    #[inline]
    fn successors(&self, &node: &u32) -> impl Iterator<Item = u32> + use<'_> {
        self.network.row(node).iter().map(|&(to, _)| to)
    }

    fn steps(&self) -> impl Fn(&u32, &mut Steps<'_, u32>) {
        |node, out| out.extend(self.successors(node))
    }
}

/// A third of the arcs are missing, which leaves one large component and many small ones.
fn one_way_roads(side: u32) -> Network<u32> {
    let (roads, mut rng) = (road_like(side), Rng::with_seed(1));
    Network::new(roads.nodes(), roads.arcs().filter(|_| rng.u8(..3) > 0).collect())
}

/// Thirty layers, in which each task leads to three of the next. Task 0 leads to the whole first.
fn tasks(side: u32) -> Network<u32> {
    let (width, mut rng) = (side * side / 30, Rng::with_seed(2));
    let mut arcs = Vec::from_iter((1..width).map(|task| (0, task, 1)));
    for task in 0..29 * width {
        let next_layer = (task / width + 1) * width;
        arcs.extend((0..3).map(|_| (task, next_layer + rng.u32(..width), 1)));
    }
    Network::new(30 * width, arcs)
}

/// It does not depend on the order of the lists.
fn sum_of_squares(lengths: impl Iterator<Item = usize>) -> Option<u64> {
    Some(lengths.map(|len| (len as u64).pow(2)).sum())
}

fn connected(graphs: &[Whole]) -> Race<'_> {
    Race::new(graphs.len())
        .enter(ONE_CALL, graphs, |g| {
            let lists = bestfirst::connected_components(g.nodes.iter().copied(), g.steps());
            sum_of_squares(lists.unwrap().iter().map(Vec::len))
        })
        .enter(PATHFINDING, graphs, |g| {
            let sets = peer::connected_components(&g.nodes, |node| g.successors(node));
            sum_of_squares(sets.iter().map(|set| set.len()))
        })
}

fn strongly_connected(graphs: &[Whole]) -> Race<'_> {
    Race::new(graphs.len())
        .enter(ONE_CALL, graphs, |g| {
            let lists =
                bestfirst::strongly_connected_components(g.nodes.iter().copied(), g.steps());
            sum_of_squares(lists.unwrap().iter().map(Vec::len))
        })
        .enter(PATHFINDING, graphs, |g| {
            let lists = peer::strongly_connected_components(&g.nodes, |node| g.successors(node));
            sum_of_squares(lists.iter().map(Vec::len))
        })
}

fn ordered(graphs: &[Whole]) -> Race<'_> {
    let sum = |order: Vec<u32>| Some(order.into_iter().map(u64::from).sum());
    Race::new(graphs.len())
        .enter(ONE_CALL, graphs, move |g| {
            sum(bestfirst::topological_order(g.nodes.iter().copied(), g.steps()).unwrap().unwrap())
        })
        .enter(PATHFINDING, graphs, move |g| {
            sum(peer::topological_sort(&g.nodes, |node| g.successors(node)).unwrap())
        })
}

/// The paths from task 0 to the last layer.
fn counted(graphs: &[Whole]) -> Race<'_> {
    let is_last = |g: &Whole, &node: &u32| node >= g.network.nodes() / 30 * 29;
    Race::new(graphs.len())
        .enter(ONE_CALL, graphs, move |g| {
            bestfirst::count_paths(0, g.steps(), |node| is_last(g, node)).unwrap().try_into().ok()
        })
        .enter(PATHFINDING, graphs, move |g| {
            Some(peer::count_paths(0, |node| g.successors(node), |node| is_last(g, node)) as u64)
        })
}
