use bestfirst::Path;

use super::model::{Maze, Position};
use crate::support::cli::joined;
use crate::support::paint::{Ink, Palette};

pub fn moves(maze: &Maze, escape: &Path<Position, u64>, palette: Palette) -> String {
    let traps: Vec<usize> =
        (0..maze.trap_bit.len()).filter(|&room| maze.trap_bit[room] != 0).collect();
    let mut table =
        palette.paint("  from      to    time   total   traps sprung", Ink::Faint) + "\n";
    let mut total: u64 = 0;
    for (&from, &to) in escape.states().iter().zip(&escape.states()[1..]) {
        let times = maze.moves(from).filter(|&(next, _)| next == to).map(|(_, time)| time);
        let time = times.min().unwrap_or(0);
        total += time;
        let ink = if from.sprung == to.sprung { Ink::Route } else { Ink::Hazard };
        let room = palette.paint(&format!("{:>7}", to.room), ink);
        let sprung =
            joined(traps.iter().filter(|&&room| to.sprung & maze.trap_bit[room] != 0), " ");
        let sprung = if sprung.is_empty() { "-" } else { &sprung };
        table += &format!("{:>6} {room} {time:>7} {total:>7}   {sprung}\n", from.room);
    }
    format!(
        "{table}The way out takes {total}. A road is turned round while just one of its ends is sprung.\n"
    )
}
