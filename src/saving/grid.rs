use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Listed, Version};
use crate::spaces::{Grid, Moves, Point};

const OPEN: u8 = b'.';
const BLOCKED: u8 = b'#';

/// Binary formats store the place of a variant, so new ones go at the end.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Moves", rename_all = "snake_case")]
enum MovesForm {
    Four,
    Eight,
    EightCuttingCorners,
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = match self {
            Self::Four => MovesForm::Four,
            Self::Eight => MovesForm::Eight,
            Self::EightCuttingCorners => MovesForm::EightCuttingCorners,
        };
        form.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match MovesForm::deserialize(deserializer)? {
            MovesForm::Four => Self::Four,
            MovesForm::Eight => Self::Eight,
            MovesForm::EightCuttingCorners => Self::EightCuttingCorners,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields)]
struct Form<Rows, Costs> {
    version: Version,
    width: u32,
    height: u32,
    moves: Moves,
    rows: Rows,
    /// Row by row, or empty if every cell costs 1.
    costs: Costs,
}

fn cells(width: u32, height: u32) -> impl Iterator<Item = Point> + Clone {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (width, height, moves) = (self.width(), self.height(), self.moves());
        let symbol = |cell: Point| char::from(if self.is_open(cell) { OPEN } else { BLOCKED });
        let rows =
            Listed((0..height).map(|y| String::from_iter((0..width).map(|x| symbol((x, y))))));
        let is_level = cells(width, height).all(|cell| self.cost(cell) == Some(1));
        let costs = Listed(
            cells(width, if is_level { 0 } else { height }).filter_map(|cell| self.cost(cell)),
        );
        Form { version: Version(1), width, height, moves, rows, costs }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        build(Form::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn build(
    Form { width, height, moves, rows, costs, .. }: Form<Vec<String>, Vec<u32>>,
) -> Result<Grid, String> {
    if rows.len() != height as usize {
        return Err(format!("the map has {} rows, but its height is {height}", rows.len()));
    }
    for (y, row) in rows.iter().enumerate() {
        if let Some(odd) = row.chars().find(|&cell| cell != OPEN.into() && cell != BLOCKED.into()) {
            return Err(format!("row {y} has the cell {odd:?}, but a cell is '.' or '#'"));
        }
        if row.len() != width as usize {
            return Err(format!("row {y} has {} cells, but the map's width is {width}", row.len()));
        }
    }
    if !costs.is_empty() && costs.len() as u64 != u64::from(width) * u64::from(height) {
        return Err(format!("the map has {} costs for {width} x {height} cells", costs.len()));
    }
    let is_open = |(x, y): Point| rows[y as usize].as_bytes()[x as usize] == OPEN;
    let mut grid = Grid::from_fn(width, height, is_open).map_err(|error| error.to_string())?;
    grid.set_moves(moves);
    for (cost, cell) in costs.into_iter().zip(cells(width, height)) {
        grid.set_cost(cell, cost).map_err(|error| format!("cell {cell:?}: {error}"))?;
    }
    Ok(grid)
}
