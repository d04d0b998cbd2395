//! The library's tests, in one program so that they link once.

mod reference;
mod samples;

mod answers;
mod costs;
mod effort;
mod family;
#[cfg(feature = "std")]
mod files;
mod graph;
mod grid;
mod memory;
mod misbehaving;
mod pitfalls;
mod properties;
mod scale;
mod search;
mod wide;
