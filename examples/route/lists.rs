//! Files that list queries, or the nodes of a table.

use std::io::BufRead;

use bestfirst::spaces::dimacs;

use crate::columns::ends_named_by;
use crate::network::{Names, Network, Units};
use crate::records::{Row, Rows, Source};
use crate::support::input::{self, Fault};

/// A table of these has 100 million cells.
const MOST_TABLE_NODES: usize = 10_000;
const MOST_QUERIES: usize = 100_000_000;

/// A kind of list, with the words of its DIMACS form.
struct Kind {
    problem: &'static str,
    keyword: &'static str,
    row: &'static str,
    items: &'static str,
    most: usize,
}

const QUERIES: Kind =
    Kind { problem: "p2p", keyword: "q", row: "FROM TO", items: "queries", most: MOST_QUERIES };
const NODES: Kind =
    Kind { problem: "ss", keyword: "s", row: "NODE", items: "nodes", most: MOST_TABLE_NODES };

/// A `.p2p` file, or two ids a line.
pub fn queries<C: Units>(
    reader: impl BufRead,
    network: &Network<C>,
) -> Result<Vec<[u32; 2]>, Fault> {
    read(reader, &network.names, &QUERIES, |reader| {
        let queries = dimacs::read_queries(reader, &network.graph)?;
        Ok(queries.into_iter().map(<[u32; 2]>::from).collect())
    })
}

/// A `.ss` file, or one id a line.
pub fn nodes<C: Units>(reader: impl BufRead, network: &Network<C>) -> Result<Vec<u32>, Fault> {
    let rows = read(reader, &network.names, &NODES, |reader| {
        Ok(dimacs::read_sources(reader, &network.graph)?.into_iter().map(|node| [node]).collect())
    });
    Ok(rows?.into_flattened())
}

fn read<const N: usize>(
    reader: impl BufRead,
    names: &Names,
    kind: &Kind,
    read_dimacs: impl FnOnce(&mut dyn BufRead) -> Result<Vec<[u32; N]>, Fault>,
) -> Result<Vec<[u32; N]>, Fault> {
    let mut source = Source::new(reader);
    match source.first_dimacs_words()?.as_deref() {
        Some([p, aux, .., count]) if p == "p" && aux == "aux" => {
            if count.parse::<u128>().is_ok_and(|count| count > kind.most as u128) {
                return Err(kind.too_many().into());
            }
            if !matches!(names, Names::Numbers { first: 1, .. }) {
                return read_with_own_ids(source.into_reader(), names, kind);
            }
        }
        Some(_) => return read_plain(source, names, kind),
        None => {}
    }
    read_dimacs(&mut source.into_reader())
}

/// The DIMACS form, for a graph that does not number its nodes as DIMACS does.
fn read_with_own_ids<const N: usize>(
    reader: impl BufRead,
    names: &Names,
    kind: &Kind,
) -> Result<Vec<[u32; N]>, Fault> {
    let (mut rows, mut list) = (Rows::of_dimacs(reader), Vec::new());
    let header = rows.next()?.filter(|row| row.get(3).eq_ignore_ascii_case(kind.problem));
    let header = header.ok_or(format!("expected the header `p aux sp {} COUNT`", kind.problem))?;
    let count = input::number(header.get(4), "the count", 0..=kind.most as u64);
    let count = count.map_err(|cause| header.fault(cause))?;
    while let Some(row) = rows.next()? {
        if !row.is_keyword(kind.keyword) {
            return Err(row.fault(format!("expected `{} {}`", kind.keyword, kind.row)));
        }
        kind.add(&mut list, &row, kind.bare_columns(&row, 1)?, names)?;
    }
    if list.len() as u64 != count {
        return Err(format!(
            "the header counts {count} {}, but there are {}",
            kind.items,
            list.len()
        )
        .into());
    }
    Ok(list)
}

fn read_plain<const N: usize>(
    mut source: Source<impl BufRead>,
    names: &Names,
    kind: &Kind,
) -> Result<Vec<[u32; N]>, Fault> {
    let is_node = |row: &Row, column| names.node(row.get(column), "").is_ok();
    let delimiter =
        source.find_delimiter(|row| (0..row.len()).filter(|&at| is_node(row, at)).count() >= N)?;
    let (mut rows, mut list) = (Rows::new(source.into_reader(), delimiter), Vec::new());
    let mut header = None;
    while let Some(row) = rows.next()? {
        if list.is_empty() && header.is_none() && !is_node(&row, 0) {
            header = columns_named_by(&row);
            if header.is_some() {
                continue;
            }
        }
        let columns = header.map_or_else(|| kind.bare_columns(&row, 0), Ok)?;
        kind.add(&mut list, &row, columns, names)?;
    }
    if list.is_empty() { Err(format!("there are no {}", kind.items).into()) } else { Ok(list) }
}

/// The column of the ids, or those of from and to.
fn columns_named_by<const N: usize>(header: &Row) -> Option<[usize; N]> {
    let is_id = |&at: &usize| matches!(&header.get(at).to_lowercase()[..], "id" | "node");
    match N {
        1 => Some([(0..header.len()).find(is_id)?; N]),
        _ => ends_named_by(header)?[..].try_into().ok(),
    }
}

impl Kind {
    /// The columns from `first` on. With no header, a further one might hold a node that is missed.
    fn bare_columns<const N: usize>(&self, row: &Row, first: usize) -> Result<[usize; N], Fault> {
        if row.len() != first + N {
            let found = row.len() - first;
            return Err(row.fault(format!("expected `{}` alone, found {found} fields", self.row)));
        }
        Ok(std::array::from_fn(|at| first + at))
    }

    fn add<const N: usize>(
        &self,
        list: &mut Vec<[u32; N]>,
        row: &Row,
        columns: [usize; N],
        names: &Names,
    ) -> Result<(), Fault> {
        if list.len() == self.most {
            return Err(row.fault(self.too_many()));
        }
        let mut nodes = [0; N];
        for (column, node) in columns.into_iter().zip(&mut nodes) {
            let word = row.require(column, "a node")?;
            *node = names.node(word, "a node").map_err(|cause| row.fault(cause))?;
        }
        list.try_reserve(1).map_err(|_| row.fault("the file does not fit in memory"))?;
        list.push(nodes);
        Ok(())
    }

    fn too_many(&self) -> String {
        format!("there are more {} than the limit of {}", self.items, self.most)
    }
}
