//! The graphs that hurt queues and tables.

use bestfirst::Search;
use fastrand::Rng;

use crate::contest::forests;
use bestfirst_benches::problems::maps::{Tiles, Trip};
use bestfirst_benches::problems::roads::{Drive, Network, road_like};
use bestfirst_benches::race::{Judge, PATHFINDING, REUSED, Race, Table, hold};
use bestfirst_benches::sides::ways::{self, astar, dijkstra};
use bestfirst_benches::sides::{Guided, Problem, Weighted, our_answer, rivals};

const HOSTILE: Table = ways::table("hostile", "Graphs that hurt queues and tables");
const REUSE: Table = Table::new("reuse", "A `Search` that has grown", &[(REUSED, PATHFINDING)]);

pub fn run(judge: &mut dyn Judge) {
    let graphs: [(&str, fn(&mut Rng) -> Network<u64>); 5] = [
        ("a line of a million states", line),
        ("a star of 300,000 states", star),
        ("a clique of zero-cost edges", |_| clique(|_, _| 0)),
        // Each state that is settled is a better parent for all later ones.
        ("most edges improve a known state", |_| {
            clique(|from, to| u64::from(from.abs_diff(to)).pow(2))
        }),
        ("costs over all 64 bits", spread_costs),
    ];
    for (name, graph) in graphs {
        hold(
            judge,
            (HOSTILE, name),
            || end_to_end(graph(&mut Rng::with_seed(7))),
            |all| dijkstra(all),
        );
    }
    let shifted = || Vec::from_iter(road_like(400).random_drives(4).into_iter().map(HighBits));
    hold(judge, (HOSTILE, "states that differ in their high bits"), shifted, |all| dijkstra(all));
    let patchy = || Vec::from_iter(Tiles::scattered(128, 0).trips(20).into_iter().map(Patchy));
    hold(judge, (HOSTILE, "an inconsistent heuristic"), patchy, |all| astar(all));
    let name = "tiny queries after one of 4 million states";
    hold(
        judge,
        (REUSE, name),
        || (forests(2_000, 1), forests(8, 2_000)),
        |(huge, tiny)| after(&huge[0], tiny),
    );
}

fn end_to_end(network: Network<u64>) -> Vec<Drive<u64>> {
    let last = network.nodes() - 1;
    network.drives([(0, last)])
}

fn line(rng: &mut Rng) -> Network<u64> {
    Network::new(
        1_000_001,
        (0..1_000_000).map(|from| (from, from + 1, rng.u64(1..1_000))).collect(),
    )
}

/// The last state is out of reach.
fn star(rng: &mut Rng) -> Network<u64> {
    Network::new(300_001, (1..300_000).map(|to| (0, to, rng.u64(1..1 << 30))).collect())
}

/// The last state is out of reach.
fn clique(cost: fn(u32, u32) -> u64) -> Network<u64> {
    let arcs = (0..1_000).flat_map(|from| (0..1_000).map(move |to| (from, to, cost(from, to))));
    Network::new(1_001, arcs.collect())
}

/// The last state is out of reach. No sum overflows, which the peer would not notice.
fn spread_costs(rng: &mut Rng) -> Network<u64> {
    let arcs = (0..800_000).map(|at| (at / 4, rng.u32(..200_000), rng.u64(..) >> rng.u8(2..64)));
    Network::new(200_001, arcs.collect())
}

fn after<'a, P: Weighted>(huge: &P, tiny: &'a [P]) -> Race<'a> {
    let mut search = Search::new();
    let mut answer = move |p: &P| {
        let start = [(p.start(), bestfirst::Cost::identity())];
        our_answer(search.dijkstra(start, |&s, out| out.extend(p.edges(s)), |s| p.is_goal(s)))
    };
    answer(huge);
    rivals::dijkstra(tiny).enter(REUSED, tiny, answer)
}

struct HighBits(Drive<u32>);

impl HighBits {
    const SHIFT: u32 = 46;
}

impl Problem for HighBits {
    type State = u64;

    fn start(&self) -> u64 {
        u64::from(self.0.from) << Self::SHIFT
    }

    #[inline]
    fn is_goal(&self, state: &u64) -> bool {
        self.0.is_goal(&((state >> Self::SHIFT) as u32))
    }
}

impl Weighted for HighBits {
    type Cost = u32;

    #[inline]
    fn edges(&self, from: u64) -> impl Iterator<Item = (u64, u32)> {
        let edges = self.0.edges((from >> Self::SHIFT) as u32);
        edges.map(|(next, cost)| (u64::from(next) << Self::SHIFT, cost))
    }
}

/// A trip whose estimate is, from cell to cell, between none and all of the usual one.
struct Patchy(Trip);

impl Problem for Patchy {
    type State = (u32, u32);

    fn start(&self) -> Self::State {
        self.0.start()
    }

    #[inline]
    fn is_goal(&self, cell: &Self::State) -> bool {
        self.0.is_goal(cell)
    }
}

impl Weighted for Patchy {
    type Cost = u32;

    #[inline]
    fn edges(&self, from: Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        self.0.edges(from)
    }
}

impl Guided for Patchy {
    #[inline]
    fn estimate(&self, &(x, y): &Self::State) -> u32 {
        let sevenths = (x * 1_009 + y).wrapping_mul(0x9e37_79b9) >> 29;
        self.0.estimate(&(x, y)) / 7 * sevenths
    }
}
