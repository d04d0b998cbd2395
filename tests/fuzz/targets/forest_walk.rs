#![no_main]
// The example's modules hold more than its reader.
#![allow(dead_code)]

#[path = "../../../examples/forest_walk/model.rs"]
mod model;
#[path = "../../../examples/forest_walk/read.rs"]
mod read;
#[path = "../../../examples/support/mod.rs"]
mod support;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(forest) = support::input::read_text(file).and_then(|text| read::forest(&text)) {
        assert!(forest.best_walk().unwrap().is_some());
    }
});
