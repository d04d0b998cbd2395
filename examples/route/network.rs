//! A graph from a file of any kind, with the file's own names for its nodes.

use std::io::BufRead;

use bestfirst::Cost;
use bestfirst::spaces::{Graph, Limits, NodeIds, ReadErrorKind, dimacs};

use crate::decimal::{self, is_numeric};
use crate::edge_list::{self, EdgeList};
use crate::records::Source;
use crate::support::input::{self, Fault, quoted};

pub const MOST_NODES: u32 = 30_000_000;
pub const MOST_EDGES: u32 = 80_000_000;
pub const NEGATIVE_ADVICE: &str = "use --algo bellman-ford for negative costs";

#[derive(Clone, Copy)]
pub struct Reading {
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
                Ok(input::number(word, role, numbers)? as u32 - first)
            }
            Self::Ids(ref ids) => ids
                .node(word)
                .ok_or_else(|| format!("{role} is {}, but no edge has that id", quoted(word))),
        }
    }

    pub fn name(&self, node: u32) -> String {
        match self {
            Self::Numbers { first, .. } => (first + node).to_string(),
            Self::Ids(ids) => ids.as_slice()[node as usize].to_string(),
        }
    }

    fn count(&self) -> u32 {
        match self {
            Self::Numbers { count, .. } => *count,
            Self::Ids(ids) => ids.as_slice().len() as u32,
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

pub fn read(reader: impl BufRead, reading: Reading) -> Result<AnyNetwork, Fault> {
    let mut source = Source::new(reader);
    // The library's reader says what to do with a file that is not text.
    let Some(words) = source.first_dimacs_words()? else {
        return read_dimacs(source.into_reader(), reading);
    };
    let (list, names) = match &Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["p", "sp" | "aux", ..] => return read_dimacs(source.into_reader(), reading),
        ["p", kind, _, _] if matches!(*kind, "max" | "min" | "edge" | "tw") => {
            return read_dimacs(source.into_reader(), reading);
        }
        ["a", values @ ..] if values.len() == 3 && values.iter().all(|word| is_numeric(word)) => {
            edge_list::read_arcs(source.into_reader(), reading)?
        }
        _ => edge_list::read(source, reading)?,
    };
    let total =
        list.edges.iter().fold(0_u128, |sum, edge| sum.saturating_add(edge.2.unsigned_abs()));
    Ok(if list.places == 0 || total <= i64::MAX as u128 {
        AnyNetwork::Narrow(build(list, names, reading, |digits| digits as i64)?)
    } else {
        AnyNetwork::Wide(build(list, names, reading, |digits| digits)?)
    })
}

fn read_dimacs(reader: impl BufRead, reading: Reading) -> Result<AnyNetwork, Fault> {
    let limits = Limits::new().nodes(MOST_NODES).edges(MOST_EDGES >> u8::from(reading.two_way));
    let read = dimacs::read_graph(reader, limits.negative_costs(reading.negative_costs));
    let mut graph = read.map_err(|error| match error.kind() {
        ReadErrorKind::NegativeCost => {
            Fault::on_line(error.line(), format!("{}; {NEGATIVE_ADVICE}", error.message()))
        }
        _ => error.into(),
    })?;
    if reading.two_way {
        let edges = graph.edges().map(|edge| (edge.from, edge.to, edge.cost));
        graph = graph_of(graph.node_count(), edges, reading)?;
    }
    let names = Names::Numbers { first: 1, count: graph.node_count() };
    Ok(AnyNetwork::Narrow(Network { graph, names, places: 0 }))
}

fn build<C: Units>(
    list: EdgeList,
    names: Names,
    reading: Reading,
    cost: fn(i128) -> C,
) -> Result<Network<C>, Fault> {
    let edges = list.edges.into_iter().map(|(from, to, digits)| (from, to, cost(digits)));
    Ok(Network { graph: graph_of(names.count(), edges, reading)?, names, places: list.places })
}

fn graph_of<C: Units>(
    nodes: u32,
    edges: impl Iterator<Item = (u32, u32, C)>,
    reading: Reading,
) -> Result<Graph<C>, Fault> {
    let ways = if reading.two_way { 2 } else { 1 };
    let each_way = |(from, to, cost)| [(from, to, cost), (to, from, cost)].into_iter().take(ways);
    Ok(Graph::from_edges(nodes, edges.flat_map(each_way))?)
}
