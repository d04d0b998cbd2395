//! Where the edges of a list begin, and which columns hold their ends and their cost. `--columns`
//! decides; else the header does; else they are the first three. Any guess is named on standard error.

use std::collections::HashSet;

use crate::decimal::is_numeric;
use crate::header::Header;
use crate::records::{Row, SPACES};
use crate::support::cli;
use crate::support::input::{Fault, quoted};

/// How many titles may stand above a list.
pub const MOST_HEADINGS: usize = 20;
pub const ADVICE: &str = "see --columns";

#[derive(Default)]
pub struct Columns<'a> {
    /// The words of `--columns`.
    asked: &'a [String],
    pub header: Header,
    /// Rows above this line are titles or the header.
    pub first_line: usize,
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    /// Whether other columns could be meant.
    is_in_doubt: bool,
    /// How many columns the first edges have.
    width: usize,
    /// A line that ends with its cost, and one with digits right after its cost.
    lines: [Option<usize>; 2],
}

impl<'a> Columns<'a> {
    pub fn find(sample: &[Row], asked: &'a [String]) -> Result<Self, Fault> {
        let names = Vec::from_iter(asked.iter().filter(|word| !is_numeric(word)));
        let fits = |header: &Header| match &names[..] {
            [] => header.ends().is_some(),
            names => names.iter().all(|name| header.find(name).is_some()),
        };
        let rows = Vec::from_iter(sample.iter().filter(|row| !row.is_comment));
        let is_header =
            |row: &Row| (is_heading(row) || !names.is_empty()) && fits(&Header::of(row));
        let (above, edges) = rows.split_at(count_headings(&rows, is_header));
        let first_line = edges.first().ok_or("there are no edges")?.line;
        let width = edges.iter().fold(0, |width, row| row.len().max(width));

        let headings = || above.iter().rev().map(|row| Header::of(row));
        let comments = sample.iter().rev().filter(|row| row.line < first_line && is_heading(row));
        let mut comments = comments.map(Header::of).map(|mut header| {
            // The mark of a comment may stand apart, as if it were a column.
            let is_apart = edges[0].delimiter == SPACES || header.names.len() > width;
            header.names.drain(..usize::from(is_apart && header.name(0).is_empty()));
            header
        });
        let is_prose = |it: &Header| it.ends().is_some_and(|[from, to]| from.abs_diff(to) > 1);
        let header = (headings().find(fits))
            .or_else(|| headings().next().filter(|it| it.names.len() >= width.clamp(2, 3)))
            .or_else(|| comments.find(|it| it.names.len() == width && fits(it) && !is_prose(it)))
            .unwrap_or_default();
        let line = header.line.unwrap_or(first_line);
        let is_in_doubt = header.line.is_some() && width > header.names.len();
        let mut columns = Self { asked, header, first_line, is_in_doubt, width, ..Self::default() };
        let outcome = if asked.is_empty() { columns.guess(edges) } else { columns.pick() };
        outcome.map(|()| columns).map_err(|message| Fault::on_line(line, message))
    }

    fn pick(&mut self) -> Result<(), String> {
        let column = |word: &String| {
            let number = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            number.or_else(|| self.header.find(word)).ok_or_else(|| {
                let known = cli::joined((0..self.width.min(40)).map(|at| self.describe(at)), ", ");
                format!("--columns names {}, but the columns are {known}", quoted(word))
            })
        };
        let picked: Vec<usize> = self.asked.iter().map(column).collect::<Result<_, _>>()?;
        if !matches!(picked.len(), 2 | 3) || HashSet::<_>::from_iter(&picked).len() < picked.len() {
            return Err("--columns takes FROM,TO,COST or FROM,TO, and none twice".to_owned());
        }
        (self.ends, self.cost) = ([picked[0], picked[1]], picked.get(2).copied());
        Ok(())
    }

    fn guess(&mut self, edges: &[&Row]) -> Result<(), String> {
        let (header, costs) = (&self.header, self.header.costs());
        let has = |at: usize, test: fn(&str) -> bool| edges.iter().any(|row| test(row.get(at)));
        let cost_is_elsewhere = !costs.is_empty() && !costs.contains(&2);
        let likely = header.likely_ends().filter(|it| cost_is_elsewhere || it[0].max(it[1]) < 3);
        let named = header.ends().or(likely);
        // An index has no name, or that of an id.
        let unnamed = header.names.iter().take_while(|name| name.is_empty()).count();
        let index = unnamed.max(usize::from(cost_is_elsewhere && header.is_label(0)));
        let index = if costs.contains(&2) || index + 2 > header.names.len() { 0 } else { index };
        self.ends = named.unwrap_or([index, index + 1]);

        let next = self.ends[0].max(self.ends[1]) + 1;
        self.cost = if named.is_none() && costs.contains(&next) {
            Some(next)
        } else if let (None, Some(&other)) = (named, costs.first()) {
            let other = quoted(header.name(other));
            return Err(format!("the cost may be column {} or {other}; {ADVICE}", next + 1));
        } else if self.header.line.is_none() {
            Some(2).filter(|_| self.width > 2)
        } else {
            let is_filled = |word: &str| word.contains(|c| ('1'..='9').contains(&c));
            let others = || (next..header.names.len()).filter(|&at| !header.is_label(at));
            (costs.iter().copied().find(|&at| has(at, is_filled)).or(costs.first().copied()))
                .or_else(|| others().find(|&at| has(at, is_numeric)))
                .or_else(|| others().find(|&at| has(at, is_filled)))
        };
        if next == 2 && self.cost == Some(2) && costs.is_empty() && starts_with_edge_ids(edges) {
            let cause = "column 1 counts the rows and column 3 holds nodes";
            return Err(format!("{cause}; give --columns 2,3,4, or 1,2,3 if that is meant"));
        }
        let is_plain = header.line.is_none() || !costs.is_empty() || self.width == 2;
        let used = 2 + usize::from(self.cost.is_some());
        self.is_in_doubt |= !is_plain || self.ends != [0, 1] || self.width > used;
        Ok(())
    }

