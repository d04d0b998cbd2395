//! The command line of an example that reads one input and prints one answer.

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use lexopt::{Arg, Parser};

use super::cli::{self, Fallible};
use super::input::{self, Fault};
use super::paint::Palette;

pub struct Puzzle {
    pub name: &'static str,
    /// The problem, the form of the input, and its limits.
    pub help: &'static str,
    pub sample: &'static str,
    pub solve: Solver,
}

/// `None` if there is no route.
pub type Solver = fn(&str) -> Result<Option<Solution>, Fault>;

pub struct Solution {
    pub answer: String,
    /// Draws the route, and explains it in a line.
    pub draw: Box<dyn Fn(Palette) -> String>,
}

impl Puzzle {
    pub fn main(&self) -> ExitCode {
        self.main_with(&[])
    }

    /// `--algo NAME` puts one of these in the place of `solve`.
    pub fn main_with(&self, solvers: &[(&str, Solver)]) -> ExitCode {
        cli::main(|| self.run(solvers))
    }

    fn run(&self, solvers: &[(&str, Solver)]) -> Fallible<ExitCode> {
        let mut solve = self.solve;
        let (mut path, mut show): (Option<OsString>, bool) = (None, false);
        let mut parser = Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Short('h') | Arg::Long("help") => return cli::print(&self.usage(solvers)),
                Arg::Long("show") => show = true,
                Arg::Long("algo") if !solvers.is_empty() => {
                    solve = cli::choice_option(&mut parser, "--algo", solvers)?
                }
                Arg::Value(value) if path.is_none() => path = Some(value),
                other => return cli::unexpected(other),
            }
        }
        let solution = match &path {
            Some(path) => input::read_with(path, |reader| solve(&input::read_text(reader)?))?,
            None => solve(self.sample).map_err(|fault| fault.message)?,
        };
        let Some(Solution { answer, draw }) = solution else {
            return cli::print_unreachable();
        };
        if path.is_none() {
            return cli::print(&format!("{}{answer}\n", draw(Palette::for_stream(&io::stdout()))));
        }
        if show {
            cli::note(&draw(Palette::for_stream(&io::stderr())));
        }
        cli::print(&format!("{answer}\n"))
    }

    fn usage(&self, solvers: &[(&str, Solver)]) -> String {
        let Self { name, help, sample, .. } = self;
        let algo = match cli::joined(solvers.iter().map(|(name, _)| name), "|") {
            names if names.is_empty() => names,
            names => format!(" [--algo {names}]"),
        };
        format!(
            "Usage: {name} [FILE] [--show]{algo}\n\n{help}\n\nFor example:\n{sample}\n\
             FILE     the input, of at most 16 MiB; - is standard input; with none, the example above\n\
             --show   also draw the route, on standard error\n\n{}\n",
            cli::EXIT_CODES
        )
    }
}
