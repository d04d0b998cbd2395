//! The lazy, inexact and structural searches, and the hardest inputs of all the rest. They are a
//! program of their own, so that neither this nor `library` takes long to build.

#[allow(dead_code)]
#[path = "../library/reference.rs"]
mod reference;
#[allow(dead_code)]
#[path = "../library/samples.rs"]
mod samples;

mod graphs;

mod awkward_costs;
mod budgets;
mod conveniences;
mod depths;
mod free_steps;
mod growth;
mod guided_lists;
mod inexact;
mod interruptions;
mod large;
mod reach;
mod traversals;
