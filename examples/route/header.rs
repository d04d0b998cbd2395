//! What the names in a header mean.

use crate::records::Row;

const FROM: &str = "from source src origin start tail u node1 init";
const TO: &str = "to target dst dest destination end head v node2 term";
const COST: &str = "cost weight length distance dist time travel duration minutes seconds km miles";
const NO_COST: &str = "id fid gid osmid index key label type directed oneway lanes timestamp";

#[derive(Default)]
pub struct Header {
    /// In lower case.
    pub names: Vec<String>,
    /// `None` if the file has no header.
    pub line: Option<usize>,
}

impl Header {
    pub fn of(row: &Row) -> Self {
        let name = |at| row.get(at).trim_start_matches(['#', '%', '~']).trim().to_lowercase();
        Self { names: (0..row.len()).map(name).collect(), line: Some(row.line) }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known.replace(' ', "_") == name.replace(' ', "_"))
    }

    pub fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    /// The columns of from and to, if both are named outright. `from_node_id` counts as `from`.
    pub fn ends(&self) -> Option<[usize; 2]> {
        let is_end = |known, name: &str| {
            let name = name.trim_end_matches("id").trim_end_matches([' ', '_', '-']);
            is_in(known, name.trim_end_matches("node").trim_end_matches([' ', '_', '-']))
        };
        let find = |known| self.names.iter().position(|name| is_end(known, name));
        Some([find(FROM)?, find(TO)?])
    }

    /// The same, if just one name starts like each end, as `from_stop` and `to_stop` do.
    pub fn likely_ends(&self) -> Option<[usize; 2]> {
        let (from, to) = (self.starting_with(FROM), self.starting_with(TO));
        [&from[..], &to].concat().try_into().ok().filter(|_| from.len() == 1)
    }

    /// The columns that are named like a cost, the likeliest first.
    pub fn costs(&self) -> Vec<usize> {
        self.find("cost").into_iter().chain(self.starting_with(COST)).collect()
    }

    /// Whether the column holds an id or the like, and so no cost.
    pub fn is_label(&self, column: usize) -> bool {
        self.name(column).rsplit([' ', '_']).next().is_some_and(|word| is_in(NO_COST, word))
    }

    fn starting_with(&self, words: &str) -> Vec<usize> {
        let first_word = |at| self.name(at).split(|c: char| !c.is_alphanumeric()).next();
        let starts = |&at: &usize| first_word(at).is_some_and(|word| is_in(words, word));
        (0..self.names.len()).filter(starts).collect()
    }
}

pub fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
