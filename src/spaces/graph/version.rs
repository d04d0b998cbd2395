//! Tells a paused query whether it is given the graph that it began on.

use core::sync::atomic::{AtomicUsize, Ordering};

/// A graph's own number, and a count of its edits. A clone is another graph.
#[derive(Debug)]
pub(super) struct Version(Stamp);

/// What a query keeps of a [`Version`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    graph: usize,
    edits: u64,
}

impl Version {
    pub(super) fn new() -> Self {
        static GRAPHS: AtomicUsize = AtomicUsize::new(0);
        #[cfg(target_has_atomic = "ptr")]
        let graph = GRAPHS.fetch_add(1, Ordering::Relaxed);
        #[cfg(not(target_has_atomic = "ptr"))]
        let graph = {
            let graph = GRAPHS.load(Ordering::Relaxed);
            GRAPHS.store(graph.wrapping_add(1), Ordering::Relaxed);
            graph
        };
        Self(Stamp { graph, edits: 0 })
    }

    pub(super) fn advance(&mut self) {
        self.0.edits += 1;
    }

    pub(super) fn stamp(&self) -> Stamp {
        self.0
    }
}

impl Clone for Version {
    fn clone(&self) -> Self {
        Self::new()
    }
}
