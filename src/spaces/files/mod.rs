//! Readers for the file formats of the field.

pub mod dimacs;
mod error;
mod limits;
mod lines;
pub mod movingai;

pub use error::{ReadError, ReadErrorKind};
pub use limits::Limits;
