use std::collections::HashSet;

use bestfirst::Path;
use bestfirst::spaces::{Grid, Length, Point};

use crate::support::cli::joined;
use crate::support::paint::{Ink, Palette, turns_if_too_large};
use crate::svg::area;
use crate::world::length_of_legs;

/// One query, and what the search made of it.
pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub start: Point,
    pub goal: Point,
    pub expanded: Vec<Point>,
    pub path: Option<Path<Point, Length>>,
    /// The ends and turns of the path, if it was straightened.
    pub turns: Option<Vec<Point>>,
}

impl Scene<'_> {
    /// Points between which the route goes straight.
    fn route(&self) -> &[Point] {
        self.turns.as_deref().or(self.path.as_ref().map(Path::states)).unwrap_or_default()
    }

    /// One cell for each column or row that the route passes.
    fn cells_on_route(&self) -> HashSet<Point> {
        let cells_on_leg = |leg: &[Point]| {
            let (from, to) = (leg[0], leg[1]);
            let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
            (0..=steps).map(move |step| {
                let share = f64::from(step) / f64::from(steps);
                let between = |a: u32, b: u32| f64::from(a) * (1.0 - share) + f64::from(b) * share;
                (between(from.0, to.0).round() as u32, between(from.1, to.1).round() as u32)
            })
        };
        self.route().windows(2).flat_map(cells_on_leg).collect()
    }

    fn caption(&self) -> String {
        let outcome = self
            .path
            .as_ref()
            .map_or("no path".to_owned(), |path| format!("length {:.8}", path.cost()));
        let straightened = self
            .turns
            .as_ref()
            .map_or(String::new(), |turns| format!(", straightened {:.8}", length_of_legs(turns)));
        format!(
            "From {:?} to {:?}: {outcome}{straightened}, {} cells expanded",
            self.start,
            self.goal,
            self.expanded.len()
        )
    }

    fn corners_if_too_large(&self) -> Option<String> {
        let cells = self.path.as_ref().map_or(&[][..], Path::states);
        let mut text = turns_if_too_large((self.grid.width(), self.grid.height()), cells)?;
        if let Some(turns) = &self.turns {
            text += &format!(
                "Straightened: {}\n",
                joined(turns.iter().map(|turn| format!("{turn:?}")), " ")
            );
        }
        Some(text)
    }

    pub fn text(&self, palette: Palette) -> String {
        let size = (self.grid.width(), self.grid.height());
        let picture = self.corners_if_too_large().unwrap_or_else(|| {
            let (route, turns) = (self.cells_on_route(), self.turns.as_deref().unwrap_or_default());
            let expanded: HashSet<&Point> = self.expanded.iter().collect();
            palette.picture(size, |x, y| match (x, y) {
                point if point == self.start => ('S', Ink::Mark),
                point if point == self.goal => ('G', Ink::Mark),
                point if turns.contains(&point) => ('+', Ink::Route),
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
            area((width, height), |point| !self.grid.is_open(point)),
            area((width, height), |point| expanded.contains(&point)),
            joined(self.route().iter().map(|(x, y)| format!("{x}.5,{y}.5")), " "),
            end(self.start, "#2e933c"),
            end(self.goal, "#b3001b"),
        )
    }
}
