//! Units that never collide (Silver's cooperative A*). They plan one after the other, each by A* over
//! a cell and a turn, and each keeps out of what those before it have reserved.
//!
//! The heuristic is the true distance with no unit in the way. It comes from a search back from the
//! goal, which is resumed only when a cell is asked for that it has not yet settled.

mod support;

use std::collections::HashMap;
use std::process::ExitCode;

use bestfirst::spaces::{Grid, Length, Moves, Point};
use bestfirst::{Edges, Error, Search};
use support::cli::{self, Fallible, joined};
use support::paint::{Ink, Palette};

/// Each unit goes from its capital letter to its small one, and all through one corridor.
#[rustfmt::skip]
const MAP: [&str; 5] = [
    "dA.#####.Da",
    "...##.##...",
    "eB.......Eb",
    "...#####...",
    "fC.#####.Fc",
];
const TURN: Length = Length::new(1, 0);

/// A cell, and the turn in which a unit is there.
type State = (Point, usize);

/// The time, and then the steps, so that a unit that is early waits and does not pace about.
type Effort = (Length, u32);

/// The cell of a unit in each turn. It stays in the last.
type Plan = Vec<Point>;

#[derive(Default)]
struct Reservations {
    units: HashMap<State, usize>,
    /// The last turn in which a unit comes to the cell.
    last_visits: HashMap<Point, usize>,
    /// The turn from which a unit stays in the cell.
    parked: HashMap<Point, usize>,
    /// Nothing moves after this turn.
    last_turn: usize,
}

impl Reservations {
    /// Whether a unit can be in `to` in the next turn, and meets none that comes the other way.
    fn allow(&self, (from, turn): State, to: Point) -> bool {
        let oncoming = self.units.get(&(to, turn));
        !self.units.contains_key(&(to, turn + 1))
            && self.parked.get(&to).is_none_or(|&since| turn + 1 < since)
            && (oncoming.is_none() || oncoming != self.units.get(&(from, turn + 1)))
    }

    fn let_park(&self, (cell, turn): State) -> bool {
        self.last_visits.get(&cell).is_none_or(|&last| last < turn)
    }

    fn add(&mut self, unit: usize, plan: &Plan) {
        for (turn, &cell) in plan.iter().enumerate() {
            self.units.insert((cell, turn), unit);
            self.last_visits.insert(cell, turn.max(*self.last_visits.get(&cell).unwrap_or(&0)));
        }
        self.parked.extend(plan.last().map(|&goal| (goal, plan.len() - 1)));
        self.last_turn = self.last_turn.max(plan.len() - 1);
    }
}

/// `None` if the units before this one have left it no way. Another order of the units may.
fn plan(
    grid: &Grid,
    taken: &Reservations,
    start: Point,
    goal: Point,
) -> Result<Option<Plan>, Error> {
    let (back, to_start) = (grid.reversed().neighbors(), grid.heuristic(start));
    let mut distances = Search::new();
    if distances.astar([(goal, Length::ZERO)], back, to_start, |&cell| cell == start)?.is_none() {
        return Ok(None);
    }
    let mut distance = |cell: Point| {
        let resumed =
            |search: &mut Search<_, _>| search.resume_astar(back, to_start, |&it| it == cell);
        // Should that search fail, an estimate of zero is still safe.
        (distances.cost_to(&cell))
            .or_else(|| Some(resumed(&mut distances).ok()??.cost()))
            .unwrap_or(Length::ZERO)
    };

    let walk = grid.neighbors();
    let neighbors = |&(cell, turn): &State, out: &mut Edges<'_, State, Effort>| {
        // Once all others stand still, turns are alike. So the states are finite, and the search ends.
        let next_turn = turn.min(taken.last_turn) + 1;
        let step_or_wait = |out: &mut Edges<'_, Point, Length>| {
            walk(&cell, out);
            out.push(cell, TURN);
        };
        out.adapt(step_or_wait, |to, length, ()| {
            taken.allow((cell, turn), to).then_some((
                (to, next_turn),
                (length, (to != cell).into()),
                (),
            ))
        });
    };
    let has_arrived = |&state: &State| state.0 == goal && taken.let_park(state);
    let path =
        bestfirst::astar((start, 0), neighbors, |state| (distance(state.0), 0), has_arrived)?;
    Ok(path.map(|path| path.into_iter().map(|(cell, _)| cell).collect()))
}

fn find(letter: char) -> Option<Point> {
    (0..).zip(MAP).find_map(|(y, row)| Some((row.find(letter)? as u32, y)))
}

fn play() -> Fallible<String> {
    let mut grid = Grid::from_rows(MAP, |cell| cell != '#')?;
    grid.set_moves(Moves::Four);
    let (mut taken, mut plans) = (Reservations::default(), Vec::new());
    for name in 'A'..='Z' {
        let (Some(start), Some(goal)) = (find(name), find(name.to_ascii_lowercase())) else {
            break;
        };
        let plan = plan(&grid, &taken, start, goal)?.ok_or(format!("unit {name} is shut in"))?;
        taken.add(plans.len(), &plan);
        plans.push((name, plan));
    }
    Ok(draw(&grid, &plans, taken.last_turn))
}

fn draw(grid: &Grid, plans: &[(char, Plan)], last_turn: usize) -> String {
    let palette = Palette::for_stream(&std::io::stdout());
    let picture = |turn: usize| {
        let cells = palette.picture((grid.width(), grid.height()), |x, y| {
            match plans.iter().find(|(_, plan)| plan[turn.min(plan.len() - 1)] == (x, y)) {
                Some((name, plan)) if turn + 1 < plan.len() => (*name, Ink::Mark),
                Some((name, _)) => (*name, Ink::Route),
                None if grid.is_open((x, y)) => ('.', Ink::Faint),
                None => ('#', Ink::Plain),
            }
        });
        format!("turn {turn}\n{cells}")
    };
    let pictures = joined((0..last_turn).step_by(4).chain([last_turn]).map(picture), "\n");
    let line = |(name, plan): &(char, Plan)| {
        format!("{name}: {}\n", joined(plan.iter().map(|(x, y)| format!("{x},{y}")), " "))
    };
    let lines = String::from_iter(plans.iter().map(line));
    format!(
        "{pictures}\n{lines}\nEach unit's cell in each turn. No two share a cell or swap places.\n"
    )
}

fn main() -> ExitCode {
    cli::demo(
        "Usage: crowd\n\nSix units cross a built-in map through one corridor, and never collide.\n",
        play,
    )
}
