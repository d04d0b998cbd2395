//! The figures that are no race: the price of `prepare`, the gain of `straighten`, and budgets.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bestfirst::spaces::{Grid, GridSearch, Length, Moves, Point};
use bestfirst::{Budget, Error};
use bestfirst_benches::problems::maps::Trip;
use bestfirst_benches::race::{Table, filter_words};

use crate::worlds::{World, cells, with_terrain};

const PREPARING: Table = Table::new("prepare", "`prepare` and `straighten`", &[]);
const BUDGETS: Table = Table::new("budget", "A budget of 0.1 ms, on 8192² with a long wall", &[]);

pub fn print(worlds: &[World]) {
    let words = filter_words();
    let wanted: Vec<&World> =
        worlds.iter().filter(|w| PREPARING.matches(&w.name, &words)).collect();
    if !wanted.is_empty() {
        print_preparing(&wanted);
    }
    if BUDGETS.matches("", &words) {
        print_budgets();
    }
}

pub fn least_of_two(mut work: impl FnMut() -> Duration) -> Duration {
    work().min(work())
}

pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The time of `prepare`, and that in distance fields of the whole map.
fn preparing(grid: &Grid) -> (Duration, f64) {
    // One source in each part of the map, so that the search covers all of it.
    let (mut search, mut sources) = (GridSearch::new(), Vec::new());
    let mut is_covered = vec![false; cells(grid).count()];
    let index = |(x, y): Point| (y * grid.width() + x) as usize;
    for cell in cells(grid).filter(|&cell| grid.is_open(cell)) {
        if !is_covered[index(cell)] {
            sources.push(cell);
            let part = search.reachable(grid, cell, Length::new(u32::MAX, 0)).unwrap();
            part.into_iter().for_each(|(cell, _)| is_covered[index(cell)] = true);
        }
    }
    let full_search =
        least_of_two(|| time(|| search.distance_field(grid, sources.clone()).unwrap()));
    let spent = least_of_two(|| {
        let mut grid = grid.clone();
        time(|| grid.prepare().unwrap())
    });
    (spent, spent.div_duration_f64(full_search))
}

/// The mean share of a path's length that `straighten` saves, and for each path: the time to plan it,
/// to straighten it, and to check that it is still legal.
fn straightening(world: &World, grid: &Grid) -> (f64, [Duration; 3]) {
    let (mut search, mut paths, mut chains) = (GridSearch::new(), Vec::new(), Vec::new());
    let mut plan = |trip: &Trip| search.shortest_path(grid, trip.from, trip.to).unwrap();
    let planning =
        least_of_two(|| time(|| paths = world.trips.iter().filter_map(&mut plan).collect()));
    paths.retain(|path| path.cost() > Length::ZERO);
    let pull = |path| grid.straighten(path).unwrap();
    let pulling = least_of_two(|| time(|| chains = paths.iter().map(pull).collect()));
    let is_legal = |step: &[Point]| grid.line_of_sight(step[0], step[1]) == Ok(true);
    let are_legal = || paths.iter().all(|path| path.states().windows(2).all(is_legal));
    let checking = least_of_two(|| time(|| assert!(are_legal())));
    let leg = |ends: &[Point]| {
        f64::from(ends[0].0.abs_diff(ends[1].0)).hypot(ends[0].1.abs_diff(ends[1].1).into())
    };
    let lengths = chains.iter().map(|turns| turns.windows(2).map(leg).sum::<f64>());
    let saved: f64 =
        lengths.zip(&paths).map(|(length, path)| 1.0 - length / path.cost().as_f64()).sum();
    let times = [planning, pulling, checking].map(|time| time / paths.len().max(1) as u32);
    (saved / paths.len() as f64, times)
}

fn print_preparing(worlds: &[&World]) {
    println!("\n### {}\n", PREPARING.title);
    print!("| map | `prepare` | in fields | with terrain | `straighten` saves | in |");
    println!(" planning takes | checking takes |\n|{}", " --- |".repeat(8));
    let mut rows: Vec<[f64; 3]> = Vec::new();
    for world in worlds {
        let grid = world.grid(Moves::Eight);
        let (spent, fields) = preparing(&grid);
        let (saved, [planning, pulling, checking]) = straightening(world, &grid);
        let (name, saved, (_, terrain)) =
            (&world.name, 100.0 * saved, preparing(&with_terrain(grid)));
        print!("| {name} | {spent:.1?} | {fields:.1} | {terrain:.1} | {saved:.1}% |");
        println!(" {pulling:.0?} | {planning:.0?} | {checking:.0?} |");
        rows.push([fields, terrain, saved]);
    }
    let [fields, terrain, saved] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at]).sum::<f64>() / rows.len() as f64);
    println!("| **mean** | | **{fields:.1}** | **{terrain:.1}** | **{saved:.1}%** | | | |");
}

fn print_budgets() {
    println!(
        "\n### {}\n\n| search | calls | median call | longest call |\n|{}",
        BUDGETS.title,
        " --- |".repeat(4)
    );
    let grid = Grid::from_fn(8_192, 8_192, |(x, y)| x != 6_000 || y < 10).unwrap();
    let mut search = GridSearch::new();
    search.set_budget(Budget::default().time(Duration::from_micros(100)));
    for name in ["new", "used before"] {
        let mut answer = Ok(None);
        let mut calls =
            vec![time(|| answer = search.shortest_path(&grid, (0, 8_000), (8_000, 8_000)))];
        while answer == Err(Error::BudgetExhausted) {
            calls.push(time(|| answer = search.resume(&grid)));
        }
        assert_eq!(answer.unwrap().unwrap().end(), &(8_000, 8_000));
        calls.sort();
        let (count, median, longest) =
            (calls.len(), calls[calls.len() / 2], calls[calls.len() - 1]);
        println!("| {name} | {count} | {median:.0?} | {longest:.0?} |");
    }
}
