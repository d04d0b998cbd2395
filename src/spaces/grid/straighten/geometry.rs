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

/// The cell so many steps along a leg; at most its end.
#[inline]
pub(super) fn along(from: Point, to: Point, so_many: u32) -> Point {
    let all = steps(from, to).max(1);
    let (so_many, all) = (i64::from(so_many.min(all)), i64::from(all));
    let (wide, high) = offset(from, to);
    let part = |whole: i64| (whole * so_many + all / 2).div_euclid(all) as i32;
    (from.0.wrapping_add_signed(part(wide)), from.1.wrapping_add_signed(part(high)))
}
