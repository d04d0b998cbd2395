//! Shortest paths over any state and any cost.

#![no_std]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod algorithms;
mod budget;
mod cost;
mod edges;
mod engine;
mod error;
mod path;
mod reached;
mod search;
pub mod spaces;
mod state;

pub use algorithms::all_shortest::{ShortestPaths, all_shortest_paths};
pub use algorithms::astar::astar;
pub use algorithms::bellman_ford::{NegativeCycle, bellman_ford};
pub use algorithms::bfs::bfs;
pub use algorithms::bidirectional_bfs::bidirectional_bfs;
pub use algorithms::bidirectional_dijkstra::bidirectional_dijkstra;
pub use algorithms::dijkstra::dijkstra;
pub use algorithms::idastar::idastar;
pub use algorithms::k_shortest::k_shortest_paths;
pub use algorithms::pareto::{ParetoFront, pareto_front};
pub use algorithms::reach::{bfs_all, dijkstra_all};
pub use budget::{Budget, Stats};
pub use cost::{Cost, Criteria, FloatCost, NumCost};
pub use edges::{Edges, Outcome, Steps};
pub use engine::store::{Dense, DenseIndex, Hashed, OwnIndex, Store};
pub use error::Error;
pub use path::Path;
pub use reached::Reached;
pub use search::Search;
pub use state::State;
