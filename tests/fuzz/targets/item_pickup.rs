#![no_main]
// The example's modules hold more than its reader.
#![allow(dead_code)]

#[path = "../../../examples/item_pickup/model.rs"]
mod model;
#[path = "../../../examples/item_pickup/read.rs"]
mod read;
#[path = "../../../examples/support/mod.rs"]
mod support;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(task) = support::input::read_text(file).and_then(|text| read::task(&text)) {
        let walk = task.outline.walk(task.character, task.item).unwrap();
        assert!(walk.is_none_or(|walk| walk.cost() % 2 == 0));
    }
});
