//! The answers to one query, and their drawings.

use bestfirst::spaces::GraphSearch;
use bestfirst::{Budget, Error, Path, Search, all_shortest_paths, bellman_ford};

use crate::network::{Network, Units};
use crate::options::{Ask, Method, Options};
use crate::support::cli::{self, Fallible};
use crate::support::paint::{Ink, Palette};

type Route<C> = Path<u32, C, u32>;

/// Keeps `--k` to a few gigabytes.
const MOST_STEPS: usize = 100_000_000;

pub fn best_route<C: Units>(
    search: &mut GraphSearch<C>,
    network: &Network<C>,
    [from, to]: [u32; 2],
    method: Method,
) -> Fallible<Option<Route<C>>> {
    let graph = &network.graph;
    Ok(match method {
        Method::Bidirectional => search.shortest_path(graph, from, to)?,
        Method::Dijkstra => search.dijkstra(graph, from, to)?,
        Method::BellmanFord => match bellman_ford(from, graph.neighbors())? {
            Ok(reached) => reached.path_to(&to),
            Err(cycle) => return Err(negative_cycle(network, from, cycle.path()).into()),
        },
    })
}

/// The lines of the answer, each with a route to show; none if `to` is unreachable.
pub fn answer<C: Units>(
    network: &Network<C>,
    [from, to]: [u32; 2],
    options: &Options,
) -> Fallible<Vec<(String, Route<C>)>> {
    let graph = &network.graph;
    let priced = |route: Route<C>| (network.price(route.cost()), route);
    Ok(match options.ask {
        Ask::Distance => Vec::from_iter(
            best_route(&mut GraphSearch::new(), network, [from, to], options.method)?.map(priced),
        ),
        Ask::Best(k) => {
            let mut search = Search::new();
            search.set_budget(Budget::default().states(MOST_STEPS));
            let routes = search.k_shortest_paths(from, graph.neighbors(), |&node| node == to);
            let routes: Result<_, Error> = routes.take(k).map(|route| route.map(priced)).collect();
            match routes {
                Err(Error::BudgetExhausted) => {
                    return Err(format!(
                        "{k} paths need more than {MOST_STEPS} steps in memory; ask for fewer"
                    )
                    .into());
                }
                other => other?,
            }
        }
        Ask::Count => match all_shortest_paths(from, graph.neighbors(), |&node| node == to)? {
            Some(ties) => Vec::from_iter(Some(ties.count()?.to_string()).zip(ties.paths().next())),
            None => Vec::new(),
        },
    })
}

fn negative_cycle<C: Units>(network: &Network<C>, from: u32, cycle: &Route<C>) -> String {
    const SHOWN: usize = 20;
    let name = |&node: &u32| network.names.name(node);
    let nodes = cli::joined(cycle.states().iter().take(SHOWN).map(name), " -> ");
    let more = if cycle.states().len() > SHOWN { " -> …" } else { "" };
    let cost = network.price(cycle.cost());
    format!("node {} reaches a negative cycle of cost {cost}: {nodes}{more}", name(&from))
}

pub fn draw<C: Units>(network: &Network<C>, route: &Route<C>, palette: Palette) -> String {
    let node = |node: u32| palette.paint(&network.names.name(node), Ink::Route);
    let edges = route.labels().iter().filter_map(|&edge| network.graph.edge(edge));
    let legs = edges.map(|(_, to, cost)| format!(" -({})-> {}", network.price(cost), node(to)));
    format!("{}{}\n", node(*route.start()), String::from_iter(legs))
}
