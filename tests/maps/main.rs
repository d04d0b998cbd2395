//! `Grid` as a game uses it: edits, preparation, and what a unit needs.

mod model;
mod sequence;

mod effort;
mod lines;
mod memory;
mod sequences;
mod units;
