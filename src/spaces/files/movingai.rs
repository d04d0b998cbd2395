//! Maps (`.map`) and scenarios (`.scen`) of the Moving AI benchmarks. Needs the feature `std`.
//!
//! The cells `.`, `G` and `S` are open; `@`, `O`, `T` and `W` are blocked. **Water (`W`) is always
//! blocked here**, although the format lets water be crossed from water.
//!
//! Any line ends, a byte-order mark, tabs, blank lines and comments (`c`, `#`, `%`, `//`) are fine.
//! A scenario file has no count, so one that is cut at a line end or in its last number still reads.
//!
//! ```
//! use bestfirst::spaces::{Limits, movingai};
//!
//! let map = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
//! let grid = movingai::read_map(map.as_bytes(), Limits::default())?;
//! let scenarios = movingai::read_scenarios("version 1\n0 a.map 3 2 0 0 2 0 4\n".as_bytes(), &grid)?;
//!
//! let movingai::Scenario { start, goal, length, .. } = scenarios[0];
//! assert_eq!(grid.shortest_path(start, goal)?.unwrap().cost().as_f64(), length);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::format;
use alloc::vec::Vec;
use std::io::BufRead;

use super::lines::{Line, Lines};
use super::{Limits, ReadError};
use crate::engine::memory::try_push;
use crate::spaces::grid::{Grid, Point};

/// One query of a scenario file. The [module](self) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The group of queries of about this length.
    pub bucket: u32,
    /// Where the path starts.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
    /// The length that the file gives, which is rounded.
    pub length: f64,
}

/// Reads the lines `type octile`, `height H`, `width W` and `map`, and then H rows of W cells.
/// Steps on the map go eight ways and cut no corners, as in the benchmarks.
///
/// # Errors
///
/// A [`ReadError`] with the line of the first fault.
pub fn read_map(reader: impl BufRead, limits: Limits) -> Result<Grid, ReadError> {
    let mut lines = Lines::new(reader);
    let (width, height) = read_size(&mut lines, limits)?;
    lines.allow_longer(width as usize);

    let (mut open, mut rows) = (Vec::new(), 0);
    while let Some(line) = lines.next()? {
        rows += 1;
        if rows > height {
            return Err(line.malformed(format!("there are more rows than the header's {height}")));
        }
        for cell in line.text().chars() {
            try_push(&mut open, is_open(line, cell)?).map_err(|cause| line.too_large(cause))?;
        }
        let cells = line.text().len();
        if cells != width as usize {
            return Err(line
                .malformed(format!("row {rows} has {cells} cells, but the header says {width}")));
        }
    }
    if rows < height {
        let message =
            format!("the file ends after {rows} of its {height} rows (`#` starts a comment)");
        return Err(lines.last().malformed(message));
    }
    Grid::from_fn(width, height, |(x, y)| open[y as usize * width as usize + x as usize])
        .map_err(|cause| lines.last().too_large(cause))
}

fn read_size(lines: &mut Lines<impl BufRead>, limits: Limits) -> Result<(u32, u32), ReadError> {
    let line = lines.expect("its header, `type octile`")?;
    line.values::<0>(&["type", "octile"]).ok_or_else(|| line.unexpected("type octile"))?;

    let (mut width, mut height): (Option<u64>, Option<u64>) = (None, None);
    let (width, height) = loop {
        let line = lines.expect("its height and width")?;
        match (line.values(&["width"]), line.values(&["height"])) {
            (Some([word]), _) if width.is_none() => width = Some(line.parse("width", word)?),
            (_, Some([word])) if height.is_none() => height = Some(line.parse("height", word)?),
            _ => {
                return Err(line.unexpected(if height.is_none() {
                    "height ROWS"
                } else {
                    "width COLUMNS"
                }));
            }
        }
        if let (Some(width), Some(height)) = (width, height) {
            if line.within(u128::from(width) * u128::from(height), "cells", limits.cells)? == 0 {
                return Err(line.malformed("the map has no cells"));
            }
            break (width as u32, height as u32);
        }
    };

    let line = lines.expect("the line `map`")?;
    line.values::<0>(&["map"]).ok_or_else(|| line.unexpected("map"))?;
    Ok((width, height))
}

fn is_open(line: &Line, cell: char) -> Result<bool, ReadError> {
    match cell.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Ok(true),
        '@' | 'O' | 'T' | 'W' => Ok(false),
        _ => Err(line.malformed(format!("unknown cell {cell:?}; a cell is one of . G S @ O T W"))),
    }
}

/// Reads the line `version 1`, and then a query on each line: its bucket, the map's name, width and
/// height, the start's x and y, the goal's x and y, and the length. The name is not checked.
///
/// # Errors
///
/// A [`ReadError`] with the line of the first fault, such as a size that is not that of `grid`.
pub fn read_scenarios(reader: impl BufRead, grid: &Grid) -> Result<Vec<Scenario>, ReadError> {
    let mut lines = Lines::new(reader);
    let header = lines.expect("its header, `version 1`")?;
    if !matches!(header.values(&["version"]), Some(["1" | "1.0"])) {
        return Err(header.unexpected("version 1"));
    }
    let mut scenarios = Vec::new();
    while let Some(line) = lines.next()? {
        try_push(&mut scenarios, scenario(line, grid)?).map_err(|cause| line.too_large(cause))?;
    }
    Ok(scenarios)
}

fn scenario(line: &Line, grid: &Grid) -> Result<Scenario, ReadError> {
    // The map's name may hold spaces, so the numbers after it are counted from the end.
    let words: Vec<&str> = line.text().split_whitespace().collect();
    let &[bucket, _, .., width, height, start_x, start_y, goal_x, goal_y, length] = &words[..]
    else {
        return Err(line.unexpected("BUCKET MAP WIDTH HEIGHT X Y X Y LENGTH"));
    };
    let (width, height): (u32, u32) = (line.parse("width", width)?, line.parse("height", height)?);
    if (width, height) != (grid.width(), grid.height()) {
        return Err(line.malformed(format!(
            "the scenario is for a map of {width} x {height}, but this map is {} x {}",
            grid.width(),
            grid.height()
        )));
    }
    let point = |x: &str, y: &str| match (line.parse("x", x)?, line.parse("y", y)?) {
        (x, y) if x < width && y < height => Ok((x, y)),
        (x, y) => Err(line.malformed(format!("({x}, {y}) is off the map of {width} x {height}"))),
    };
    let length: f64 = line.parse("length", length)?;
    if !length.is_finite() {
        return Err(line.malformed(format!("bad length `{length}`: it must be finite")));
    }
    let bucket = line.parse("bucket", bucket)?;
    Ok(Scenario { bucket, start: point(start_x, start_y)?, goal: point(goal_x, goal_y)?, length })
}
