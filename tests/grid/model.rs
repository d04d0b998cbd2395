//! A map as plain lists, with the rules as written and answers by plain relaxation.

use std::collections::VecDeque;

use bestfirst::Path;
use bestfirst::spaces::{Grid, Length, Moves, Point};

pub const MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::EightCuttingCorners];

#[derive(Clone, PartialEq)]
pub struct Model {
    pub width: u32,
    pub height: u32,
    pub moves: Moves,
    pub open: Vec<bool>,
    pub costs: Vec<u32>,
}

impl Model {
    pub fn of(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let open = cells().map(|cell| grid.is_open(cell)).collect();
        let costs = cells().map(|cell| grid.cost(cell).unwrap()).collect();
        Self { width, height, moves: grid.moves(), open, costs }
    }

    pub fn index(&self, (x, y): Point) -> usize {
        (y * self.width + x) as usize
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    pub fn is_open(&self, (x, y): Point) -> bool {
        x < self.width && y < self.height && self.open[self.index((x, y))]
    }

    /// `None` if the step is illegal.
    pub fn step(&self, from: Point, to: Point) -> Option<Length> {
        if !self.is_open(from) || !self.is_open(to) {
            return None;
        }
        let beside =
            u8::from(self.is_open((from.0, to.1))) + u8::from(self.is_open((to.0, from.1)));
        let cost = self.costs[self.index(to)];
        match (from.0.abs_diff(to.0), from.1.abs_diff(to.1), self.moves, beside) {
            (0, 1, ..) | (1, 0, ..) => Some(Length::new(cost, 0)),
            (1, 1, Moves::Eight, 2) | (1, 1, Moves::EightCuttingCorners, 1..) => {
                Some(Length::new(0, cost))
            }
            _ => None,
        }
    }

    /// The length of the path's steps, each of which must be legal.
    pub fn walk(&self, path: &Path<Point, Length>) -> Length {
        assert!(self.is_open(*path.start()));
        path.states()
            .windows(2)
            .map(|step| self.step(step[0], step[1]).expect("a legal step"))
            .sum()
    }

    pub fn lengths_from(&self, start: Point) -> Vec<Option<Length>> {
        self.relax(&[(start, Length::ZERO)], |near, far| self.step(near, far))
    }

    pub fn lengths_to(&self, sources: &[(Point, Length)]) -> Vec<Option<Length>> {
        self.relax(sources, |near, far| self.step(far, near))
    }

    fn relax(
        &self,
        sources: &[(Point, Length)],
        step: impl Fn(Point, Point) -> Option<Length>,
    ) -> Vec<Option<Length>> {
        let mut lengths = vec![None; self.open.len()];
        let mut offers: VecDeque<_> =
            sources.iter().copied().filter(|&(cell, _)| self.is_open(cell)).collect();
        while let Some((near, length)) = offers.pop_front() {
            if lengths[self.index(near)].is_none_or(|known| length < known) {
                lengths[self.index(near)] = Some(length);
                let round =
                    |n: u32| ((near.0 + n % 3).wrapping_sub(1), (near.1 + n / 3).wrapping_sub(1));
                offers.extend(
                    (0..9).map(round).filter_map(|far| Some((far, length + step(near, far)?))),
                );
            }
        }
        lengths
    }

    /// The length if nothing were in the way.
    pub fn distance(&self, from: Point, to: Point) -> Length {
        let (wide, high) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        match self.moves {
            Moves::Four => Length::new(wide + high, 0),
            _ => Length::new(wide.abs_diff(high), wide.min(high)),
        }
    }

    /// Whether no cell and no move is easier than on the other map.
    pub fn is_as_hard_as(&self, other: &Self) -> bool {
        let rank = |moves| MOVES.iter().position(|&known| known == moves);
        rank(self.moves) <= rank(other.moves)
            && self.open.iter().zip(&other.open).all(|(now, then)| now <= then)
            && self.costs.iter().zip(&other.costs).all(|(now, then)| now >= then)
    }
}
