#![no_main]

#[path = "../../grid/live.rs"]
mod live;
#[path = "../../grid/model.rs"]
mod model;
#[path = "../../grid/sequence.rs"]
mod sequence;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    let turns = (choices.len() / 40).min(12) as u32;
    let mut draw = |below| u32::from(choices.next().unwrap_or(0)) % below;
    if draw(2) == 0 { sequence::play(draw, turns) } else { live::play(draw, 3 * turns) }
});
