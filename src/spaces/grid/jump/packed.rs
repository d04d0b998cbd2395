use crate::spaces::grid::moves::Heading;
use crate::spaces::grid::point::Point;

/// A cell or a step in one word, with its row in the upper half, so that a move is one sum.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Packed(u64);

impl Packed {
    #[inline]
    pub(super) fn cell((x, y): Point) -> Self {
        Self(u64::from(x) | u64::from(y) << 32)
    }

    #[inline]
    pub(super) fn step(Heading { dx, dy }: Heading) -> Self {
        Self((i64::from(dx) + (i64::from(dy) << 32)) as u64)
    }

    #[inline]
    pub(super) fn advance(self, step: Self, times: u64) -> Self {
        Self(self.0.wrapping_add(step.0.wrapping_mul(times)))
    }

    #[inline]
    pub(super) fn point(self) -> Point {
        (self.0 as u32, (self.0 >> 32) as u32)
    }
}
