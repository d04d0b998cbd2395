//! `Graph`: edits, ids, turns, preparing, repairs, trips and tables.

mod budgets;
mod building;
mod lawless;
mod memory;
mod model;
mod overflow;
mod pitfalls;
mod preparing;
mod repairs;
mod samples;
mod scale;
mod sequences;
#[cfg(feature = "std")]
mod sources;
mod tables;
#[cfg(feature = "rayon")]
mod threads;
mod turns;
mod untouched;
