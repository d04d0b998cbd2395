//! Graphs that have no DIMACS header: a row for each edge.

use std::collections::HashMap;
use std::io::BufRead;

use bestfirst::spaces::{GraphBuilder, NodeIds};

use crate::columns::Layout;
use crate::decimal::{self, Marks, is_numeric};
use crate::network::{MOST_EDGES, MOST_NODES, NEGATIVE_ADVICE, Names, Reading};
use crate::records::{Row, Rows, Source};
use crate::support::cli;
use crate::support::input::{self, Fault, quoted};

/// The edges of a file, with costs in units of the last decimal place that any of them has.
pub struct EdgeList {
    pub edges: Vec<(u32, u32, i128)>,
    pub places: u32,
    reading: Reading,
    marks: Marks,
}

/// Lines `a FROM TO COST`, whose nodes are the numbers from 0 to the highest.
pub fn read_arcs(reader: impl BufRead, reading: Reading) -> Result<(EdgeList, Names), Fault> {
    let (mut rows, mut list, mut count) = (Rows::of_dimacs(reader), EdgeList::new(reading, '.'), 0);
    while let Some(row) = rows.next()? {
        if !row.is_keyword("a") || row.len() != 4 {
            return Err(row.fault("expected `a FROM TO COST`, as on the lines before"));
        }
        let node = |column| {
            let numbers = 0..=u64::from(MOST_NODES) - 1;
            input::number(row.get(column), "a node", numbers).map_err(|cause| row.fault(cause))
        };
        let (from, to) = (node(1)? as u32, node(2)? as u32);
        count = count.max(from.max(to) + 1);
        list.add(&row, (from, to), row.get(3))?;
    }
    list.marks.check()?;
    Ok((list, Names::Numbers { first: 0, count }))
}

/// Rows of from, to and cost, with any ids.
pub fn read(
    mut source: Source<impl BufRead>,
    reading: Reading,
) -> Result<(EdgeList, Names), Fault> {
    let delimiter =
        source.find_delimiter(|row| (2..row.len()).any(|at| is_numeric(row.get(at))))?;
    let mut rows = Rows::new(source.into_reader(), delimiter);
    let mut list = EdgeList::new(reading, if delimiter == b';' { ',' } else { '.' });
    let (mut nodes, mut layout) = (GraphBuilder::<Box<str>, u8>::new(), Layout::new(delimiter));
    while let Some(row) = rows.next()? {
        let Some([from, to, cost]) = layout.columns_of(&row)? else { continue };
        let mut node =
            |column, name| Ok::<_, Fault>(nodes.add_node(row.require(column, name)?.into())?);
        let ends = (node(from, "the first node")?, node(to, "the second node")?);
        if nodes.node_count() > MOST_NODES {
            return Err(row.fault(format!("there are more nodes than the limit of {MOST_NODES}")));
        }
        list.add(&row, ends, row.require(cost, "the cost")?)?;
    }
    let ids = nodes.build()?.1;
    if let Some([one, other]) = look_alikes(&ids).map(|ids| ids.map(quoted)) {
        cli::note(&format!(
            "warning: {one} and {other} are two nodes, as ids must match exactly\n"
        ));
    }
    let names = Names::Ids(ids);
    layout.check(&names)?;
    list.marks.check()?;
    Ok((list, names))
}

/// Two ids that differ only in case or width, in a last full stop, or in the zeros of a number.
fn look_alikes(ids: &NodeIds<Box<str>>) -> Option<[&str; 2]> {
    let narrow =
        |c| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
    let mut seen = HashMap::new();
    ids.as_slice().iter().find_map(|id| {
        let lower = id.trim_end_matches('.').chars().map(narrow).flat_map(char::to_lowercase);
        let lower = String::from_iter(lower);
        let number = lower.strip_suffix(".0").unwrap_or(&lower).parse::<u64>();
        let plain = number.map_or(lower, |number| number.to_string());
        if plain == **id || seen.try_reserve(1).is_err() {
            return None;
        }
        let other = ids.node(&plain[..]).and_then(|node| ids.id(node));
        Some([&**other.or_else(|| seen.insert(plain, id))?, &**id])
    })
}

impl EdgeList {
    fn new(reading: Reading, usual_mark: char) -> Self {
        Self { edges: Vec::new(), places: 0, reading, marks: Marks::new(usual_mark) }
    }

    fn add(&mut self, row: &Row, (from, to): (u32, u32), word: &str) -> Result<(), Fault> {
        let cost = decimal::parse(word).map_err(|cause| row.fault(cause))?;
        self.marks.note(row, word, cost.mark)?;
        if cost.digits < 0 && !self.reading.negative_costs {
            return Err(row.fault(format!("the edge costs {word}; {NEGATIVE_ADVICE}")));
        }
        if cost.digits.unsigned_abs() / 10_u128.pow(cost.places) > i64::MAX as u128 {
            return Err(
                row.fault(format!("the cost {} is past the limit of 64 bits", quoted(word)))
            );
        }
        let too_long = || row.fault("the costs so far need more than the limit of 38 digits");
        if cost.places > self.places {
            for (.., digits) in &mut self.edges {
                *digits =
                    decimal::shifted(*digits, cost.places - self.places).ok_or_else(too_long)?;
            }
            self.places = cost.places;
        }
        let digits =
            decimal::shifted(cost.digits, self.places - cost.places).ok_or_else(too_long)?;
        if self.edges.len() >= MOST_EDGES as usize >> u8::from(self.reading.two_way) {
            return Err(row.fault(format!("there are more arcs than the limit of {MOST_EDGES}")));
        }
        self.edges.try_reserve(1).map_err(|_| row.fault("the file does not fit in memory"))?;
        self.edges.push((from, to, digits));
        Ok(())
    }
}
