//! Sets of cells in SVG.

use bestfirst::spaces::Point;

/// Path data for the cells that pass the test, with one rectangle for each run in a row.
pub fn area((width, height): (u32, u32), is_inside: impl Fn(Point) -> bool) -> String {
    let mut data = String::new();
    for y in 0..height {
        let row: Vec<bool> = (0..width).map(|x| is_inside((x, y))).collect();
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
