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
    /// `None` if there is no route.
    pub solve: fn(&str) -> Result<Option<Solution>, Fault>,
}

pub struct Solution {
    pub answer: String,
    /// Draws the route, and explains it in a line.
    pub draw: Box<dyn Fn(Palette) -> String>,
}

impl Puzzle {
    pub fn main(&self) -> ExitCode {
        cli::main(|| self.run())
    }

    fn run(&self) -> Fallible<ExitCode> {
        let (mut path, mut show): (Option<OsString>, bool) = (None, false);
        let mut parser = Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Short('h') | Arg::Long("help") => return cli::print(&self.usage()),
                Arg::Long("show") => show = true,
                Arg::Value(value) if path.is_none() => path = Some(value),
                other => return cli::unexpected(other),
            }
        }
        let solution = match &path {
            Some(path) => {
                input::read_with(path, |reader| (self.solve)(&input::read_text(reader)?))?
            }
            None => (self.solve)(self.sample).map_err(|fault| fault.message)?,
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

    fn usage(&self) -> String {
        let Self { name, help, sample, .. } = self;
        format!(
            "Usage: {name} [FILE] [--show]\n\n{help}\n\nFor example:\n{sample}\n\
             FILE     the input, of at most 16 MiB; - is standard input; with none, the example above\n\
             --show   also draw the route, on standard error\n\n{}\n",
            cli::EXIT_CODES
        )
    }
}
