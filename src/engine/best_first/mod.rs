//! The best-first step, which Dijkstra, A* and all their variants drive.
//!
//! A [`Side`] is the memory of a search, a [`Guide`] orders its queue, and an [`Expander`] gives the
//! edges of a state. A [`Driver`] puts the three together, and holds the step and the loop over it.
//!
//! Only a settled node is ever a parent, and a settled node never changes. So the parents cannot
//! form a cycle, and every node's cost is exactly that of its path, whatever the closures do.

mod driver;
mod guide;
mod meeting;
mod side;

pub(crate) use driver::{Closure, Driver, Expander, Expansion, Relaxed, find_path_once};
pub(crate) use guide::{Backward, Forward, Guide, Heuristic};
pub(crate) use meeting::Meeting;
pub(crate) use side::Side;
