//! Shortest paths in a road network from a DIMACS file.

mod options;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use bestfirst::spaces::{Graph, GraphSearch, Limits, ReadErrorKind, dimacs};
use bestfirst::{Budget, Error, Path, Search, all_shortest_paths, bellman_ford};
use options::{Ask, Method, Options, Task};
use support::cli::{self, Fallible};
use support::input::{self, Fault};
use support::paint::{Ink, Palette};

type Route = Path<u32, i64, u32>;

/// Keeps `--k` to a few gigabytes.
const MOST_STEPS: usize = 100_000_000;

const SAMPLE: &str = "p sp 5 7\na 1 2 4\na 1 3 2\na 3 2 1\na 2 4 5\na 3 4 8\na 4 5 3\na 2 5 10\n";

fn best_route(
    search: &mut GraphSearch<i64>,
    graph: &Graph<i64>,
    (from, to): (u32, u32),
    method: Method,
) -> Fallible<Option<Route>> {
    Ok(match method {
        Method::Bidirectional => search.shortest_path(graph, from, to)?,
        Method::Dijkstra => search.dijkstra(graph, from, to)?,
        Method::BellmanFord => match bellman_ford(from, graph.neighbors())? {
            Ok(reached) => reached.path_to(&to),
            Err(cycle) => return Err(negative_cycle(from, cycle.path()).into()),
        },
    })
}

/// The lines of the answer, each with a route to show; none if `to` is unreachable.
fn answer(
    graph: &Graph<i64>,
    (from, to): (u32, u32),
    options: &Options,
) -> Fallible<Vec<(String, Route)>> {
    let priced = |route: Route| (route.cost().to_string(), route);
    Ok(match options.ask {
        Ask::Distance => Vec::from_iter(
            best_route(&mut GraphSearch::new(), graph, (from, to), options.method)?.map(priced),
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

fn negative_cycle(from: u32, cycle: &Route) -> String {
    const SHOWN: usize = 20;
    let nodes = cli::joined(cycle.states().iter().take(SHOWN).map(|node| node + 1), " -> ");
    let more = if cycle.states().len() > SHOWN { " -> …" } else { "" };
    format!("node {} reaches a negative cycle of cost {}: {nodes}{more}", from + 1, cycle.cost())
}

fn draw(graph: &Graph<i64>, route: &Route, palette: Palette) -> String {
    let node = |node: u32| palette.paint(&(node + 1).to_string(), Ink::Route);
    let edges = route.labels().iter().filter_map(|&edge| graph.edge(edge));
    let legs: String = edges.map(|(_, to, cost)| format!(" -({cost})-> {}", node(to))).collect();
    format!("{}{legs}\n", node(*route.start()))
}

fn run() -> Fallible<ExitCode> {
    let Some(options) = Options::from_command_line()? else {
        return cli::print(options::HELP);
    };
    let limits = Limits::default().negative_costs(options.method == Method::BellmanFord);
    let Some((path, task)) = &options.input else {
        let graph = dimacs::read_graph(SAMPLE.as_bytes(), limits)?;
        let palette = Palette::for_stream(&std::io::stdout());
        let (lines, routes): (Vec<String>, Vec<Route>) =
            answer(&graph, (0, 4), &options)?.into_iter().unzip();
        let routes: String = routes.iter().map(|route| draw(&graph, route, palette)).collect();
        let explanation = "From node 1 to node 5 of this graph, with the cost of each arc:";
        return cli::print(&format!("{SAMPLE}\n{explanation}\n{routes}{}\n", lines.join("\n")));
    };
    let graph: Graph<i64> = input::read_with(path, |reader| {
        dimacs::read_graph(reader, limits).map_err(|error| match error.kind() {
            ReadErrorKind::NegativeCost => {
                let advice = "use --algo bellman-ford for negative costs";
                Fault::on_line(error.line(), format!("{}; {advice}", error.message()))
            }
            _ => error.into(),
        })
    })?;

    match task {
        Task::Batch(path) => {
            let queries = input::read_with(path, |reader| dimacs::read_queries(reader, &graph))?;
            let lines = support::batch::answer_all(&queries, options.threads, |search, &query| {
                let route = best_route(search, &graph, query, options.method)?;
                Ok(route.map_or("unreachable\n".to_owned(), |route| format!("{}\n", route.cost())))
            })?;
            cli::print(&lines.concat())
        }
        Task::Single { from, to } => {
            let node =
                |word: &str, name: &str| input::number(word, name, 1..=graph.node_count().into());
            let query = (node(from, "FROM")? as u32 - 1, node(to, "TO")? as u32 - 1);
            let lines = answer(&graph, query, &options)?;
            if lines.is_empty() {
                return cli::print_unreachable();
            }
            for (_, route) in lines.iter().filter(|_| options.show) {
                cli::note(&draw(&graph, route, Palette::for_stream(&std::io::stderr())));
            }
            cli::print(&(cli::joined(lines.iter().map(|(line, _)| line), "\n") + "\n"))
        }
    }
}

fn main() -> ExitCode {
    cli::main(run)
}
