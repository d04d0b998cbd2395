//! Solves the scenarios of a Moving AI benchmark map, and checks them against the file's lengths.

mod draw;
mod options;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::Instant;

use bestfirst::spaces::movingai::{self, Scenario};
use bestfirst::spaces::{Grid, GridSearch, Limits, Point};
use draw::Scene;
use options::Options;
use support::cli::{self, Fallible};
use support::input;
use support::paint::Palette;

const TOLERANCE: f64 = 0.01;

fn solve_all(grid: &Grid, scenarios: &[Scenario], options: &Options) -> Fallible<ExitCode> {
    let began = Instant::now();
    let lengths: Vec<Option<f64>> =
        support::batch::answer_all(scenarios, options.threads, |search, scenario| {
            Ok((options.method)(search, grid, scenario.start, scenario.goal)?
                .map(|path| path.cost().as_f64()))
        })?;
    let elapsed = began.elapsed();

    let line = |length: &Option<f64>| {
        length.map_or("unreachable\n".to_owned(), |length| format!("{length:.8}\n"))
    };
    cli::print(&lengths.iter().map(line).collect::<String>())?;

    let differs = |&at: &usize| {
        lengths[at].is_none_or(|length| (length - scenarios[at].length).abs() > TOLERANCE)
    };
    let differing: Vec<usize> = (0..scenarios.len()).filter(differs).collect();
    let (all, agreeing) = (scenarios.len(), scenarios.len() - differing.len());
    cli::note(&format!(
        "{agreeing} of {all} scenarios have the file's length; solved in {elapsed:.1?}\n"
    ));
    if let Some(&at) = differing.first() {
        cli::note(&format!(
            "scenario {} is the first that does not: the file says {}\n",
            at + 1,
            scenarios[at].length
        ));
    }
    Ok(ExitCode::from(u8::from(!differing.is_empty())))
}

/// The scenario that `--scenario` names, or else the longest.
fn chosen<'a>(scenarios: &'a [Scenario], options: &Options) -> Fallible<&'a Scenario> {
    let scenario = match options.scenario {
        Some(number) => scenarios.get(number - 1),
        None => scenarios.iter().max_by(|a, b| a.length.total_cmp(&b.length)),
    };
    Ok(scenario
        .ok_or(format!("there is no such scenario to draw; the file has {}", scenarios.len()))?)
}

fn run() -> Fallible<ExitCode> {
    let Some(options) = Options::from_command_line()? else {
        return cli::print(options::HELP);
    };
    let (grid, scenarios) = match &options.files {
        Some((map, scenarios)) => {
            let grid =
                input::read_with(map, |reader| movingai::read_map(reader, Limits::default()))?;
            let scenarios =
                input::read_with(scenarios, |reader| movingai::read_scenarios(reader, &grid))?;
            (grid, scenarios)
        }
        None => {
            let grid = movingai::read_map(&include_bytes!("sample.map")[..], Limits::default())?;
            let scenarios =
                movingai::read_scenarios(&include_bytes!("sample.map.scen")[..], &grid)?;
            (grid, scenarios)
        }
    };

    if options.files.is_none() || options.show || options.svg.is_some() {
        let &Scenario { start, goal, .. } = chosen(&scenarios, &options)?;
        let mut search = GridSearch::new();
        let path = (options.method)(&mut search, &grid, start, goal)?;
        let expanded: Vec<Point> = search.settled().map(|(&point, _)| point).collect();
        let scene = Scene { grid: &grid, start, goal, expanded, path };
        if let Some(file) = &options.svg {
            std::fs::write(file, scene.svg())
                .map_err(|error| format!("{}: {error}", file.display()))?;
        }
        if options.files.is_none() {
            return cli::print(&scene.text(Palette::for_stream(&std::io::stdout())));
        }
        if options.show {
            cli::note(&scene.text(Palette::for_stream(&std::io::stderr())));
        }
    }
    solve_all(&grid, &scenarios, &options)
}

fn main() -> ExitCode {
    cli::main(run)
}
