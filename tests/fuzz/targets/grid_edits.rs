#![no_main]

#[path = "../../maps/model.rs"]
mod model;
#[path = "../../maps/sequence.rs"]
mod sequence;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    let turns = (choices.len() / 40).min(12) as u32;
    sequence::play(|below| u32::from(choices.next().unwrap_or(0)) % below, turns);
});
