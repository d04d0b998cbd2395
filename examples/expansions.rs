//! Draws the cells that four searches expand on one trip. It makes the picture in the README:
//! `cargo run --example expansions > docs/map.svg`

mod support;
#[path = "movingai/svg.rs"]
mod svg;

use std::collections::HashSet;
use std::process::ExitCode;

use bestfirst::spaces::{Grid, GridSearch, Length, Point};
use bestfirst::{Error, Path};
use support::cli::{self, Fallible, joined};
use svg::area;

const SIZE: (u32, u32) = (96, 54);
const START: Point = (30, 27);
const GOAL: Point = (88, 30);

/// Each is a left, a top, a width and a height.
const WALLS: [[u32; 4]; 12] = [
    [16, 0, 1, 20],
    [16, 25, 1, 22],
    [17, 12, 12, 1],
    [34, 12, 24, 1],
    [57, 13, 1, 29],
    [22, 41, 35, 1],
    [44, 0, 1, 7],
    [68, 6, 1, 48],
    [69, 20, 18, 1],
    [78, 28, 1, 17],
    [79, 36, 17, 1],
    [36, 46, 1, 8],
];

/// Each is a column, a row and a radius.
const ROCKS: [[u32; 3]; 12] = [
    [6, 9, 3],
    [8, 36, 4],
    [24, 20, 2],
    [25, 34, 2],
    [39, 20, 3],
    [41, 33, 3],
    [50, 26, 2],
    [51, 36, 2],
    [50, 47, 2],
    [63, 30, 2],
    [27, 5, 2],
    [80, 11, 3],
];

const PIXELS_FOR_A_CELL: u32 = 4;
const MARGIN: u32 = 3;
const HEADING: u32 = 6;

type Method =
    fn(&mut GridSearch, &Grid, Point, Point) -> Result<Option<Path<Point, Length>>, Error>;

fn is_open((x, y): Point) -> bool {
    let is_wall = |&[left, top, width, height]: &[u32; 4]| {
        (left..left + width).contains(&x) && (top..top + height).contains(&y)
    };
    let is_rock = |&[column, row, radius]: &[u32; 3]| {
        x.abs_diff(column).pow(2) + y.abs_diff(row).pow(2) <= radius * (radius + 1)
    };
    !WALLS.iter().any(is_wall) && !ROCKS.iter().any(is_rock)
}

/// One search's part of the picture, with its corner at the origin.
fn panel(name: &str, method: Method, grid: &Grid) -> Fallible<String> {
    let mut search = GridSearch::new();
    let path = method(&mut search, grid, START, GOAL)?.ok_or("the goal is cut off")?;
    let expanded: HashSet<Point> = search.settled().map(|(&cell, _)| cell).collect();
    let (width, height) = SIZE;
    // Single cells would be lost under the path, so a few are drawn as dots on top of it.
    let (shading, dots) = if expanded.len() > 500 {
        (area(SIZE, |cell| expanded.contains(&cell)), String::new())
    } else {
        let dot = |(&(x, y), _): (&Point, Length)| format!("M{x}.5 {y}.5h.01");
        (String::new(), joined(search.settled().map(dot), ""))
    };
    Ok(format!(
        r##"<text y="-1.6" font-weight="bold">{name}</text>
<text x="{width}" y="-1.6" text-anchor="end">{} cells expanded</text>
<rect width="{width}" height="{height}" fill="#f1eee6"/>
<path fill="#9ecbf0" shape-rendering="crispEdges" d="{shading}"/>
<path fill="#39424e" shape-rendering="crispEdges" d="{}"/>
<polyline fill="none" stroke="#e4572e" stroke-width=".6" stroke-linejoin="round" points="{}"/>
<path stroke="#1c7ed6" stroke-width="1.5" stroke-linecap="round" d="{dots}"/>
<circle cx="{}.5" cy="{}.5" r="1.5" fill="#2e933c"/>
<circle cx="{}.5" cy="{}.5" r="1.5" fill="#b3001b"/>"##,
        search.stats().expanded,
        area(SIZE, |cell| !grid.is_open(cell)),
        joined(path.states().iter().map(|(x, y)| format!("{x}.5,{y}.5")), " "),
        START.0,
        START.1,
        GOAL.0,
        GOAL.1,
    ))
}

fn picture() -> Fallible<String> {
    let grid = Grid::from_fn(SIZE.0, SIZE.1, is_open)?;
    let mut prepared = grid.clone();
    prepared.prepare()?;
    let panels = [
        panel("Dijkstra", GridSearch::dijkstra, &grid)?,
        panel("A*", GridSearch::astar, &grid)?,
        panel("Jump points", GridSearch::shortest_path, &grid)?,
        panel("Prepared grid", GridSearch::shortest_path, &prepared)?,
    ];
    let (across, down) = (SIZE.0 + MARGIN, SIZE.1 + HEADING + MARGIN);
    let placed = (0..).zip(panels).map(|(at, panel): (u32, String)| {
        let (x, y) = (MARGIN + at % 2 * across, HEADING + at / 2 * down);
        format!("<g transform=\"translate({x} {y})\">\n{panel}\n</g>")
    });
    let (width, height) = (MARGIN + 2 * across, 2 * down);
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="3.6" fill="#22272e">
<title>The cells that four searches expand, in blue, on one trip from green to red</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{}
</svg>
"##,
        width * PIXELS_FOR_A_CELL,
        height * PIXELS_FOR_A_CELL,
        joined(placed, "\n"),
    ))
}

fn main() -> ExitCode {
    cli::demo(
        "Usage: expansions > FILE.svg\n\nDraws the cells that Dijkstra, A*, jump points and a prepared grid expand on a built-in map.\n",
        picture,
    )
}
