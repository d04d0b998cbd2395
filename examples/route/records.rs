//! Rows of fields, as people and spreadsheets save them.

use std::io::{self, BufRead, Cursor, Read};

use crate::support::input::Fault;

/// Keeps a file with no line ends, or a quote that is never closed, from filling the memory.
const LONGEST_ROW: usize = 1 << 20;

/// How much of a file is looked at to tell what kind it is.
const SAMPLE_BYTES: usize = 1 << 16;

/// Any run of spaces and tabs.
pub const SPACES: u8 = b' ';

/// A file whose start can be looked at before it is read.
pub struct Source<R> {
    head: Vec<u8>,
    rest: R,
}

impl<R: BufRead> Source<R> {
    pub fn new(rest: R) -> Self {
        Self { head: Vec::new(), rest }
    }

    /// The words of the first line that is neither blank nor a comment to DIMACS, in lower case.
    /// `None` if the file is not text. It reads no further, so a header is judged at once.
    pub fn first_dimacs_words(&mut self) -> Result<Option<Vec<String>>, Fault> {
        loop {
            let (start, room) = (self.head.len(), LONGEST_ROW - self.head.len());
            (&mut self.rest).take(room as u64).read_until(b'\n', &mut self.head).map_err(fault)?;
            let bytes = &self.head[start..];
            if bytes.contains(&0) || matches!(bytes, [0x1f, 0x8b, ..] | [0xff, 0xfe, ..]) {
                return Ok(None);
            }
            let text = String::from_utf8_lossy(bytes).to_lowercase();
            let mut lines = text.split('\r').map(trim);
            let first = lines.find(|it| !it.is_empty() && !it.starts_with('c') && !is_remark(it));
            if first.is_some() || bytes.is_empty() {
                let words = first.unwrap_or_default().split_whitespace();
                return Ok(Some(words.map(str::to_owned).collect()));
            }
        }
    }

    /// The whole file, from its start.
    pub fn into_reader(self) -> impl BufRead {
        Cursor::new(self.head).chain(self.rest)
    }

    /// The first delimiter that makes sense of most of the rows that any of them makes sense of.
    pub fn find_delimiter(&mut self, makes_sense: impl Fn(&Row) -> bool) -> Result<u8, Fault> {
        let mut rest = (&mut self.rest).take(SAMPLE_BYTES as u64);
        rest.read_to_end(&mut self.head).map_err(fault)?;
        let scores = [b'\t', b';', b',', b'|', SPACES].map(|delimiter| {
            let mut rows = Rows::new(&self.head[..], delimiter);
            let (mut sensible, mut split) = (0, 0);
            while let Ok(Some(row)) = rows.next() {
                sensible += usize::from(makes_sense(&row));
                split += usize::from(row.len() > 1);
            }
            (delimiter, sensible, split)
        });
        let best = scores.iter().map(|score| score.1).max().unwrap_or(0);
        // If nothing makes sense, one that splits the rows at all gives the clearest error.
        let chosen = scores.iter().find(|it| if best > 0 { 2 * it.1 > best } else { it.2 > 0 });
        Ok(chosen.map_or(SPACES, |score| score.0))
    }
}

fn fault(error: impl ToString) -> Fault {
    error.to_string().into()
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
    })
}

fn is_remark(line: &str) -> bool {
    line.starts_with(['#', '%']) || ["//", "sep=", "```"].iter().any(|it| line.starts_with(it))
}

/// The rows of a file that are neither empty nor remarks.
pub struct Rows<R> {
    reader: csv::Reader<Lines<R>>,
    record: csv::ByteRecord,
    delimiter: u8,
}

pub struct Row<'a> {
    pub line: usize,
    /// Trimmed. A field that is not UTF-8 is `None`.
    fields: Vec<Option<&'a str>>,
}

impl<R: BufRead> Rows<R> {
    pub fn new(reader: R, delimiter: u8) -> Self {
        let lines = Lines {
            reader,
            delimiter,
            is_dimacs: false,
            line: Cursor::default(),
            number: 0,
            row: None,
        };
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(lines);
        Self { reader, record: csv::ByteRecord::new(), delimiter }
    }

    pub fn of_dimacs(reader: R) -> Self {
        let mut rows = Self::new(reader, SPACES);
        rows.reader.get_mut().is_dimacs = true;
        rows
    }

