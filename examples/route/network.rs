//! A graph from a file of any kind, with the file's own names for its nodes.

use std::io::{BufRead, Read};

use bestfirst::Cost;
use bestfirst::spaces::{Edge, Graph, Limits, NodeIds, ReadErrorKind, dimacs};

use crate::decimal::{self, is_numeric};
use crate::edges::{self, Edges};
use crate::support::input::{self, Fault, quoted};
use crate::{edge_list, records};

pub const MOST_NODES: u32 = 30_000_000;
pub const MOST_EDGES: u32 = 80_000_000;
pub const NEGATIVE_ADVICE: &str = "use --algo bellman-ford for negative costs";

#[derive(Clone, Default)]
pub struct Reading {
    /// The two or three words of `--columns`, in lower case, or none.
    pub columns: Vec<String>,
    pub negative_costs: bool,
    pub two_way: bool,
}

pub enum Names {
    Numbers { first: u32, count: u32 },
    Ids(NodeIds<Box<str>>),
}

impl Names {
    /// The node that `word` names. `role` says what it is, for the error.
    pub fn node(&self, word: &str, role: &str) -> Result<u32, String> {
        match *self {
            Self::Numbers { count: 0, .. } => Err("the graph has no nodes".to_owned()),
            Self::Numbers { first, count } => {
                let numbers = first.into()..=(first + count - 1).into();
                Ok(input::number(word.trim(), role, numbers)? as u32 - first)
            }
            Self::Ids(ref ids) => (ids.node(word).or_else(|| ids.node(word.trim())))
                .ok_or_else(|| format!("{role} is {}, but no edge has that id", quoted(word))),
        }
    }

    pub fn name(&self, node: u32) -> String {
        match self {
            Self::Numbers { first, .. } => (first + node).to_string(),
            Self::Ids(ids) => ids.as_slice()[node as usize].to_string(),
        }
    }
}

/// A cost, in units of the file's last decimal place.
pub trait Units: Cost + Copy + Into<i128> + Send + Sync {}

impl Units for i64 {}
impl Units for i128 {}

pub struct Network<C> {
    pub graph: Graph<C>,
    pub names: Names,
    places: u32,
}

impl<C: Units> Network<C> {
    pub fn price(&self, cost: C) -> String {
        decimal::format(cost.into(), self.places)
    }

    pub fn answer(&self, cost: Option<C>) -> String {
        cost.map_or("unreachable".to_owned(), |cost| self.price(cost))
    }
}

pub enum AnyNetwork {
    Narrow(Network<i64>),
    /// For costs with so many decimals that a sum might not fit 64 bits.
    Wide(Network<i128>),
}

pub fn read(mut reader: impl BufRead, reading: &Reading) -> Result<AnyNetwork, Fault> {
    let (head, first_line) = records::read_head(&mut reader)?;
    let read = match Vec::from_iter(first_line.split_whitespace())[..] {
        _ if !reading.columns.is_empty() && !first_line.starts_with("p sp ") => edge_list::read,
        ["p", "sp" | "aux", ..] | ["p", "max" | "min" | "edge" | "tw", _, _] => {
            return read_dimacs(head.chain(reader), reading);
        }
        ["a", from, to, cost] if [from, to, cost].into_iter().all(is_numeric) => edges::read_arcs,
        _ => edge_list::read,
    };
    let (mut edges, names) = read(&records::read_rest(head, reader, 4096)?, reading)?;
    edges.marks.doubt.take().map_or(Ok(()), Err)?;
    let total = edges.arcs.iter().fold(0_u128, |sum, arc| sum.saturating_add(arc.2.unsigned_abs()));
    Ok(if edges.places == 0 || total <= i64::MAX as u128 {
        AnyNetwork::Narrow(build(edges, names, |digits| digits as i64)?)
    } else {
        AnyNetwork::Wide(build(edges, names, |digits| digits)?)
    })
}

fn read_dimacs(reader: impl BufRead, reading: &Reading) -> Result<AnyNetwork, Fault> {
    if !reading.columns.is_empty() {
        Err("--columns is for an edge list, but this is DIMACS")?;
    }
    let limits = Limits::new().nodes(MOST_NODES).edges(MOST_EDGES >> u8::from(reading.two_way));
    let read = dimacs::read_graph(reader, limits.negative_costs(reading.negative_costs));
    let mut graph = read.map_err(|error| match error.kind() {
        ReadErrorKind::NegativeCost => {
            Fault::on_line(error.line(), format!("{}; {NEGATIVE_ADVICE}", error.message()))
        }
        _ => error.into(),
    })?;
    if reading.two_way {
        let both = |it: Edge<i64>| [(it.from, it.to, it.cost), (it.to, it.from, it.cost)];
        graph = Graph::from_edges(graph.node_count(), graph.edges().flat_map(both))?;
    }
    let names = Names::Numbers { first: 1, count: graph.node_count() };
    Ok(AnyNetwork::Narrow(Network { graph, names, places: 0 }))
}

fn build<C: Units>(edges: Edges, names: Names, cost: fn(i128) -> C) -> Result<Network<C>, Fault> {
    let count = match &names {
        Names::Numbers { count, .. } => *count,
        Names::Ids(ids) => ids.as_slice().len() as u32,
    };
    let arcs = edges.arcs.into_iter().map(|(from, to, digits)| (from, to, cost(digits)));
    Ok(Network { graph: Graph::from_edges(count, arcs)?, names, places: edges.places })
}
