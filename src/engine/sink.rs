//! The sink that a closure writes to while a tree grows.
//!
//! It cannot fail, and grows nothing but its spill list, which keeps it small enough to be inlined
//! into the closure. It relaxes the usual edge at once. Any other edge (a bad cost, a bad index, a
//! full list) is spilled, and so are all after it, so that edges are always relaxed in the order in
//! which they were written. The loop drains the list once the closure has returned.
//!
//! Two kinds of search spill from their first edge. On a wide frontier nearly every look-up misses
//! the cache, and `drain` lets those misses overlap. A state that owns memory is lent to the closure
//! from the tree, which therefore cannot change meanwhile.

use alloc::vec::Vec;
use core::mem::needs_drop;

use super::Id;
use super::memory::try_push;
use super::store::{BATCH, Locate};
use super::tree::{Tree, View};
use crate::edges::Sink;
use crate::error::Error;

/// The edges that a closure has written, and that are yet to be relaxed.
#[derive(Clone)]
pub(crate) struct Spill<S, C, L> {
    list: Vec<(S, C, L)>,
    /// It passes the length of the list if memory was refused.
    written: usize,
}

impl<S, C, L> Spill<S, C, L> {
    pub(crate) const fn new() -> Self {
        Self { list: Vec::new(), written: 0 }
    }

    /// Forgets the edges that a panic may have left.
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.written = 0;
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.written
    }

    #[cold]
    #[inline(never)]
    fn take_out_of_line(&mut self, state: S, cost: C, label: L) {
        self.take(state, cost, label);
    }

    /// Hands the edges to `relax`, in order, each with its key. `owner` has the tree.
    #[inline(always)]
    pub(crate) fn drain<O, D>(
        &mut self,
        owner: &mut O,
        tree_of: impl Fn(&O) -> &Tree<S, D, L>,
        store: &impl Locate<S>,
        mut relax: impl FnMut(&mut O, u64, (S, C, L)) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut edges, mut keys) = (self.list.drain(..), [0; BATCH]);
        if core::mem::take(&mut self.written) != edges.len() {
            return Err(Error::OutOfMemory);
        }
        while edges.len() > 0 {
            let (tree, keys) = (tree_of(owner), &mut keys[..edges.len().min(BATCH)]);
            for (key, (state, ..)) in keys.iter_mut().zip(edges.as_slice()) {
                *key = store.key(state);
                tree.prefetch_slot(store, *key);
            }
            keys.iter().for_each(|&key| tree.prefetch_node(store, key));
            keys.iter().zip(&mut edges).try_for_each(|(&key, edge)| relax(owner, key, edge))?;
        }
        Ok(())
    }
}

impl<S, C, L> Sink<S, C, L> for Spill<S, C, L> {
    #[inline(always)]
    fn take(&mut self, state: S, cost: C, label: L) {
        self.written += 1;
        let _ = try_push(&mut self.list, (state, cost, label));
    }
}

struct TreeSink<'a, S, C, L, D, F> {
    tree: View<'a, S, D, L>,
    relax: F,
    spill: &'a mut Spill<S, C, L>,
}

impl<S, C, L, D, F> Sink<S, C, L> for TreeSink<'_, S, C, L, D, F>
where
    F: FnMut(&mut View<'_, S, D, L>, S, &C, L) -> Option<(S, L)>,
{
    #[inline(always)]
    fn take(&mut self, state: S, cost: C, label: L) {
        if let Some((state, label)) = (self.relax)(&mut self.tree, state, &cost, label) {
            self.tree.close();
            self.spill.take_out_of_line(state, cost, label);
        }
    }
}

/// Has `write` call the closure on the state of node `from`. Each edge goes to `relax`, which gives
/// back what it leaves for `spill`. Drain that afterwards, also after an error.
#[inline(always)]
pub(crate) fn call_closure<'a, S: Clone, C, L, D, T>(
    tree: View<'a, S, D, L>,
    from: Id,
    spill: &'a mut Spill<S, C, L>,
    relax: impl FnMut(&mut View<'_, S, D, L>, S, &C, L) -> Option<(S, L)>,
    write: impl FnOnce(&S, &mut dyn Sink<S, C, L>) -> T,
) -> T {
    if needs_drop::<S>() {
        return write(&tree.node(from).state, spill);
    }
    let state = tree.node(from).state.clone();
    write(&state, &mut TreeSink { tree, relax, spill })
}
