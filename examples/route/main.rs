//! Trips and tables of costs in a road network, from a DIMACS file or any list of edges.

mod columns;
mod decimal;
mod edge_list;
mod lists;
mod network;
mod options;
mod records;
#[path = "../support/mod.rs"]
mod support;
mod trip;

use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Instant;

use bestfirst::Error;
use bestfirst::spaces::{GraphSearch, Preparation};
use indicatif::ProgressBar;
use network::{AnyNetwork, Network, Reading, Units};
use options::{Ask, Method, Options, Task};
use support::cli::{self, Fallible};
use support::paint::Palette;
use support::{batch, input};

const SAMPLE: &str = "p sp 5 7\na 1 2 4\na 1 3 2\na 3 2 1\na 2 4 5\na 3 4 8\na 4 5 3\na 2 5 10\n";

/// Prepares the graph, if that was asked for.
fn prepare<C: Units>(network: &mut Network<C>, options: &Options) -> Fallible<()> {
    if !options.prepare {
        return Ok(());
    }
    if options.method != Method::Bidirectional || options.ask != Ask::Distance {
        cli::note("not prepared, as --algo, --k and --count search without a hierarchy\n");
        return Ok(());
    }
    // It draws only on a terminal.
    let (bar, start) = (ProgressBar::new(100), Instant::now());
    let preparation = Preparation::new().progress(|done| {
        bar.set_position((100.0 * done) as u64);
        ControlFlow::Continue(())
    });
    let outcome = batch::pool(options.threads)?.install(|| network.graph.prepare_with(preparation));
    bar.finish_and_clear();
    if let Err(Error::TooMuchWork { limit }) = outcome {
        let cause = "the graph has no small cuts, so preparing it needs more than the limit";
        return Err(format!("{cause} of {limit} steps; leave out --prepare").into());
    }
    outcome?;
    cli::note(&format!("prepared in {:.2?}\n", start.elapsed()));
    Ok(())
}

fn print_trip<C: Units>(
    network: &Network<C>,
    ends: [u32; 2],
    options: &Options,
) -> Fallible<ExitCode> {
    let lines = trip::answer(network, ends, options)?;
    if lines.is_empty() {
        return cli::print_unreachable();
    }
    for (_, route) in lines.iter().filter(|_| options.show) {
        cli::note(&trip::draw(network, route, Palette::for_stream(&std::io::stderr())));
    }
    cli::print(&(cli::joined(lines.iter().map(|(line, _)| line), "\n") + "\n"))
}

fn print_batch<C: Units>(
    network: &Network<C>,
    queries: &[[u32; 2]],
    options: &Options,
) -> Fallible<ExitCode> {
    let costs =
        batch::answer_all(queries, options.threads, |search: &mut GraphSearch<C>, &[from, to]| {
            Ok(match options.method {
                Method::Bidirectional => search.cost(&network.graph, from, to)?,
                method => {
                    trip::best_route(search, network, [from, to], method)?.map(|it| it.cost())
                }
            })
        })?;
    for costs in costs.chunks(10_000) {
        cli::print(&String::from_iter(costs.iter().map(|&cost| network.answer(cost) + "\n")))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_table<C: Units>(
    network: &Network<C>,
    nodes: &[u32],
    threads: usize,
) -> Fallible<ExitCode> {
    // Bands of rows move the progress bar. With a hierarchy, each band climbs from every target again.
    let bands = Vec::from_iter(nodes.chunks(if network.graph.is_prepared() { 500 } else { 2 }));
    let tables = batch::answer_all(&bands, threads, |search: &mut GraphSearch<C>, sources| {
        Ok(search.cost_table(&network.graph, sources, nodes)?)
    })?;
    for table in tables {
        for row in (0..table.row_count()).filter_map(|row| table.row(row)) {
            cli::print(&(cli::joined(row.iter().map(|&cost| network.answer(cost)), "\t") + "\n"))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn print_sample<C: Units>(network: &Network<C>, options: &Options) -> Fallible<ExitCode> {
    let palette = Palette::for_stream(&std::io::stdout());
    let (lines, routes): (Vec<_>, Vec<_>) =
        trip::answer(network, [0, 4], options)?.into_iter().unzip();
    let routes: String = routes.iter().map(|route| trip::draw(network, route, palette)).collect();
    let explanation = "From node 1 to node 5 of this graph, with the cost of each arc:";
    cli::print(&format!("{SAMPLE}\n{explanation}\n{routes}{}\n", lines.join("\n")))
}

/// Reads all input before it prepares, so that a fault in it shows at once.
fn solve<C: Units>(mut network: Network<C>, options: &Options) -> Fallible<ExitCode> {
    match options.input.as_ref().map(|(_, task)| task) {
        None => {
            prepare(&mut network, options)?;
            print_sample(&network, options)
        }
        Some(Task::Single { from, to }) => {
            let ends = [network.names.node(from, "FROM")?, network.names.node(to, "TO")?];
            prepare(&mut network, options)?;
            print_trip(&network, ends, options)
        }
        Some(Task::Batch(path)) => {
            let queries = input::read_with(path, |reader| lists::queries(reader, &network))?;
            prepare(&mut network, options)?;
            print_batch(&network, &queries, options)
        }
        Some(Task::Table(path)) => {
            let nodes = input::read_with(path, |reader| lists::nodes(reader, &network))?;
            prepare(&mut network, options)?;
            print_table(&network, &nodes, options.threads)
        }
    }
}

fn run() -> Fallible<ExitCode> {
    let Some(options) = Options::from_command_line()? else {
        return cli::print(options::HELP);
    };
    let reading =
        Reading { negative_costs: options.method == Method::BellmanFord, two_way: options.two_way };
    let network = match &options.input {
        Some((path, _)) => input::read_with(path, |reader| network::read(reader, reading))?,
        None => network::read(SAMPLE.as_bytes(), reading).map_err(|fault| fault.message)?,
    };
    match network {
        AnyNetwork::Narrow(network) => solve(network, &options),
        AnyNetwork::Wide(network) => solve(network, &options),
    }
}

fn main() -> ExitCode {
    cli::main(run)
}
