use std::ffi::OsString;

use lexopt::{Arg, Parser};

use crate::support::batch::MOST_THREADS;
use crate::support::cli::{self, Fallible};

pub const HELP: &str = "\
Usage: route GRAPH.gr FROM TO [--algo METHOD] [--k N | --count] [--show]
       route GRAPH.gr QUERIES.p2p [--algo METHOD] [--threads N]

Prints the distance from FROM to TO, or a distance or `unreachable` for each query. With no file it
solves a built-in sample; - is standard input.

GRAPH.gr     `p sp NODES ARCS`, then a line `a FROM TO COST` for each arc; nodes count from 1
QUERIES.p2p  `p aux sp p2p QUERIES`, then a line `q FROM TO` for each query
--algo       bidirectional (the default), dijkstra, or bellman-ford, which allows negative costs
--k N        the costs of the N best loopless paths, one a line
--count      the number of shortest paths
--show       also draw the route, on standard error
--threads N  threads for a batch; all cores by default

Limits: 30 million nodes, 80 million arcs, costs and distances in 64 bits with a sign, --k 100,000.
--k also stops with exit 2 once its paths and candidates hold 100 million steps.

Exit 0 with an answer, and for a batch; 1 and `unreachable` if there is no route; 2 for bad input or
a failed search, such as a negative cycle.
";

const MOST_PATHS: u64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Bidirectional,
    Dijkstra,
    BellmanFord,
}

const METHODS: [(&str, Method); 3] = [
    ("bidirectional", Method::Bidirectional),
    ("dijkstra", Method::Dijkstra),
    ("bellman-ford", Method::BellmanFord),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ask {
    Distance,
    Best(usize),
    Count,
}

pub enum Task {
    Single { from: String, to: String },
    Batch(OsString),
}

pub struct Options {
    /// The graph's file, and what to do with it; `None` for the sample.
    pub input: Option<(OsString, Task)>,
    pub method: Method,
    pub ask: Ask,
    pub show: bool,
    pub threads: usize,
}

impl Options {
    /// `None` for `--help`.
    pub fn from_command_line() -> Fallible<Option<Self>> {
        let (mut method, mut k, mut count) = (Method::Bidirectional, None, false);
        let (mut show, mut threads) = (false, 0);
        let mut words: Vec<OsString> = Vec::new();
        let mut parser = Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Short('h') | Arg::Long("help") => return Ok(None),
                Arg::Long("algo") => method = cli::choice_option(&mut parser, "--algo", &METHODS)?,
                Arg::Long("k") => k = Some(cli::number_option(&mut parser, "--k", 1..=MOST_PATHS)?),
                Arg::Long("count") => count = true,
                Arg::Long("show") => show = true,
                Arg::Long("threads") => {
                    threads = cli::number_option(&mut parser, "--threads", 1..=MOST_THREADS)?
                }
                Arg::Value(word) if words.len() < 3 => words.push(word),
                other => return cli::unexpected(other),
            }
        }
        let ask = match (k, count) {
            (None, false) => Ask::Distance,
            _ if method == Method::BellmanFord => {
                return Err(
                    "--k and --count allow no negative costs, so they do not go with bellman-ford"
                        .into(),
                );
            }
            (Some(k), false) => Ask::Best(k as usize),
            (None, true) => Ask::Count,
            (Some(_), true) => return Err("give --k or --count, not both".into()),
        };
        let text = |word: &OsString| word.to_string_lossy().into_owned();
        let input = match &words[..] {
            [] => None,
            [graph, from, to] => {
                Some((graph.clone(), Task::Single { from: text(from), to: text(to) }))
            }
            [graph, queries] if ask == Ask::Distance && !show => {
                Some((graph.clone(), Task::Batch(queries.clone())))
            }
            [_, _] => {
                return Err(
                    "--k, --count and --show need FROM and TO, not a file of queries".into()
                );
            }
            _ => return Err("the graph needs FROM and TO, or a file of queries; see --help".into()),
        };
        Ok(Some(Self { input, method, ask, show, threads: threads as usize }))
    }
}
