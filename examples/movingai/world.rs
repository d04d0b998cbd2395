//! A map of land and water, between which no step leads.

use std::io::BufRead;

use bestfirst::Error;
use bestfirst::spaces::{Grid, Limits, Point, ReadError, movingai};

pub struct World {
    pub land: Grid,
    water: Grid,
}

impl World {
    pub fn read(reader: impl BufRead) -> Result<Self, ReadError> {
        let (land, water) = movingai::read_land_and_water(reader, Limits::new())?;
        Ok(Self { land, water })
    }

    /// The map for a trip that starts here.
    pub fn grid_at(&self, start: Point) -> &Grid {
        if self.water.is_open(start) { &self.water } else { &self.land }
    }

    /// Prepares the land, and the water too if a trip starts in it.
    pub fn prepare(&mut self, mut starts: impl Iterator<Item = Point>) -> Result<(), Error> {
        if starts.any(|start| self.water.is_open(start)) {
            self.water.prepare()?;
        }
        self.land.prepare()
    }
}

pub fn length_of_legs(turns: &[Point]) -> f64 {
    let leg = |from: Point, to: Point| {
        f64::from(from.0.abs_diff(to.0)).hypot(from.1.abs_diff(to.1).into())
    };
    turns.windows(2).fold(0.0, |sum, ends| sum + leg(ends[0], ends[1]))
}
