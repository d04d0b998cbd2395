use std::collections::HashSet;

use bestfirst::Path;
use bestfirst::spaces::{Grid, Length, Point};

use crate::support::cli::joined;
use crate::support::paint::{Ink, Palette, turns_if_too_large};

/// One query, and what the search made of it.
pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub start: Point,
    pub goal: Point,
    pub expanded: Vec<Point>,
    pub path: Option<Path<Point, Length>>,
}

impl Scene<'_> {
    fn route(&self) -> &[Point] {
        self.path.as_ref().map_or(&[], Path::states)
    }

    fn caption(&self) -> String {
        let outcome = self
            .path
            .as_ref()
            .map_or("no path".to_owned(), |path| format!("length {:.8}", path.cost()));
        format!(
            "From {:?} to {:?}: {outcome}, {} cells expanded",
            self.start,
            self.goal,
            self.expanded.len()
        )
    }

    pub fn text(&self, palette: Palette) -> String {
        let size = (self.grid.width(), self.grid.height());
        let picture = turns_if_too_large(size, self.route()).unwrap_or_else(|| {
            let (route, expanded): (HashSet<&Point>, HashSet<&Point>) =
                (self.route().iter().collect(), self.expanded.iter().collect());
            palette.picture(size, |x, y| match (x, y) {
                point if point == self.start => ('S', Ink::Mark),
                point if point == self.goal => ('G', Ink::Mark),
                point if route.contains(&point) => ('*', Ink::Route),
                point if expanded.contains(&point) => ('o', Ink::Hazard),
                point if self.grid.is_open(point) => ('.', Ink::Faint),
                _ => ('#', Ink::Plain),
            })
        });
        format!("{picture}{} (o, and on the path *).\n", self.caption())
    }

    pub fn svg(&self) -> String {
        let (width, height) = (self.grid.width(), self.grid.height());
        let scale = (800 / width.max(height)).max(1);
        let pen = (3.0 / f64::from(scale)).max(0.3);
        let expanded: HashSet<&Point> = self.expanded.iter().collect();
        let end = |(x, y): Point, colour: &str| {
            format!(r#"<circle cx="{x}.5" cy="{y}.5" r="{:.2}" fill="{colour}"/>"#, 2.0 * pen)
        };
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#f7f5ef"/>
<path fill="#39424e" shape-rendering="crispEdges" d="{}"/>
<path fill="#9ecbf0" shape-rendering="crispEdges" d="{}"/>
<polyline fill="none" stroke="#e4572e" stroke-width="{pen:.2}" stroke-linejoin="round" points="{}"/>
{}
{}
</svg>
"##,
            width * scale,
            height * scale,
            self.caption(),
            self.area(|point| !self.grid.is_open(point)),
            self.area(|point| expanded.contains(&point)),
            joined(self.route().iter().map(|(x, y)| format!("{x}.5,{y}.5")), " "),
            end(self.start, "#2e933c"),
            end(self.goal, "#b3001b"),
        )
    }

    /// Path data for the cells that pass the test, with one rectangle for each run in a row.
    fn area(&self, is_inside: impl Fn(Point) -> bool) -> String {
        let mut data = String::new();
        for y in 0..self.grid.height() {
            let row: Vec<bool> = (0..self.grid.width()).map(|x| is_inside((x, y))).collect();
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] {
                    data += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                }
                x += run.len();
            }
        }
        data
    }
}
