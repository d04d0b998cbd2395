//! Every workload, built from seeds, with the contenders that run it.

// Each bench uses a part of this.
#![allow(dead_code)]

pub mod core;
mod family;
mod hostile;
mod problems;
pub mod race;
mod sides;
mod spaces;

use self::race::Judge;

pub fn run_all(judge: &mut dyn Judge) {
    core::run(judge);
    core::run_keyless(judge);
    core::run_growing(judge);
    hostile::run(judge);
    family::run(judge);
    spaces::run(judge);
}

/// The arguments that are not Cargo's own flags.
pub fn filter_words() -> Vec<String> {
    std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect()
}
