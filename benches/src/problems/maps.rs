//! Tile maps, as a user would write them: a flat array of open cells with a border of walls.

use std::rc::Rc;

use bestfirst::spaces::{Grid, Point};
use fastrand::Rng;

use crate::sides::{Guided, Numbered, Problem, Unweighted, Weighted};

/// Close enough to 1 : √2 that routes on these maps compare as they do in real numbers.
pub const STRAIGHT: u32 = 5_741;
pub const DIAGONAL: u32 = 8_119;

const WAYS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

pub struct Tiles {
    pub width: u32,
    pub height: u32,
    open: Vec<bool>,
}

impl Tiles {
    fn new(width: u32, height: u32, mut is_open: impl FnMut(Point) -> bool) -> Self {
        let bordered = (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| (x, y)));
        let inside = |x: u32, y: u32| (1..=width).contains(&x) && (1..=height).contains(&y);
        let open = bordered.map(|(x, y)| inside(x, y) && is_open((x - 1, y - 1))).collect();
        Self { width, height, open }
    }

    pub fn of(grid: &Grid) -> Self {
        Self::new(grid.width(), grid.height(), |cell| grid.is_open(cell))
    }

    /// A fifth of the cells are walls, none of them on the rim.
    pub fn scattered(side: u32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let on_rim = |(x, y): Point| x.min(y) == 0 || x.max(y) == side - 1;
        Self::new(side, side, |cell| on_rim(cell) || rng.u8(..5) > 0)
    }

    /// Square rooms, with a door in each wall.
    pub fn rooms(side: u32, room: u32) -> Self {
        let (mut rng, rooms) = (Rng::with_seed(1), side.div_ceil(room));
        let doors: Vec<Point> =
            (0..rooms * rooms).map(|_| (rng.u32(..room - 1), rng.u32(..room - 1))).collect();
        Self::new(side, side, |(x, y)| {
            let door = doors[(y / room * rooms + x / room) as usize];
            (x % room < room - 1 || y % room == door.1)
                && (y % room < room - 1 || x % room == door.0)
        })
    }

    /// Corridors three cells wide, with one way between any two places.
    pub fn maze(side: u32) -> Self {
        let (mut rng, rooms) = (Rng::with_seed(2), side / 4);
        let mut parents: Vec<Option<Point>> = vec![None; (rooms * rooms) as usize];
        let at = |(x, y): Point| (y * rooms + x) as usize;
        let mut trail = vec![((0, 0), (0, 0))];
        while let Some(((x, y), parent)) = trail.pop() {
            if x < rooms && y < rooms && parents[at((x, y))].is_none() {
                parents[at((x, y))] = Some(parent);
                let mut next =
                    [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
                rng.shuffle(&mut next);
                trail.extend(next.map(|next| (next, (x, y))));
            }
        }
        let joined = |a: Point, b: Point| {
            b.0.max(b.1) < rooms && (parents[at(a)] == Some(b) || parents[at(b)] == Some(a))
        };
        Self::new(side, side, |(x, y)| match ((x / 4, y / 4), x % 4 == 3, y % 4 == 3) {
            (_, false, false) => true,
            ((x, y), true, false) => joined((x, y), (x + 1, y)),
            ((x, y), false, true) => joined((x, y), (x, y + 1)),
            (_, true, true) => false,
        })
    }

    /// For a cell on the map or its border.
    #[inline]
    pub fn is_open(&self, (x, y): Point) -> bool {
        self.open[(y.wrapping_add(1) * (self.width + 2) + x.wrapping_add(1)) as usize]
    }

    /// Trips between random open cells.
    pub fn trips(self, count: usize) -> Vec<Trip> {
        let (mut rng, tiles) = (Rng::with_seed(3), Rc::new(self));
        let cells = std::iter::repeat_with(|| (rng.u32(..tiles.width), rng.u32(..tiles.height)));
        let ends: Vec<Point> = cells.filter(|&cell| tiles.is_open(cell)).take(2 * count).collect();
        ends.chunks(2)
            .map(|ends| Trip { tiles: tiles.clone(), from: ends[0], to: ends[1] })
            .collect()
    }
}

