use super::model::{Maze, Room, TrapSet};
use crate::support::input::Fault;
use crate::support::json::{self, Value};

const MOST_ROOMS: u64 = 20_000;
const MOST_ROADS: usize = 200_000;
const LONGEST_TIME: u64 = 1_000_000_000;

pub fn maze(text: &str) -> Result<Maze, Fault> {
    let [rooms, start, end, roads, traps] =
        json::values(text, ["n", "start", "end", "roads", "traps"])?;
    let rooms = rooms.number("the number of rooms", 1..=MOST_ROOMS)?;
    let room =
        |value: Value<'_>, name: &str| value.number(name, 1..=rooms).map(|room| room as Room);
    let (start, end) = (room(start, "the start room")?, room(end, "the end room")?);

    let traps = traps.list("the list of traps", 0..=TrapSet::BITS as usize)?;
    let traps: Vec<Room> =
        traps.into_iter().map(|trap| room(trap, "a trap's room")).collect::<Result<_, _>>()?;

    let road = |(number, road): (u32, Value<'_>)| -> Result<(Room, Room, u32), Fault> {
        let parts = road.list(&format!("road {number}"), 3..=3)?;
        let name = format!("a room of road {number}");
        let time = parts[2].number(&format!("the time of road {number}"), 0..=LONGEST_TIME)?;
        Ok((room(parts[0], &name)?, room(parts[1], &name)?, time as u32))
    };
    let roads = roads.list("the list of roads", 0..=MOST_ROADS)?;
    let roads: Vec<(Room, Room, u32)> = (1..).zip(roads).map(road).collect::<Result<_, _>>()?;
    Ok(Maze::new(rooms as Room, start, end, &roads, &traps))
}
