/// What a file may hold. A header past a limit is refused at once, and within the limits a reader
/// allocates only for the lines that arrive and the nodes that they name.
///
/// The defaults admit the road graph of the USA, with its 24 million nodes and 58 million edges.
///
/// ```
/// use bestfirst::spaces::{Limits, ReadErrorKind, dimacs};
///
/// let file = "p sp 50000000 0".as_bytes();
/// let refused = dimacs::read_graph::<u64>(file, Limits::default()).unwrap_err();
/// assert_eq!(refused.kind(), ReadErrorKind::TooLarge);
///
/// let graph = dimacs::read_graph::<u64>(file, Limits::default().nodes(50_000_000))?;
/// assert_eq!(graph.node_count(), 50_000_000);
/// # Ok::<(), bestfirst::spaces::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(super) nodes: u32,
    pub(super) edges: u32,
    pub(super) cells: u32,
    pub(super) negative_costs: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl Limits {
    /// The default limits, which a `const` can hold.
    ///
    /// ```
    /// use bestfirst::spaces::Limits;
    ///
    /// const UPLOADS: Limits = Limits::new().cells(1_000_000);
    /// assert_eq!(UPLOADS, Limits::default().cells(1_000_000));
    /// ```
    pub const fn new() -> Self {
        Self { nodes: 30_000_000, edges: 80_000_000, cells: 100_000_000, negative_costs: true }
    }

    /// The most nodes of a graph: 30 million by default.
    pub const fn nodes(mut self, limit: u32) -> Self {
        self.nodes = limit;
        self
    }

    /// The most edges of a graph: 80 million by default.
    pub const fn edges(mut self, limit: u32) -> Self {
        self.edges = limit;
        self
    }

    /// The most cells of a map: 100 million by default.
    pub const fn cells(mut self, limit: u32) -> Self {
        self.cells = limit;
        self
    }

    /// Whether an edge may be negative, as it may by default. If not, the error names its line.
    pub const fn negative_costs(mut self, allowed: bool) -> Self {
        self.negative_costs = allowed;
        self
    }
}
