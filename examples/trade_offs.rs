//! Time against toll: every route that is the best for some driver, and then the fastest one that
//! a driver with a small purse can take.

mod support;

use std::process::ExitCode;

use bestfirst::{Edges, Path, pareto_front};
use support::cli::{self, Fallible};
use support::paint::{Ink, Palette};

type Town = &'static str;

/// Minutes, and toll.
type Fare = (u32, u32);

/// Each road runs both ways.
const ROADS: [(Town, Town, Fare); 13] = [
    ("Ash", "Birch", (20, 6)),
    ("Ash", "Cedar", (35, 0)),
    ("Birch", "Cedar", (10, 1)),
    ("Birch", "Elm", (25, 8)),
    ("Birch", "Fir", (45, 2)),
    ("Cedar", "Fir", (40, 0)),
    ("Cedar", "Elm", (30, 5)),
    ("Elm", "Fir", (15, 0)),
    ("Elm", "Oak", (20, 7)),
    ("Elm", "Hazel", (25, 2)),
    ("Fir", "Hazel", (30, 0)),
    ("Fir", "Oak", (45, 3)),
    ("Hazel", "Oak", (25, 0)),
];
const FROM: Town = "Ash";
const TO: Town = "Oak";
const PURSE: u32 = 10;

fn roads(&town: &Town, out: &mut Edges<'_, Town, Fare>) {
    let both_ways = ROADS.into_iter().flat_map(|(a, b, fare)| [(a, b, fare), (b, a, fare)]);
    out.extend(both_ways.filter(|&(from, ..)| from == town).map(|(_, to, fare)| (to, fare)));
}

fn plan() -> Fallible<String> {
    let front: Vec<Path<Town, Fare>> =
        pareto_front(FROM, roads, |&town| town == TO).collect::<Result<_, _>>()?;
    // The front comes fastest first, so within a limit the first route is the answer.
    let affordable = pareto_front(FROM, roads, |&town| town == TO)
        .within((None, Some(PURSE)))
        .next()
        .transpose()?;

    let letters = || ('a'..).zip(&front);
    let list: String =
        letters().map(|(letter, route)| format!("{letter}  {}\n", describe(route))).collect();
    Ok(format!(
        "{}\n{list}\nNo route from {FROM} to {TO} beats one of these in both time and toll.\n\
         The fastest with a toll of at most {PURSE}: {}\n",
        plot(
            &letters().map(|(letter, route)| (letter, route.cost())).collect::<Vec<(char, Fare)>>()
        ),
        affordable.as_ref().map_or("none".to_owned(), describe),
    ))
}

fn describe(route: &Path<Town, Fare>) -> String {
    let (minutes, toll) = route.cost();
    format!("{minutes:>3} min, toll {toll:>2}: {}", route.states().join(" > "))
}

/// Five minutes a column, and two of toll a row.
fn plot(points: &[(char, Fare)]) -> String {
    let place = |(minutes, toll): Fare| (minutes / 5, toll.div_ceil(2));
    let (right, top) = points
        .iter()
        .map(|&(_, fare)| place(fare))
        .fold((0, 0), |(w, h), (x, y)| (w.max(x), h.max(y)));
    let picture = Palette::for_stream(&std::io::stdout()).picture((right + 1, top + 1), |x, y| {
        let point = points.iter().find(|&&(_, fare)| place(fare) == (x, top - y));
        point.map_or((' ', Ink::Plain), |&(letter, _)| (letter, Ink::Mark))
    });
    let rows: String = (0..=top)
        .rev()
        .zip(picture.lines())
        .map(|(y, row)| format!("{:>4} |{row}\n", 2 * y))
        .collect();
    let ticks: String = (0..=right).step_by(4).map(|x| format!("{:<8}", 5 * x)).collect();
    format!("toll\n{rows}     +{}\n      {ticks}minutes\n", "--".repeat(right as usize + 1))
}

fn main() -> ExitCode {
    cli::demo(
        "Usage: trade_offs\n\nTime against toll on a built-in road map: the whole front, then the best within a limit.\n",
        plan,
    )
}
