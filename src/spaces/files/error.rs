use alloc::string::String;
use core::fmt;
use std::io;

/// Why a file could not be read, and on which line.
///
/// ```
/// use bestfirst::spaces::{Limits, ReadErrorKind, dimacs};
///
/// let error = dimacs::read_graph::<i64>("p sp 2 1\na 1 3 5\n".as_bytes(), Limits::default()).unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ReadErrorKind::Malformed, 2));
/// assert_eq!(error.message(), "there is no node 3; the nodes are 1 to 2");
/// assert_eq!(error.to_string(), "line 2: there is no node 3; the nodes are 1 to 2");
/// ```
#[derive(Debug)]
pub struct ReadError {
    pub(super) kind: ReadErrorKind,
    pub(super) line: usize,
    pub(super) message: String,
    pub(super) source: Option<io::Error>,
}

/// The kinds of [`ReadError`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The reader failed; the error's `source` says how.
    Io,
    /// The file breaks its format, is cut off, or disagrees with itself or with its map or graph.
    Malformed,
    /// The file is past the [`Limits`](super::Limits), or does not fit in memory.
    TooLarge,
    /// An edge is negative, which the [`Limits`](super::Limits) forbid.
    NegativeCost,
}

impl ReadError {
    /// The kind of fault.
    #[must_use]
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line of the fault, from 1. For a file that ends too soon, its last line.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, without the line.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl core::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        self.source.as_ref().map(|cause| cause as _)
    }
}