    pub fn next(&mut self) -> Result<Option<Row<'_>>, Fault> {
        loop {
            self.reader.get_mut().row = None;
            let outcome = self.reader.read_byte_record(&mut self.record);
            let lines = self.reader.get_ref();
            let line = lines.row.map_or(lines.number, |(first_line, _)| first_line);
            if !outcome.map_err(|error| Fault::on_line(line, error.to_string()))? {
                return Ok(None);
            }
            if self.record.iter().any(|bytes| field(bytes) != Some("")) {
                let is_gap = |bytes: &[u8]| self.delimiter == SPACES && bytes.is_empty();
                let fields = self.record.iter().filter(|bytes| !is_gap(bytes)).map(field);
                let mut fields: Vec<_> = fields.collect();
                while fields.pop_if(|last| *last == Some("")).is_some() {}
                return Ok(Some(Row { line, fields }));
            }
        }
    }
}

fn field(bytes: &[u8]) -> Option<&str> {
    let text = trim(str::from_utf8(bytes).ok()?);
    // After a space, a quote is no longer one to the parser.
    Some(text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(text, trim))
}

impl<'a> Row<'a> {
    /// The number of fields, less the empty ones at the end.
    pub fn len(&self) -> usize {
        self.fields.len()
    }

    /// A field, which is empty if it is missing or not UTF-8.
    pub fn get(&self, column: usize) -> &'a str {
        self.fields.get(column).copied().flatten().unwrap_or_default()
    }

    /// A field that must be there.
    pub fn require(&self, column: usize, name: &str) -> Result<&'a str, Fault> {
        match self.fields.get(column) {
            Some(None) => Err(self.fault(format!("{name} is not UTF-8; save the file as UTF-8"))),
            Some(Some("")) | None => {
                Err(self.fault(format!("{name} is missing from column {}", column + 1)))
            }
            Some(&Some(text)) => Ok(text),
        }
    }

    /// Whether the first field is this word, in either case.
    pub fn is_keyword(&self, keyword: &str) -> bool {
        self.get(0).eq_ignore_ascii_case(keyword)
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::on_line(self.line, message)
    }
}

/// Hands the parser one line at a time, each ending in LF. So it is known where a row starts, and a
/// quote in a remark does no harm.
struct Lines<R> {
    reader: R,
    delimiter: u8,
    /// Whether a line that starts with `c` is a remark too.
    is_dimacs: bool,
    line: Cursor<Vec<u8>>,
    number: usize,
    /// The first line of the row that the parser is in, and its length so far.
    row: Option<(usize, usize)>,
}

impl<R: BufRead> Read for Lines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.line.fill_buf()?.is_empty() {
            let mut line = std::mem::take(&mut self.line).into_inner();
            if !self.read_line(&mut line)? {
                // Every line has an end, so only an open quote keeps a row from ending.
                return self
                    .row
                    .map_or(Ok(0), |_| Err(io::Error::other("a quote is never closed")));
            }
            if self.row.is_none() && self.is_skipped(&line)? {
                continue;
            }
            self.row.get_or_insert((self.number, 0)).1 += line.len() + 1;
            if self.is_dimacs && !line.is_ascii() {
                line = String::from_utf8_lossy(&line).replace(char::is_whitespace, " ").into();
            }
            if self.delimiter == SPACES {
                line.iter_mut().filter(|byte| **byte == b'\t').for_each(|byte| *byte = b' ');
            }
            line.push(b'\n');
            self.line = Cursor::new(line);
        }
        self.line.read(out)
    }
}

impl<R: BufRead> Lines<R> {
    /// False at the end of the file.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        line.clear();
        self.number += 1;
        loop {
            let buffered = self.reader.fill_buf()?;
            let end = buffered.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (len, last) = (end.unwrap_or(buffered.len()), end.map(|end| buffered[end]));
            line.extend_from_slice(&buffered[..len]);
            self.reader.consume(len + usize::from(end.is_some()));
            if line.len() + self.row.map_or(0, |(_, len)| len) > LONGEST_ROW {
                let message = format!("the row is longer than the limit of {LONGEST_ROW} bytes");
                return Err(io::Error::other(message));
            }
            if last == Some(b'\r') && self.reader.fill_buf()?.starts_with(b"\n") {
                self.reader.consume(1);
            }
            if last.is_some() || len == 0 {
                return Ok(last.is_some() || !line.is_empty());
            }
        }
    }

    fn is_skipped(&self, line: &[u8]) -> io::Result<bool> {
        let text = String::from_utf8_lossy(line);
        let text = trim(&text);
        let mut fields = text.split(char::from(self.delimiter));
        let is_id =
            |id: &str| id.strip_prefix('#').is_some_and(|it| it.starts_with(char::is_alphanumeric));
        if fields.next().is_some_and(is_id) && fields.next().is_some_and(|it| is_id(trim(it))) {
            return Err(io::Error::other(
                "this may be a remark or a row; put quotes round an id that starts with `#`",
            ));
        }
        Ok(text.is_empty() || is_remark(text) || self.is_dimacs && text.starts_with(['c', 'C']))
    }
}
