use super::model::{Board, Slide, Slides};
use crate::support::cli::joined;
use crate::support::paint::{Ink, Palette};

pub fn slides(path: &Slides, is_proven: bool, palette: Palette) -> String {
    let square = |square: u32| match path.start().tile(square) {
        0 => palette.paint(" .", Ink::Faint),
        tile => palette.paint(&format!("{tile:>2}"), Ink::Mark),
    };
    let board = joined((0..4).map(|row| joined((4 * row..4 * row + 4).map(square), " ")), "\n");

    let slide = |(before, after, slide): (&Board, &Board, &Slide)| {
        let filled = (0..16).find(|&square| before.tile(square) == 0).unwrap_or(0);
        palette.paint(&format!("{} {slide:?}", after.tile(filled)).to_lowercase(), Ink::Route)
    };
    let slides: Vec<String> = path.steps().map(slide).collect();
    let slides: String = slides.chunks(8).map(|line| line.join(", ") + "\n").collect();
    let verdict = match (path.cost(), is_proven) {
        (count, true) => format!("No fewer than these {count} slides put the tiles in order."),
        (count, false) => {
            format!("These {count} slides put the tiles in order, though fewer may do.")
        }
    };
    format!("{board}\n{slides}{verdict}\n")
}
