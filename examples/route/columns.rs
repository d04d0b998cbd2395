//! Which rows of an edge list are edges, and which columns hold their ends and their cost.

use crate::decimal::is_numeric;
use crate::network::Names;
use crate::records::{Row, SPACES};
use crate::support::cli;
use crate::support::input::{Fault, quoted};

const FROM: [&str; 8] = ["from", "source", "src", "origin", "start", "tail", "u", "node1"];
const TO: [&str; 9] = ["to", "target", "dst", "dest", "destination", "end", "head", "v", "node2"];
const COST: [&str; 12] = [
    "cost", "weight", "length", "distance", "dist", "time", "travel", "duration", "minutes",
    "seconds", "km", "miles",
];

/// From, to and cost.
type Columns = [usize; 3];

const FIRST_THREE: Columns = [0, 1, 2];

/// Tells titles and the header from edges, and makes sure that no cost was split in two.
pub struct Layout {
    /// Whether the delimiter also occurs inside numbers and names.
    may_split_values: bool,
    /// The line and the first two fields of each row above the first edge.
    headings: Vec<(usize, [String; 2])>,
    /// The columns, the width and the line of the last of those that can be a header.
    header: Option<Result<(Columns, usize, usize), Fault>>,
    ends_are_named: bool,
    /// Whether the header names a column after the cost.
    header_goes_on: bool,
    columns: Option<Columns>,
    /// A line that ends with its cost, and one with digits right after its cost.
    lines: [Option<usize>; 2],
}

impl Layout {
    const MOST_HEADINGS: usize = 20;

    pub fn new(delimiter: u8) -> Self {
        let may_split_values = matches!(delimiter, b',' | SPACES);
        Self {
            may_split_values,
            headings: Vec::new(),
            header: None,
            ends_are_named: false,
            header_goes_on: false,
            columns: None,
            lines: [None; 2],
        }
    }

    /// `None` for a title or the header.
    pub fn columns_of(&mut self, row: &Row) -> Result<Option<Columns>, Fault> {
        if self.columns.is_none() && self.take_heading(row) {
            return Ok(None);
        }
        let columns = self.columns.map_or_else(|| self.settle_columns(), Ok)?;
        let next = row.get(columns[2] + 1);
        if next.is_empty() {
            self.lines[0].get_or_insert(row.line);
        } else if next.bytes().all(|byte| byte.is_ascii_digit()) && !self.header_goes_on {
            self.lines[1].get_or_insert(row.line);
        }
        match self.lines {
            [Some(short), Some(long)] if self.may_split_values => Err(Fault::on_line(
                long,
                format!(
                    "a number follows the cost here but not on line {short}, so it may be part of the \
                     cost; put quotes round such values, or name the further column in a header"
                ),
            )),
            _ => Ok(Some(columns)),
        }
    }

    fn take_heading(&mut self, row: &Row) -> bool {
        let is_title = row.len() < 3 && !is_numeric(row.get(0));
        // Below a header that names the ends, only a row of units has none.
        let is_edge = self.ends_are_named && !row.get(0).is_empty();
        if is_edge || self.headings.len() == Self::MOST_HEADINGS || !(is_title || is_heading(row)) {
            return false;
        }
        self.headings.push((row.line, [0, 1].map(|column| row.get(column).to_owned())));
        if !self.ends_are_named {
            self.header = (row.len() >= 3).then(|| Ok((named_by(row)?, row.len(), row.line)));
            self.ends_are_named = ends_named_by(row).is_some();
        }
        true
    }

    fn settle_columns(&mut self) -> Result<Columns, Fault> {
        let mut columns = FIRST_THREE;
        if let Some((named, width, line)) = self.header.take().transpose()? {
            columns = named;
            self.header_goes_on = width > columns[2] + 1;
            self.lines[0] = (!self.header_goes_on).then_some(line);
        }
        if columns != FIRST_THREE {
            let [from, to, cost] = columns.map(|column| column + 1);
            cli::note(&format!(
                "by the header, from, to and cost are columns {from}, {to} and {cost}\n"
            ));
        }
        Ok(*self.columns.insert(columns))
    }

    pub fn check(&self, names: &Names) -> Result<(), Fault> {
        if self.columns.is_none() {
            return Err(
                "there are no edges; each needs a line with from, to and a number for its cost"
                    .to_owned()
                    .into(),
            );
        }
        for (line, fields) in &self.headings {
            if let Some(id) = fields.iter().find(|id| names.node(id, "").is_ok()) {
                let message =
                    format!("this is no header, as {} is a node, but it has no cost", quoted(id));
                return Err(Fault::on_line(*line, message));
            }
        }
        Ok(())
    }
}

/// Whether a row holds no number.
fn is_heading(row: &Row) -> bool {
    (0..row.len()).all(|column| !is_numeric(row.get(column)))
}

/// The first three columns, unless the header names others.
fn named_by(header: &Row) -> Result<Columns, Fault> {
    let names = names(header);
    let is_cost = |at: &usize| COST.contains(&first_word(&names[*at]));

    let Some([from, to]) = ends_named_by(header) else {
        return match (0..names.len()).find(is_cost) {
            Some(at) if at != 2 && !is_cost(&2) => Err(header.fault(format!(
                "the cost may be column 3 or {}; name the columns from, to and cost",
                quoted(header.get(at))
            ))),
            _ => Ok(FIRST_THREE),
        };
    };
    let cost = names.iter().position(|name| name == "cost");
    let cost = cost.or_else(|| (0..names.len()).find(is_cost));
    Ok([from, to, cost.unwrap_or(from.max(to) + 1)])
}

/// The columns of from and to, if the row names both.
pub fn ends_named_by(header: &Row) -> Option<[usize; 2]> {
    let names = names(header);
    let find = |known: &[&str]| names.iter().position(|name| known.contains(&without_id(name)));
    Some([find(&FROM)?, find(&TO)?])
}

fn names(header: &Row) -> Vec<String> {
    (0..header.len()).map(|at| header.get(at).to_lowercase()).collect()
}

/// `from_node_id` is `from`.
fn without_id(name: &str) -> &str {
    ["id", "node"].iter().fold(name, |name, suffix| {
        name.strip_suffix(suffix).unwrap_or(name).trim_end_matches([' ', '_', '-'])
    })
}

fn first_word(name: &str) -> &str {
    name.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}
