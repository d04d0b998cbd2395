//! The figures that are no race: the price of `prepare`, the gain of `straighten`, and budgets.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bestfirst::spaces::{Grid, GridSearch, Length, Moves, Point};
use bestfirst::{Budget, Error};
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

fn least_of_two(mut work: impl FnMut() -> Duration) -> Duration {
    work().min(work())
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The time of `prepare`, and that in searches of the whole map.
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

/// The mean share of a path's length that `straighten` saves, and its time for each path.
fn straightening(world: &World, grid: &Grid) -> (f64, Duration) {
    let mut search = GridSearch::new();
    let paths = world
        .trips
        .iter()
        .filter_map(|trip| search.shortest_path(grid, trip.from, trip.to).unwrap());
    let paths: Vec<_> = paths.filter(|path| path.cost() > Length::ZERO).collect();
    let mut chains = Vec::new();
    let spent = time(|| chains.extend(paths.iter().map(|path| grid.straighten(path).unwrap())));
    let leg = |ends: &[Point]| {
        f64::from(ends[0].0.abs_diff(ends[1].0)).hypot(ends[0].1.abs_diff(ends[1].1).into())
    };
    let lengths = chains.iter().map(|turns| turns.windows(2).map(leg).sum::<f64>());
    let saved: f64 =
        lengths.zip(&paths).map(|(length, path)| 1.0 - length / path.cost().as_f64()).sum();
    (saved / paths.len() as f64, spent / paths.len().max(1) as u32)
}

fn print_preparing(worlds: &[&World]) {
    println!("\n### {}\n", PREPARING.title);
    println!("| map | `prepare` | in full searches | with terrain | `straighten` saves | in |");
    println!("|{}", " --- |".repeat(6));
    let mut rows: Vec<[f64; 3]> = Vec::new();
    for world in worlds {
        let grid = world.grid(Moves::Eight);
        let (spent, searches) = preparing(&grid);
        let (saved, pulling) = straightening(world, &grid);
        let (name, saved, (_, terrain)) =
            (&world.name, 100.0 * saved, preparing(&with_terrain(grid)));
        println!(
            "| {name} | {spent:.1?} | {searches:.1} | {terrain:.1} | {saved:.1}% | {pulling:.0?} |"
        );
        rows.push([searches, terrain, saved]);
    }
    let [searches, terrain, saved] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at]).sum::<f64>() / rows.len() as f64);
    println!("| **mean** | | **{searches:.1}** | **{terrain:.1}** | **{saved:.1}%** | |");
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
