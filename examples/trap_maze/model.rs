//! Programmers 81304, with a **bitmask in the state**: entering a trap turns round every road that
//! touches it. Which roads are open depends on the past, so the state remembers the part that matters.

use std::time::Duration;

use bestfirst::{Budget, Error, Path, Search};

pub const MOST_STATES: usize = 20_000_000;
pub const MOST_TIME: Duration = Duration::from_secs(120);

pub type Room = u16;

/// One bit for each trap.
pub type TrapSet = u16;

/// Where the walker stands, and which traps have been entered an odd number of times.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub room: Room,
    pub sprung: TrapSet,
}

/// A road, seen from one of its ends.
#[derive(Clone)]
struct Door {
    far_end: Room,
    time: u32,
    starts_inward: bool,
}

pub struct Maze {
    pub start: Position,
    pub exit: Room,
    /// For each room, its bit if it is a trap.
    pub trap_bit: Vec<TrapSet>,
    doors: Vec<Vec<Door>>,
}

impl Maze {
    pub fn escape(&self) -> Result<Option<Path<Position, u64>>, Error> {
        let mut search = Search::new();
        search.set_budget(Budget::default().states(MOST_STATES).time(MOST_TIME));
        search.dijkstra(
            [(self.start, 0)],
            |&here, out| out.extend(self.moves(here)),
            |here| here.room == self.exit,
        )
    }

    #[inline]
    pub fn moves(
        &self,
        Position { room, sprung }: Position,
    ) -> impl Iterator<Item = (Position, u64)> {
        let bit = |room: Room| self.trap_bit[usize::from(room)];
        let is_sprung = move |room: Room| sprung & bit(room) != 0;
        // A road that both of its ends have turned points as it did at first.
        let leads_out =
            move |door: &&Door| (is_sprung(room) != is_sprung(door.far_end)) == door.starts_inward;
        let enter = move |room: Room| Position { room, sprung: sprung ^ bit(room) };
        self.doors[usize::from(room)]
            .iter()
            .filter(leads_out)
            .map(move |door| (enter(door.far_end), door.time.into()))
    }

    /// Rooms are numbered from 1.
    pub fn new(
        rooms: Room,
        start: Room,
        exit: Room,
        roads: &[(Room, Room, u32)],
        traps: &[Room],
    ) -> Self {
        let mut trap_bit = vec![0; usize::from(rooms) + 1];
        for (bit, &room) in traps.iter().enumerate() {
            trap_bit[usize::from(room)] = 1 << bit;
        }
        let mut doors = vec![Vec::new(); trap_bit.len()];
        for &(from, to, time) in roads {
            doors[usize::from(from)].push(Door { far_end: to, time, starts_inward: false });
            doors[usize::from(to)].push(Door { far_end: from, time, starts_inward: true });
        }
        Self { start: Position { room: start, sprung: 0 }, exit, trap_bit, doors }
    }
}
