use bestfirst::Path;

use super::model::{Board, Slide};
use crate::support::cli::joined;
use crate::support::paint::{Ink, Palette};

pub fn slides(path: &Path<Board, u32, Slide>, palette: Palette) -> String {
    let square = |square: u32| match path.start().tile(square) {
        0 => palette.paint(" .", Ink::Faint),
        tile => palette.paint(&format!("{tile:>2}"), Ink::Mark),
    };
    let board = joined((0..4).map(|row| joined((4 * row..4 * row + 4).map(square), " ")), "\n");

    let slide = |(boards, slide): (&[Board], &Slide)| {
        let filled = (0..16).find(|&square| boards[0].tile(square) == 0).unwrap_or(0);
        palette.paint(&format!("{} {slide:?}", boards[1].tile(filled)).to_lowercase(), Ink::Route)
    };
    let slides: Vec<String> = path.states().windows(2).zip(path.labels()).map(slide).collect();
    let slides: String = slides.chunks(8).map(|line| line.join(", ") + "\n").collect();
    format!("{board}\n{slides}No fewer than these {} slides put the tiles in order.\n", path.cost())
}
