//! Graphs with a row for each edge, and any ids.

use std::collections::HashMap;

use bestfirst::spaces::{GraphBuilder, NodeIds};

use crate::columns::{ADVICE, Columns};
use crate::decimal::is_numeric;
use crate::edges::Edges;
use crate::network::{MOST_NODES, Names, Reading};
use crate::records::{self, Row, SPACES};
use crate::support::cli;
use crate::support::input::{self, Fault, quoted};
use crate::ways::Ways;

pub fn read(file: &[u8], reading: &Reading) -> Result<(Edges, Names), Fault> {
    let banner = String::from_utf8_lossy(&file[..file.len().min(200)]).to_lowercase();
    let banner = banner.trim_start_matches('\u{feff}').trim().lines().next().unwrap_or_default();
    let is_matrix = banner.starts_with('%') && banner.contains("%matrixmarket");
    // Matrix Market and KONECT mix tabs with spaces.
    let is_spaced = is_matrix || banner.starts_with("% sym ") || banner.starts_with("% asym ");
    let delimiter = if is_spaced { SPACES } else { records::find_delimiter(file, has_a_cost) };
    let mut rows = records::rows(file, delimiter, false);
    let mut sample: Vec<Row> = rows.by_ref().take(10_000).collect::<Result<_, _>>()?;
    let (mut nodes, mut count, mut entries) = (GraphBuilder::<Box<str>, u8>::new(), 0, None);
    if is_matrix {
        if ["array", "complex", "skew", "hermitian"].iter().any(|word| banner.contains(word)) {
            Err("a matrix must be `coordinate`, not `complex`, and `general` or `symmetric`")?;
        }
        let size = sample.iter().position(|row| !row.is_comment).ok_or("the matrix has no size")?;
        let size = sample.remove(size);
        for node in 1..=input::number(size.get(0), "the matrix's height", 0..=MOST_NODES.into())? {
            nodes.add_node(node.to_string().into())?;
        }
        entries = Some(input::number(size.get(2), "the number of entries", 0..=u64::MAX)?);
    }
    let mut columns = Columns::find(&sample, &reading.columns)?;
    columns.cost.take_if(|_| is_matrix && banner.contains("pattern"));
    let is_symmetric = is_matrix && banner.contains("symmetric")
        || ["% sym ", "# undirected graph:"].iter().any(|start| banner.starts_with(start));
    let ways = Ways::new(&columns, is_symmetric);
    let (mut edges, mut skipped) = (Edges::new(reading), Vec::new());
    for row in sample.into_iter().map(Ok).chain(rows) {
        let row = row?;
        if row.is_comment || row.line < columns.first_line {
            skipped.extend((skipped.len() < 1000 && columns.may_be_edge(&row)).then_some(row));
            continue;
        }
        columns.check_width(&row)?;
        let mut node = |end: usize, name| {
            let id = row.require(columns.ends[end], name).map_err(|cause| row.fault(cause))?;
            Ok::<_, Fault>(nodes.add_node(id.into())?)
        };
        let ends = [node(0, "the first node")?, node(1, "the second node")?];
        if nodes.node_count() > MOST_NODES {
            return Err(row.fault(format!("there are more nodes than the limit of {MOST_NODES}")));
        }
        let advice = if count == 0 { &format!("; {ADVICE}") } else { "" };
        ways.add(&row, ends, &mut edges).map_err(|cause| row.fault(cause + advice))?;
        count += 1;
    }
    if let Some(entries) = entries.filter(|&entries| entries != count) {
        Err(format!("the matrix should have {entries} entries, but it has {count}"))?;
    }
    let ids = nodes.build()?.1;
    check_skipped(&skipped, columns.ends, &ids)?;
    columns.report();
    if let Some([a, b]) = look_alikes(&ids).map(|ids| ids.map(quoted)) {
        cli::note(&format!("warning: {a} and {b} are two nodes, as ids must match exactly\n"));
    }
    Ok((edges, Names::Ids(ids)))
}

fn has_a_cost(row: &Row) -> bool {
    // `Gate 1,Gate 2` is two ids, and not three fields between spaces.
    let joined = row.fields.iter().take(3).filter(|it| it.contains(',') && !is_numeric(it));
    (row.delimiter != SPACES || joined.count() != 1) && row.fields.iter().skip(2).any(is_numeric)
}

/// Refuses a title or a comment that is surely an edge, and warns of a comment that may be one.
fn check_skipped(rows: &[Row], ends: [usize; 2], ids: &NodeIds<Box<str>>) -> Result<(), Fault> {
    let doubt = |row: &Row| format!("a remark or a row; quote an id like {}", quoted(row.get(0)));
    for row in rows {
        let node = ends.map(|at| row.get(at)).into_iter().find(|&id| ids.node(id).is_some());
        if row.is_comment && (ids.node(row.get(0)).is_some() || row.get(1).starts_with('#')) {
            return Err(row.fault(format!("this may be {}", doubt(row))));
        } else if let Some(id) = node.filter(|_| !row.is_comment).map(quoted) {
            return Err(row.fault(format!("this is no header, as {id} is a node; {ADVICE}")));
        }
    }
    if let Some(row) = rows.iter().find(|row| row.is_comment) {
        cli::note(&format!("warning: skipped line {}, which may be {}\n", row.line, doubt(row)));
    }
    Ok(())
}

/// Two ids that differ only in case, width or spaces, a last full stop, or the zeros of a number.
fn look_alikes(ids: &NodeIds<Box<str>>) -> Option<[&str; 2]> {
    let narrow =
        |c| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
    let mut seen = HashMap::new();
    ids.as_slice().iter().find_map(|id| {
        let lower = String::from_iter(id.trim().trim_end_matches('.').chars().map(narrow));
        let lower = lower.replace(char::is_whitespace, " ");
        let number = lower.strip_suffix(".0").unwrap_or(&lower).parse::<u64>();
        let plain = number.map_or(lower.to_lowercase(), |number| number.to_string());
        if plain == **id || seen.try_reserve(1).is_err() {
            return None;
        }
        let other = ids.node(&plain[..]).and_then(|node| ids.id(node));
        Some([&**other.or_else(|| seen.insert(plain, id))?, &**id])
    })
}
