#![no_main]
// The example's modules hold more than its reader.
#![allow(dead_code)]

#[path = "../../../examples/fifteen_puzzle/model.rs"]
mod model;
#[path = "../../../examples/fifteen_puzzle/read.rs"]
mod read;
#[path = "../../../examples/support/mod.rs"]
mod support;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(board) = support::input::read_text(file).and_then(|text| read::board(&text)) {
        assert_eq!((0..16).fold(0, |seen: u16, square| seen | 1 << board.tile(square)), u16::MAX);
    }
});
