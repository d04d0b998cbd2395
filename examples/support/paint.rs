//! Pictures in the terminal.

use std::io::IsTerminal;

use super::cli::joined;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Faint,
    Route,
    Mark,
    Hazard,
}

#[derive(Clone, Copy)]
pub struct Palette {
    has_colour: bool,
}

/// A picture with a longer side fits on no screen.
const LONGEST_SIDE: u32 = 300;

impl Palette {
    pub fn for_stream(stream: &impl IsTerminal) -> Self {
        let is_unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        Self { has_colour: stream.is_terminal() && !is_unwanted && !is_dumb }
    }

    pub fn paint(self, text: &str, ink: Ink) -> String {
        let code = match ink {
            Ink::Faint if self.has_colour => "2",
            Ink::Route if self.has_colour => "1;32",
            Ink::Mark if self.has_colour => "1;33",
            Ink::Hazard if self.has_colour => "31",
            _ => return text.to_owned(),
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }

    /// A picture of `cell(x, y)`, row by row, with a space between columns to keep cells square.
    pub fn picture(
        self,
        (width, height): (u32, u32),
        cell: impl Fn(u32, u32) -> (char, Ink),
    ) -> String {
        let painted = |(symbol, ink): (char, Ink)| self.paint(&symbol.to_string(), ink);
        let row = |y: u32| joined((0..width).map(|x| painted(cell(x, y))), " ");
        (0..height).map(|y| row(y).trim_end().to_owned() + "\n").collect()
    }
}

/// For a map that is too large to draw, the points where the route turns; otherwise `None`.
pub fn turns_if_too_large((width, height): (u32, u32), route: &[(u32, u32)]) -> Option<String> {
    (width.max(height) > LONGEST_SIDE).then(|| {
        let step = |to: usize| {
            let ((x, y), (next_x, next_y)) = (route.get(to.checked_sub(1)?)?, route.get(to)?);
            Some((x.cmp(next_x), y.cmp(next_y)))
        };
        let turns = (0..route.len()).filter(|&at| at == 0 || step(at) != step(at + 1));
        let turns = joined(turns.map(|at| format!("{:?}", route[at])), " ");
        format!("The map is too large to draw. The route's corners, as (x, y): {turns}\n")
    })
}
