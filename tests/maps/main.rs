//! `Grid` as a game uses it: edits, preparation, and what a unit needs.

mod live;
mod model;
mod sequence;

mod effort;
mod fields;
mod lines;
mod memory;
mod repairs;
mod sequences;
mod units;
