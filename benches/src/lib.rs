//! What the benchmark programs share: problems, the contenders that solve them, and the report.
//!
//! Whatever calls a search is generic, so it is compiled only in the program that races it.

mod clock;
pub mod data;
pub mod means;
pub mod problems;
pub mod race;
pub mod report;
pub mod sides;

/// Runs the Rust in the pages of the manual that use a peer.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/modelling.md")]
    struct Modelling;
    #[doc = include_str!("../../docs/from-pathfinding.md")]
    struct FromPathfinding;
}
