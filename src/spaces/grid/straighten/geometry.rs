//! Legs between the middles of cells.

use crate::spaces::grid::moves::Heading;
use crate::spaces::grid::point::Point;

#[inline]
pub(super) fn offset(from: Point, to: Point) -> (i64, i64) {
    (i64::from(to.0) - i64::from(from.0), i64::from(to.1) - i64::from(from.1))
}

pub(super) fn is_straight([from, by, to]: [Point; 3]) -> bool {
    let (first, second) = (offset(from, by), offset(by, to));
    first.0 * second.1 == first.1 * second.0
        && Heading::towards(from, by) == Heading::towards(by, to)
}

/// How many steps a king would take.
#[inline]
pub(super) fn steps(from: Point, to: Point) -> u32 {
    from.0.abs_diff(to.0).max(from.1.abs_diff(to.1))
}

/// The distance in 65,536ths of a cell, to within one.
#[inline]
pub(super) fn length(from: Point, to: Point) -> i64 {
    let (wide, high) = offset(from, to);
    let square = wide * wide + high * high;
    // Only `std` has the processor's square root.
    #[cfg(feature = "std")]
    return ((square as f64).sqrt() * 65_536.0) as i64;
    #[cfg(not(feature = "std"))]
    return (u128::from(square.unsigned_abs()) << 32).isqrt() as i64;
}

/// A leg, seen from its corner.
pub(super) struct Leg {
    corner: Point,
    pub(super) steps: u32,
    /// What a step adds on each axis, in 2³²nds of a cell.
    step: [i64; 2],
}

impl Leg {
    #[inline]
    pub(super) fn new(corner: Point, end: Point) -> Self {
        let (steps, (wide, high)) = (steps(corner, end), offset(corner, end));
        Self { corner, steps, step: [wide, high].map(|all| (all << 32) / i64::from(steps.max(1))) }
    }

    /// The cell nearest to the point `steps` along the leg, which must not be past its end.
    #[inline]
    pub(super) fn cell(&self, steps: u32) -> Point {
        let [wide, high] =
            self.step.map(|step| ((step * i64::from(steps) + (1 << 31)) >> 32) as i32);
        (self.corner.0.wrapping_add_signed(wide), self.corner.1.wrapping_add_signed(high))
    }
}
