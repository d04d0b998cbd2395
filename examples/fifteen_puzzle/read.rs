use super::model::Board;
use crate::support::input::{self, Fault};

pub fn board(text: &str) -> Result<Board, Fault> {
    let mut tiles: Vec<u8> = Vec::new();
    // Brackets are let through, so that a board can be pasted as an array.
    let text = text.replace(['[', ']'], " ");
    for (line, word) in input::words(&text) {
        let fault = |message: String| Fault::on_line(line, message);
        if tiles.len() == 16 {
            return Err(fault("there are more than 16 tiles".to_owned()));
        }
        let tile = input::number(word, "a tile", 0..=15).map_err(fault)? as u8;
        if tiles.contains(&tile) {
            return Err(fault(format!("tile {tile} is there twice")));
        }
        tiles.push(tile);
    }
    let too_few = |tiles: Vec<u8>| format!("the input ends after {} of its 16 tiles", tiles.len());
    Ok(Board::new(tiles.try_into().map_err(too_few)?))
}