    pub fn report(&self) {
        let [from, to] = self.ends.map(|at| self.describe(at));
        let cost = self.cost.map_or("none, so each edge costs 1".into(), |at| self.describe(at));
        if self.is_in_doubt || self.cost.is_none() {
            cli::note(&format!("took columns: from {from}, to {to}, cost {cost}; {ADVICE}\n"));
        }
    }

    /// Whether a row that is skipped has the shape of an edge.
    pub fn may_be_edge(&self, row: &Row) -> bool {
        let (first, is_header) = (row.get(0), Some(row.line) == self.header.line);
        if !row.is_comment {
            return !first.is_empty() && (!is_header || self.asked.iter().all(|it| is_numeric(it)));
        }
        let is_pair = row.len() == self.width && !first.starts_with("# ");
        let has_id = first.starts_with(['#', '%']) && (first.len() > 1 || !is_numeric(row.get(1)));
        !is_header && has_id && self.cost.map_or(is_pair, |at| is_numeric(row.get(at)))
    }

    /// Refuses a cost that the delimiter may have split in two, or that only some rows have.
    pub fn check_width(&mut self, row: &Row) -> Result<(), Fault> {
        let may_split = matches!(row.delimiter, ',' | SPACES) || self.cost.is_none();
        let next = self.cost.map_or(self.width, |at| at + 1);
        let is_numbered = self.asked.first().is_some_and(|word| is_numeric(word));
        if is_numbered || next < self.header.names.len() || !may_split {
            return Ok(());
        } else if row.get(next).is_empty() {
            self.lines[0].get_or_insert(row.line);
        } else if row.get(next).parse::<u128>().is_ok() || self.cost.is_none() {
            self.lines[1].get_or_insert(row.line);
        }
        let (Some(short), Some(long)) = (self.header.line.or(self.lines[0]), self.lines[1]) else {
            return Ok(());
        };
        let what = self.cost.map_or("a field follows the ends", |_| "a number follows the cost");
        let advice = "put quotes round a value that was split, or give --columns by number";
        Err(Fault::on_line(long, format!("{what} here but not on line {short}; {advice}")))
    }

    fn describe(&self, column: usize) -> String {
        match self.header.name(column) {
            "" => (column + 1).to_string(),
            name => format!("{} ({})", column + 1, quoted(name)),
        }
    }
}

/// How many rows stand above the first edge.
fn count_headings(rows: &[&Row], is_header: impl Fn(&Row) -> bool) -> usize {
    let has_costs = rows.iter().any(|row| row.fields.iter().skip(2).any(is_numeric));
    // Where ids are words and there are no costs, an edge looks like a heading.
    let first = (rows.iter().position(|row| !is_heading(row)))
        .filter(|&at| has_costs || !rows[at..].iter().any(|row| is_heading(row)))
        .or_else(|| rows.iter().position(|row| row.len() > 1))
        .map_or(rows.len(), |at| at.min(MOST_HEADINGS));
    let is_units = |row: &&Row| has_costs && row.get(0).is_empty() && is_heading(row);
    let reach = if has_costs { MOST_HEADINGS } else { first + 1 };
    let header = rows.iter().take(reach).position(|row| is_header(row));
    header.map_or(first, |at| at + 1 + usize::from(rows.get(at + 1).is_some_and(is_units)))
}

/// Whether a row is a short title, holds no number, or numbers the columns as pandas does.
fn is_heading(row: &Row) -> bool {
    row.len() < 3 && !is_numeric(row.get(0))
        || !row.fields.iter().any(is_numeric)
        || row.get(0).is_empty() && (1..row.len()).all(|at| row.get(at).parse() == Ok(at - 1))
}

/// Whether many rows read as id, from, to and cost, and hardly as from, to, cost and more.
fn starts_with_edge_ids(edges: &[&Row]) -> bool {
    let column = |at| HashSet::<&str>::from_iter(edges.iter().map(|row| row.get(at)));
    let counts = |first| (first..).zip(edges).all(|(id, row)| row.get(0).parse::<u32>() == Ok(id));
    (edges.len() >= 50 && is_numeric(edges[0].get(3)) && (counts(0) || counts(1)))
        && column(1).len() < edges.len()
        && 4 * column(1).intersection(&column(2)).count() >= edges.len()
}
