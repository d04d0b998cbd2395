//! A distance field as an expert would write it for one game: eight ways, costs that fit a byte, no
//! budget and no checks. The legal steps of each cell are worked out beforehand, and not timed.

const STRAIGHT: u64 = 2_744_210;
const DIAGONAL: u64 = 3_880_899;

/// A bucket is `1 << SHIFT` wide, which is less than any step, so its cells need no order.
const SHIFT: u32 = 21;

/// The straight steps come first.
const STEPS: [(isize, isize); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

pub struct FlatMap {
    stride: usize,
    /// The cost and the legal steps of each cell, with a rim.
    cells: Vec<(u8, u8)>,
    /// More than the dearest step spans.
    buckets: Vec<Vec<u32>>,
}

impl FlatMap {
    /// `cost` is `None` for a wall, and off the map.
    pub fn new(width: u32, height: u32, cost: impl Fn((u32, u32)) -> Option<u8>) -> Self {
        let (stride, rows) = (width as isize + 2, height as isize + 2);
        let cost = |x: isize, y: isize| cost(((x - 1) as u32, (y - 1) as u32));
        let cell = |at: isize| {
            let (x, y) = (at % stride, at / stride);
            let is_legal =
                |(dx, dy)| cost(x + dx, y + dy).and(cost(x + dx, y)).and(cost(x, y + dy));
            let legal = (0..8).map(|bit| u8::from(is_legal(STEPS[bit]).is_some()) << bit).sum();
            cost(x, y).map_or((0, 0), |cost| (cost, legal))
        };
        let cells: Vec<(u8, u8)> = (0..stride * rows).map(cell).collect();
        let dearest = cells.iter().map(|cell| usize::from(cell.0)).max().unwrap_or(1);
        let buckets = vec![Vec::new(); (2 * dearest + 2).next_power_of_two()];
        Self { stride: stride as usize, cells, buckets }
    }

    pub fn index(&self, (x, y): (u32, u32)) -> usize {
        (y as usize + 1) * self.stride + x as usize + 1
    }

    pub fn in_cells(length: u64) -> Option<f64> {
        (length != u64::MAX).then_some(length as f64 / STRAIGHT as f64)
    }

    /// It compares all eight neighbors before it branches, or else branches on each.
    pub fn field<const COMPARES_FIRST: bool>(&mut self, source: (u32, u32)) -> Vec<u64> {
        let offsets = STEPS.map(|(dx, dy)| dy * self.stride as isize + dx);
        let (source, mut lengths) = (self.index(source), vec![u64::MAX; self.cells.len()]);
        let (buckets, mut key, mut waiting) = (&mut self.buckets[..], 0, 1);
        let last = buckets.len() - 1;
        lengths[source] = 0;
        buckets[0].push(source as u32);
        while waiting > 0 {
            let mut bucket = std::mem::take(&mut buckets[key & last]);
            waiting -= bucket.len();
            for at in bucket.drain(..).map(|at| at as usize) {
                let (length, (cost, mut due)) = (lengths[at], self.cells[at]);
                if (length >> SHIFT) as usize != key {
                    continue;
                }
                let offers = [STRAIGHT, DIAGONAL].map(|step| length + step * u64::from(cost));
                let far = |bit: usize| at.wrapping_add_signed(offsets[bit]);
                let mut relax = |lengths: &mut [u64], bit: usize| {
                    let offer = offers[bit / 4];
                    if std::mem::replace(&mut lengths[far(bit)], offer) >> SHIFT != offer >> SHIFT {
                        buckets[(offer >> SHIFT) as usize & last].push(far(bit) as u32);
                        waiting += 1;
                    }
                };
                if COMPARES_FIRST {
                    let gains =
                        (0..8).map(|bit| u8::from(offers[bit / 4] < lengths[far(bit)]) << bit);
                    due &= gains.sum::<u8>();
                    while due != 0 {
                        relax(&mut lengths, due.trailing_zeros() as usize % 8);
                        due &= due - 1;
                    }
                } else {
                    for bit in 0..8 {
                        if (due >> bit & 1 == 1) & (offers[bit / 4] < lengths[far(bit)]) {
                            relax(&mut lengths, bit);
                        }
                    }
                }
            }
            buckets[key & last] = bucket;
            key += 1;
        }
        lengths
    }
}
