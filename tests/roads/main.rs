//! `Graph`: edits, ids, preparing, trips and tables.

mod budgets;
mod building;
mod memory;
mod model;
mod overflow;
mod pitfalls;
mod preparing;
mod samples;
mod scale;
mod sequences;
#[cfg(feature = "std")]
mod sources;
#[cfg(feature = "rayon")]
mod threads;
