//! Programmers 87694, on a **doubled grid**: walk along the outer outline of some rectangles.
//! Doubling puts a cell between sides that are one unit apart, so the walk cannot hop across.

use bestfirst::{Error, Path, Search, bfs};

/// A point of the doubled grid.
pub type Cell = (u16, u16);

/// The doubled grid has a margin, so that the outside is one piece that includes `(0, 0)`.
pub fn doubled(x: u16, y: u16) -> Cell {
    (2 * x + 1, 2 * y + 1)
}

pub struct Outline {
    pub size: (u16, u16),
    cells: Vec<bool>,
}

impl Outline {
    /// Its cost is twice the distance.
    pub fn walk(&self, from: Cell, to: Cell) -> Result<Option<Path<Cell, usize>>, Error> {
        bfs(from, |&cell, out| out.extend(self.onward(cell)), |&cell| cell == to)
    }

    #[inline]
    pub fn onward(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        sides(cell).into_iter().filter(|&next| self.holds(next))
    }

    #[inline]
    pub fn holds(&self, cell: Cell) -> bool {
        index(self.size, cell).is_some_and(|at| self.cells[at])
    }

    /// The ground cells that have an outside cell among their eight neighbours. A rectangle is its
    /// lower left and upper right cell.
    pub fn of(rectangles: &[(Cell, Cell)]) -> Result<Self, Error> {
        let size =
            rectangles.iter().fold((1, 1), |(w, h), &(_, (x, y))| (w.max(x + 2), h.max(y + 2)));
        let at = |(x, y): Cell| usize::from(y) * usize::from(size.0) + usize::from(x);
        let mut ground = vec![false; at((0, size.1))];
        for &((left, bottom), (right, top)) in rectangles {
            (bottom..=top).for_each(|y| ground[at((left, y))..=at((right, y))].fill(true));
        }

        let is_ground = |cell: Cell| index(size, cell).map(|at| ground[at]);
        let onward =
            |cell: Cell| sides(cell).into_iter().filter(|&next| is_ground(next) == Some(false));
        let mut flood = Search::dense(ground.len(), |&cell: &Cell| at(cell));
        let outside = flood.bfs_all([(0, 0)], |&cell, out| out.extend(onward(cell)), None)?;

        let mut cells = vec![false; ground.len()];
        for (&(x, y), _) in outside.iter() {
            let block = (x.saturating_sub(1)..=x + 1)
                .flat_map(|x| (y.saturating_sub(1)..=y + 1).map(move |y| (x, y)));
            block
                .filter(|&cell| is_ground(cell) == Some(true))
                .for_each(|cell| cells[at(cell)] = true);
        }
        Ok(Self { size, cells })
    }
}

#[inline]
fn sides((x, y): Cell) -> [Cell; 4] {
    [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]
}

#[inline]
fn index((width, height): (u16, u16), (x, y): Cell) -> Option<usize> {
    (x < width && y < height).then(|| usize::from(y) * usize::from(width) + usize::from(x))
}
