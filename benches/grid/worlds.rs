//! The maps, their trips and their terrain.

use std::path::Path;
use std::rc::Rc;

use bestfirst::spaces::{Grid, GridSearch, Length, Limits, Moves, Point, movingai};
use bestfirst_benches::data::{files, read, sample};
use bestfirst_benches::problems::maps::{Tiles, Trip};
use bestfirst_benches::race::{Race, Side};
use fastrand::Rng;

const TRIPS: usize = 40;

pub type Ends = (Point, Point);

pub type Method = fn(
    &mut GridSearch,
    &Grid,
    Point,
    Point,
) -> Result<Option<bestfirst::Path<Point, Length>>, bestfirst::Error>;

pub struct World {
    pub name: String,
    pub trips: Vec<Trip>,
}

impl World {
    /// The maps under `BESTFIRST_DATA`, or else generated ones.
    pub fn all() -> Vec<Self> {
        let mut worlds: Vec<Self> = files("map")
            .into_iter()
            .map(|(name, map)| Self { name, trips: read_trips(&map) })
            .collect();
        if worlds.is_empty() {
            let generated = [
                ("obstacles", Tiles::scattered(512, 0)),
                ("rooms", Tiles::rooms(512, 32)),
                ("maze", Tiles::maze(512)),
            ];
            let world = |(name, tiles): (&str, Tiles)| Self {
                name: name.into(),
                trips: tiles.trips(TRIPS),
            };
            worlds.extend(generated.map(world));
        }
        worlds
    }

    pub fn grid(&self, moves: Moves) -> Grid {
        grid_of(&self.trips[0].tiles, moves)
    }

    /// The source of its distance fields.
    pub fn source(&self) -> Point {
        self.trips[self.trips.len() / 2].to
    }

    /// At most so many trips, short and long.
    pub fn ends(&self, count: usize) -> Vec<Ends> {
        sample(&Vec::from_iter(self.trips.iter().map(|trip| (trip.from, trip.to))), count)
    }
}

fn read_trips(map: &Path) -> Vec<Trip> {
    let grid = read(map, |file| movingai::read_map(file, Limits::new()));
    let scenarios =
        read(&map.with_extension("map.scen"), |file| movingai::read_scenarios(file, &grid));
    let tiles = Rc::new(Tiles::of(&grid));
    let trip =
        |one: movingai::Scenario| Trip { tiles: tiles.clone(), from: one.start, to: one.goal };
    sample(&scenarios, TRIPS).into_iter().map(trip).collect()
}

pub fn grid_of(tiles: &Tiles, moves: Moves) -> Grid {
    let mut grid = Grid::from_fn(tiles.width, tiles.height, |cell| tiles.is_open(cell)).unwrap();
    grid.set_moves(moves);
    grid
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = Point> + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// Gives each square of `side` cells one of the costs, at random.
pub fn with_patches(mut grid: Grid, side: u32, costs: &[u32]) -> Grid {
    let (mut rng, across) = (Rng::with_seed(4), grid.width().div_ceil(side));
    let patches = across * grid.height().div_ceil(side);
    let patches: Vec<u32> = (0..patches).map(|_| costs[rng.usize(..costs.len())]).collect();
    for (x, y) in cells(&grid) {
        grid.set_cost((x, y), patches[(y / side * across + x / side) as usize]).unwrap();
    }
    grid
}

pub fn with_terrain(grid: Grid) -> Grid {
    with_patches(grid, 16, &[1, 1, 2, 3, 3, 8])
}

pub fn prepared(mut grid: Grid) -> Grid {
    grid.prepare().unwrap();
    grid
}

/// A race with one side, whose answers are lengths.
pub fn entry(side: Side, ends: &[Ends], grid: Grid, method: Method) -> Race<'_> {
    let mut search = GridSearch::new();
    Race::new(ends.len()).enter(side, ends, move |&(start, goal)| {
        Some(method(&mut search, &grid, start, goal).unwrap()?.cost().as_f64().to_bits())
    })
}