/// Weighted, it goes eight ways and cuts no corner. Unweighted, it goes four ways.
pub struct Trip {
    pub tiles: Rc<Tiles>,
    pub from: Point,
    pub to: Point,
}

/// From corner to corner, each on a map of its own.
pub fn crossings(side: u32, count: u64) -> Vec<Trip> {
    let to = (side - 1, side - 1);
    (0..count)
        .map(|seed| Trip { tiles: Rc::new(Tiles::scattered(side, seed)), from: (0, 0), to })
        .collect()
}

impl Problem for Trip {
    type State = Point;

    fn start(&self) -> Point {
        self.from
    }

    #[inline]
    fn is_goal(&self, &cell: &Point) -> bool {
        cell == self.to
    }
}

impl Weighted for Trip {
    type Cost = u32;

    #[inline]
    fn edges(&self, (x, y): Point) -> impl Iterator<Item = (Point, u32)> {
        let tiles = &*self.tiles;
        WAYS.iter().filter_map(move |&(dx, dy)| {
            let next = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if dx == 0 || dy == 0 {
                return tiles.is_open(next).then_some((next, STRAIGHT));
            }
            let is_clear =
                tiles.is_open(next) && tiles.is_open((next.0, y)) && tiles.is_open((x, next.1));
            is_clear.then_some((next, DIAGONAL))
        })
    }

    fn each_edge(&self, (x, y): Point, mut visit: impl FnMut(Point, u32)) {
        let tiles = &*self.tiles;
        for (dx, dy) in WAYS {
            let next = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if !tiles.is_open(next) {
                continue;
            }
            if dx == 0 || dy == 0 {
                visit(next, STRAIGHT);
            } else if tiles.is_open((next.0, y)) && tiles.is_open((x, next.1)) {
                visit(next, DIAGONAL);
            }
        }
    }
}

impl Guided for Trip {
    #[inline]
    fn estimate(&self, &(x, y): &Point) -> u32 {
        let (dx, dy) = (x.abs_diff(self.to.0), y.abs_diff(self.to.1));
        dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
    }
}

impl Unweighted for Trip {
    #[inline]
    fn steps(&self, &(x, y): &Point) -> impl Iterator<Item = Point> + use<'_> {
        let sides = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let tiles = &*self.tiles;
        sides.into_iter().filter(|&next| tiles.is_open(next))
    }

    fn each_step(&self, &(x, y): &Point, mut visit: impl FnMut(Point)) {
        let tiles = &*self.tiles;
        for next in [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))] {
            if tiles.is_open(next) {
                visit(next);
            }
        }
    }
}

impl Numbered for Trip {
    fn numbering(&self) -> (usize, impl Fn(&Point) -> usize + Copy) {
        let Tiles { width, height, .. } = *self.tiles;
        ((width * height) as usize, move |&(x, y): &Point| (y * width + x) as usize)
    }
}

/// A king crosses an open board, so seven of each eight steps lead to a known square.
pub struct King {
    pub side: i32,
}

type Square = (i32, i32);

impl King {
    #[inline]
    fn is_on_board(&self, (x, y): Square) -> bool {
        (x as u32) < self.side as u32 && (y as u32) < self.side as u32
    }
}

impl Problem for King {
    type State = Square;

    fn start(&self) -> Square {
        (0, 0)
    }

    #[inline]
    fn is_goal(&self, &square: &Square) -> bool {
        square == (self.side - 1, self.side - 1)
    }
}

impl Unweighted for King {
    #[inline]
    fn steps(&self, &(x, y): &Square) -> impl Iterator<Item = Square> + use<'_> {
        WAYS.iter().map(move |&(dx, dy)| (x + dx, y + dy)).filter(|&next| self.is_on_board(next))
    }

    fn each_step(&self, &(x, y): &Square, mut visit: impl FnMut(Square)) {
        for (dx, dy) in WAYS {
            if self.is_on_board((x + dx, y + dy)) {
                visit((x + dx, y + dy));
            }
        }
    }
}

impl Numbered for King {
    fn numbering(&self) -> (usize, impl Fn(&Square) -> usize + Copy) {
        let side = self.side;
        ((side * side) as usize, move |&(x, y): &Square| (y * side + x) as usize)
    }
}
