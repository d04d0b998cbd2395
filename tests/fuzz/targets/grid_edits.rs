#![no_main]

#[path = "../../maps/live.rs"]
mod live;
#[path = "../../maps/model.rs"]
mod model;
#[path = "../../maps/sequence.rs"]
mod sequence;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    let turns = (choices.len() / 40).min(12) as u32;
    let mut draw = |below| u32::from(choices.next().unwrap_or(0)) % below;
    if draw(2) == 0 { sequence::play(draw, turns) } else { live::play(draw, 3 * turns) }
});
