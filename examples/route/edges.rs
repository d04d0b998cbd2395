//! The edges that have been read so far.

use crate::decimal::{self, Marks};
use crate::network::{MOST_EDGES, MOST_NODES, NEGATIVE_ADVICE, Names, Reading};
use crate::records::{self, Row, SPACES};
use crate::support::input::{self, Fault, quoted};

/// Costs are in units of the last decimal place that any of them has.
pub struct Edges {
    pub arcs: Vec<(u32, u32, i128)>,
    pub places: u32,
    pub marks: Marks,
    reading: Reading,
}

impl Edges {
    pub fn new(reading: &Reading) -> Self {
        Self { arcs: Vec::new(), places: 0, marks: Marks::default(), reading: reading.clone() }
    }

    pub fn add(&mut self, row: &Row, ends: [u32; 2], word: &str, both: bool) -> Result<(), String> {
        let (cost, ways) = (decimal::parse(word)?, 1 + usize::from(both || self.reading.two_way));
        self.marks.note(row, word, &cost)?;
        if cost.digits < 0 && !self.reading.negative_costs {
            return Err(format!("the edge costs {word}; {NEGATIVE_ADVICE}"));
        } else if cost.digits.unsigned_abs() / 10_u128.pow(cost.places) > i64::MAX as u128 {
            return Err(format!("the cost {} is past the limit of 64 bits", quoted(word)));
        } else if self.arcs.len() + ways > MOST_EDGES as usize {
            return Err(format!("there are more arcs than the limit of {MOST_EDGES}"));
        }
        let too_long = "the costs so far need more than the limit of 38 digits";
        if cost.places > self.places {
            for (.., digits) in &mut self.arcs {
                *digits = decimal::shifted(*digits, cost.places - self.places).ok_or(too_long)?;
            }
            self.places = cost.places;
        }
        let digits = decimal::shifted(cost.digits, self.places - cost.places).ok_or(too_long)?;
        self.arcs.try_reserve(ways).map_err(|_| "the file does not fit in memory")?;
        self.arcs.extend(&[(ends[0], ends[1], digits), (ends[1], ends[0], digits)][..ways]);
        Ok(())
    }
}

/// Lines `a FROM TO COST`, whose nodes are the numbers from 0 to the highest.
pub fn read_arcs(file: &[u8], reading: &Reading) -> Result<(Edges, Names), Fault> {
    let (mut edges, mut count) = (Edges::new(reading), 0);
    let mut add = |row: &Row| {
        if !row.get(0).eq_ignore_ascii_case("a") || row.len() != 4 {
            return Err("expected `a FROM TO COST`, as on the lines before".to_owned());
        }
        let node = |at| input::number(row.get(at), "a node", 0..=u64::from(MOST_NODES) - 1);
        let (from, to) = (node(1)? as u32, node(2)? as u32);
        count = count.max(from.max(to) + 1);
        edges.add(row, [from, to], row.get(3), false)
    };
    for row in records::rows(file, SPACES, true) {
        if let row @ Row { is_comment: false, .. } = row? {
            add(&row).map_err(|cause| row.fault(cause))?;
        }
    }
    Ok((edges, Names::Numbers { first: 0, count }))
}
