//! Strongly connected components, by Tarjan's algorithm. Among best paths, a component of more
//! than one node is a knot of zero-cost cycles, and a path that leaves it never returns.

use alloc::vec::Vec;

use crate::engine::Id;
use crate::engine::memory::{Rows, try_filled, try_push};
use crate::error::Error;

const NONE: u32 = u32::MAX;

pub(super) struct Components<'a, L> {
    edges: &'a Rows<(Id, L)>,
    /// A name for each node's component.
    part_of: Vec<u32>,
    /// The nodes by component, each component after all those that it leads to.
    members: Vec<Id>,
    is_entry: Vec<bool>,
}

impl<'a, L> Components<'a, L> {
    /// Node 0 must reach every node.
    pub(super) fn of(edges: &'a Rows<(Id, L)>, nodes: usize) -> Result<Self, Error> {
        let (mut part_of, mut members) = (try_filled(NONE, nodes)?, Vec::new());
        // A node's place among those with no component yet also orders them by discovery.
        let mut unassigned: Vec<Id> = alloc::vec![0];
        let mut place = try_filled(NONE, nodes)?;
        place[0] = 0;
        // Each node being visited, its edges to come, and the earliest place that it reaches.
        let mut visiting = alloc::vec![(0, edges.row(0).iter(), 0)];
        while let Some((id, onward, earliest)) = visiting.last_mut() {
            match onward.next() {
                Some(&(to, _)) if place[to as usize] == NONE => {
                    place[to as usize] = unassigned.len() as u32;
                    try_push(&mut unassigned, to)?;
                    try_push(&mut visiting, (to, edges.row(to).iter(), place[to as usize]))?;
                }
                Some(&(to, _)) if part_of[to as usize] == NONE => {
                    *earliest = place[to as usize].min(*earliest);
                }
                Some(_) => {}
                None => {
                    let (id, earliest) = (*id, *earliest);
                    visiting.pop();
                    if earliest == place[id as usize] {
                        for member in unassigned.drain(earliest as usize..) {
                            part_of[member as usize] = id;
                            try_push(&mut members, member)?;
                        }
                    } else if let Some((_, _, of_parent)) = visiting.last_mut() {
                        *of_parent = earliest.min(*of_parent);
                    }
                }
            }
        }
        let mut parts = Self { edges, part_of, members, is_entry: Vec::new() };
        let mut is_entry = try_filled(false, nodes)?;
        for to in (0..nodes as Id).flat_map(|id| parts.exits(id)) {
            is_entry[to as usize] = true;
        }
        parts.is_entry = is_entry;
        Ok(parts)
    }

    /// The components, each after all those that it leads to.
    pub(super) fn last_first(&self) -> impl Iterator<Item = &[Id]> {
        self.members.chunk_by(|&a, &b| self.holding(a)(b))
    }

    /// A test for being in the same component as `id`.
    pub(super) fn holding(&self, id: Id) -> impl Fn(Id) -> bool {
        move |other| self.part_of[other as usize] == self.part_of[id as usize]
    }

    /// The nodes of a component that an edge from outside leads to.
    pub(super) fn entries(&self, part: &[Id]) -> impl Iterator<Item = Id> {
        part.iter().copied().filter(|&id| self.is_entry[id as usize])
    }

    /// The ends of this node's edges into other components.
    pub(super) fn exits(&self, id: Id) -> impl Iterator<Item = Id> {
        self.edges.row(id).iter().map(|&(to, _)| to).filter(move |&to| !self.holding(id)(to))
    }
}
