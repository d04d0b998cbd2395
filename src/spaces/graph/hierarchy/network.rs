//! The nodes and arcs that a hierarchy is built on.
//!
//! First come the rows of the graph. Two nodes with no arcs follow, which stand for all starts and
//! all goals that have no row. Last come the parts of the junctions that turn rules split: one where
//! trips finish, and one for each edge into the junction. An arc from such a part is a turn and the
//! edge after it. The row of a split junction is only where trips start, so no arc enters it.

use core::ops::Range;

use super::NONE;
use super::arcs::Origin;
use super::weight::{UP, WeightFor};
use crate::cost::Cost;
use crate::spaces::graph::Graph;

/// How many nodes stand for those with no row.
pub(super) const STAND_INS: u32 = 2;

/// An arc, open or not.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    /// The id of the edge that it turns from, or `NONE`.
    after: u32,
    /// Its edge's place among the graph's outgoing ones, or `Origin::FINISH`.
    pub(super) place: u32,
}

/// A cost that a kind of weight cannot safely stand for.
pub(super) struct Unsafe;

pub(super) struct Network<'a, C>(pub(super) &'a Graph<C>);

impl<C> Network<'_, C> {
    pub(super) fn len(&self) -> usize {
        let parts = self.0.turns.as_ref().map_or(0, |turns| turns.junctions.len());
        self.0.numbering.len() as usize + STAND_INS as usize + parts
    }

    /// Where a trip from (`UP`) or to (`DOWN`) a node of the graph has its end.
    #[inline]
    pub(super) fn end(&self, node: u32, direction: usize) -> u32 {
        let (row, rows) = (self.0.numbering.row(node), self.0.numbering.len());
        match direction {
            _ if row >= rows => rows + direction as u32,
            UP => row,
            _ => self.finish(row).unwrap_or(row),
        }
    }

    /// Where trips finish at a junction, if it is split. Its other parts follow.
    #[inline]
    pub(super) fn finish(&self, row: u32) -> Option<u32> {
        Some(self.0.numbering.len() + STAND_INS + self.0.turns.as_ref()?.first_part(row)?)
    }

    /// The node that the edge at this place leads to.
    #[inline]
    pub(super) fn head(&self, place: u32) -> u32 {
        let edge = &self.0.outgoing.items()[place as usize];
        let row = self.0.numbering.row(edge.far_end);
        self.finish(row).map_or(row, |finish| {
            let first = self.0.incoming.span(row).start as u32;
            finish + 1 + (self.0.places[edge.id() as usize][1] - first)
        })
    }

    /// Gives the head of each arc that leaves a node.
    #[inline(always)]
    pub(super) fn arcs_from(&self, node: u32, mut visit: impl FnMut(u32, Passage)) {
        let (row, after) = match self.part(node) {
            None => (node, NONE),
            Some((_, None)) => return,
            Some((row, Some(at))) => (row, self.0.incoming.items()[at].id()),
        };
        for place in self.0.outgoing.span(row) {
            visit(self.head(place as u32), Passage { after, place: place as u32 });
        }
        if let Some(finish) = self.finish(row) {
            visit(finish, Passage { after: NONE, place: Origin::FINISH });
        }
    }

    /// Gives the tail of each arc that enters a node.
    #[inline]
    pub(super) fn arcs_into(&self, node: u32, mut visit: impl FnMut(u32, Passage)) {
        let places: Range<usize> = match self.part(node) {
            None if self.finish(node).is_some() => return,
            None => self.0.incoming.span(node),
            Some((_, Some(at))) => at..at + 1,
            Some((row, None)) => {
                let finish = Passage { after: NONE, place: Origin::FINISH };
                return self.tails(row, |tail, _| visit(tail, finish));
            }
        };
        for edge in &self.0.incoming.items()[places] {
            let place = self.0.places[edge.id() as usize][0];
            let row = self.0.numbering.row(edge.far_end);
            self.tails(row, |tail, after| visit(tail, Passage { after, place }));
        }
    }

    /// Gives the tail and the head of each arc that takes the edge with this id.
    pub(super) fn arcs_along(&self, edge: u32, mut visit: impl FnMut(u32, u32)) {
        let head = self.head(self.0.places[edge as usize][0]);
        let row = self.0.numbering.row(self.0.half_from_head(edge).far_end);
        self.tails(row, |tail, _| visit(tail, head));
    }

    /// Gives each node from which a junction can be left, and the edge that leads to that node.
    #[inline]
    fn tails(&self, row: u32, mut visit: impl FnMut(u32, u32)) {
        visit(row, NONE);
        if let Some(finish) = self.finish(row) {
            for (part, edge) in (finish + 1..).zip(self.0.incoming.row(row)) {
                visit(part, edge.id());
            }
        }
    }

    /// For a part of a split junction: its row, and the place of its edge among the incoming ones.
    #[inline]
    fn part(&self, node: u32) -> Option<(u32, Option<usize>)> {
        let turns = self.0.turns.as_ref()?;
        let part = node.checked_sub(self.0.numbering.len() + STAND_INS)?;
        let row = turns.junctions[part as usize];
        let nth = (part - turns.first_part(row)?).checked_sub(1);
        Some((row, nth.map(|nth| self.0.incoming.span(row).start + nth as usize)))
    }
}

impl<C: Cost> Network<'_, C> {
    /// `NO_PATH` for a closed edge or a forbidden turn.
    #[inline]
    pub(super) fn weight<W: WeightFor<C>>(&self, passage: Passage) -> Result<W, Unsafe> {
        let Some(edge) = self.0.outgoing.items().get(passage.place as usize) else {
            return Ok(W::zero());
        };
        if !edge.is_open() {
            return Ok(W::NO_PATH);
        }
        let safe = |weight: Option<W>| {
            weight.filter(|it| W::safe_limit().is_none_or(|limit| *it < limit)).ok_or(Unsafe)
        };
        let weight = safe(W::from_cost(&edge.cost))?;
        match &self.0.turns {
            Some(turns) if passage.after != NONE => match turns.cost(passage.after, edge.id) {
                Some(turn) => safe(Some(safe(W::from_cost(&turn))?.plus(&weight))),
                None => Ok(W::NO_PATH),
            },
            _ => Ok(weight),
        }
    }
}
