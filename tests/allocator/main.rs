//! Searches under an allocator that refuses a chosen request, and notes the blocks that it moves.

mod allocator;
#[cfg(feature = "std")]
mod copies;
mod refusals;
