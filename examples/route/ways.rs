//! What a file says about the ways in which an edge can be used.

use crate::columns::Columns;
use crate::decimal;
use crate::edges::Edges;
use crate::header::is_in;
use crate::records::Row;
use crate::support::input::quoted;

pub struct Ways {
    /// The column of the cost, for the way there and the way back.
    costs: [Option<usize>; 2],
    /// The columns in which a negative number closes those ways, as in pgRouting.
    closers: [Option<usize>; 2],
    /// The columns `directed` and `Type`.
    flags: [Option<usize>; 2],
    is_symmetric: bool,
}

impl Ways {
    pub fn new(&Columns { ref header, cost, .. }: &Columns, is_symmetric: bool) -> Self {
        let find = |name: &str| header.find(name).filter(|&at| Some(at) != cost);
        let back = cost.and_then(|at| find(&format!("reverse_{}", header.name(at))));
        let others = find("reverse_cost").map_or([None; 2], |at| [find("cost"), Some(at)]);
        let closers = if back.is_some() { [cost, back] } else { others };
        let flags = ["directed", "type"].map(find);
        Self { costs: [cost, back.or(cost)], closers, flags, is_symmetric }
    }

    pub fn add(&self, row: &Row, [from, to]: [u32; 2], edges: &mut Edges) -> Result<(), String> {
        let [directed, kind] = self.flags.map(|at| at.map_or("", |at| row.get(at).trim()));
        let is_undirected = is_in("0 0.0 false f no n undirected", directed);
        if !is_undirected && !directed.is_empty() && !is_in("1 1.0 true t yes y directed", directed)
        {
            return Err(format!(
                "`directed` is {}, but it must be true or false",
                quoted(directed)
            ));
        }
        let is_two_way = is_undirected || self.is_symmetric || is_in("undirected mutual", kind);
        let [there, back] = [0, 1].map(|way| {
            let is_open = match self.closers[way] {
                Some(at) => decimal::parse(row.require(at, "the cost")?)?.digits >= 0,
                None => way == 0 || is_two_way,
            };
            let cost = || self.costs[way].map_or(Ok("1"), |at| row.require(at, "the cost"));
            is_open.then(cost).transpose()
        });
        let (there, back) = (there?, back?);
        there.map_or(Ok(()), |cost| edges.add(row, [from, to], cost, there == back))?;
        back.filter(|_| there != back)
            .map_or(Ok(()), |cost| edges.add(row, [to, from], cost, false))
    }
}
