//! The examples, through their command line.

#![cfg(feature = "std")]

mod command;

mod common;
mod demos;
mod files;
mod puzzles;
mod route;
