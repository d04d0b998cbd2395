use crate::error::Error;

/// A cell of a [`Grid`](super::Grid): its column `x` and its row `y`, both from 0.
///
/// ```
/// let top_left: bestfirst::spaces::Point = (0, 0);
/// ```
pub type Point = (u32, u32);

#[inline]
pub(super) fn check_on_map(width: u32, height: u32, (x, y): Point) -> Result<(), Error> {
    if x < width && y < height { Ok(()) } else { Err(Error::OffMap { x, y }) }
}

#[inline(always)]
pub(super) fn row_major(width: u32, (x, y): Point) -> usize {
    y as usize * width as usize + x as usize
}

/// The inverse of `row_major`.
#[inline]
pub(super) fn point_at(width: u32, cell: usize) -> Point {
    (cell as u32 % width, cell as u32 / width)
}

/// A cell and those that touch it, as far as they are on the map.
pub(super) fn block_round(width: u32, height: u32, (x, y): Point) -> impl Iterator<Item = Point> {
    let span = |at: u32, len: u32| at.saturating_sub(1)..len.min(at + 2);
    span(y, height).flat_map(move |y| span(x, width).map(move |x| (x, y)))
}
