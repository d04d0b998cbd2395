//! Baekjoon 1445, with a **tuple cost**: reach the flower through as little garbage as possible,
//! and then past as little as possible. Tuples add by part and compare in order, which is just that.

use bestfirst::{Error, Path, dijkstra};

/// Column and row.
pub type Cell = (u32, u32);

/// Garbage cells entered, then clean cells entered that share a side with garbage.
pub type Toll = (u32, u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Clean,
    BesideGarbage,
    Garbage,
}

pub struct Forest {
    pub width: u32,
    pub height: u32,
    pub start: Cell,
    pub flower: Cell,
    ground: Vec<Ground>,
}

impl Forest {
    pub fn best_walk(&self) -> Result<Option<Path<Cell, Toll>>, Error> {
        dijkstra(
            self.start,
            |&cell, out| out.extend(self.around(cell).map(|next| (next, self.toll(next)))),
            |&cell| cell == self.flower,
        )
    }

    #[inline]
    pub fn around(&self, (x, y): Cell) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.width, self.height);
        let sides = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        sides.into_iter().filter(move |&(x, y)| x < width && y < height)
    }

    #[inline]
    pub fn toll(&self, (x, y): Cell) -> Toll {
        let ground = self.ground[(y * self.width + x) as usize];
        ((ground == Ground::Garbage).into(), (ground == Ground::BesideGarbage).into())
    }

    pub fn new(
        width: u32,
        height: u32,
        start: Cell,
        flower: Cell,
        is_garbage: impl Fn(Cell) -> bool,
    ) -> Self {
        let bare = Self { width, height, start, flower, ground: Vec::new() };
        let ground_at = |cell: Cell| match cell {
            _ if cell == start || cell == flower => Ground::Clean,
            _ if is_garbage(cell) => Ground::Garbage,
            _ if bare.around(cell).any(&is_garbage) => Ground::BesideGarbage,
            _ => Ground::Clean,
        };
        Self {
            ground: (0..width * height).map(|at| ground_at((at % width, at / width))).collect(),
            ..bare
        }
    }
}
