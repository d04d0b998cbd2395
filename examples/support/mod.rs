//! What the examples share: the command line, reading input, and drawing.

// Each example compiles this module, and uses only a part of it.
#![allow(dead_code)]

pub mod batch;
pub mod cli;
pub mod input;
pub mod json;
pub mod paint;
pub mod puzzle;
