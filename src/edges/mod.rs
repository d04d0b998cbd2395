//! What a `neighbors` closure writes to and returns, and how it is called.

mod adapters;
mod calling;
mod outcome;
mod writers;

pub(crate) use adapters::Forwarding;
pub(crate) use calling::{list_edges, list_steps, write_edges, write_steps};
pub use outcome::Outcome;
pub(crate) use writers::Sink;
pub use writers::{Edges, Steps};
