//! Exit codes, options and output.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use lexopt::{Arg, Parser};

pub type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub const EXIT_CODES: &str = "Exit 0 with an answer; 1 and `unreachable` if there is no route; 2 for bad input or a failed search.";

/// Runs an example. An error goes to standard error, with exit code 2.
pub fn main(run: impl FnOnce() -> Fallible<ExitCode>) -> ExitCode {
    run().unwrap_or_else(|error| {
        note(&format!("error: {error}\n"));
        ExitCode::from(2)
    })
}

/// Writes to standard output. A reader that has stopped listening is no fault.
pub fn print(text: &str) -> Fallible<ExitCode> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the answer: {error}").into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Writes to standard error; if that fails, there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn print_unreachable() -> Fallible<ExitCode> {
    print("unreachable\n").map(|_| ExitCode::from(1))
}

pub fn unexpected<T>(argument: Arg<'_>) -> Fallible<T> {
    Err(format!("{}; see --help", argument.unexpected()).into())
}

/// The value of an option, as a whole number in `range`.
pub fn number_option(parser: &mut Parser, name: &str, range: RangeInclusive<u64>) -> Fallible<u64> {
    Ok(super::input::number(&parser.value()?.to_string_lossy(), name, range)?)
}

/// The value of an option, as one of `choices`.
pub fn choice_option<T: Copy>(
    parser: &mut Parser,
    name: &str,
    choices: &[(&str, T)],
) -> Fallible<T> {
    let word = parser.value()?.to_string_lossy().to_lowercase();
    let chosen = choices.iter().find(|(known, _)| *known == word).map(|&(_, value)| value);
    let known = joined(choices.iter().map(|(known, _)| known), ", ");
    Ok(chosen.ok_or(format!("{name} is `{word}`, but it must be one of {known}"))?)
}

/// Runs an example that takes no input.
pub fn demo(help: &str, show: impl FnOnce() -> Fallible<String>) -> ExitCode {
    main(|| match Parser::from_env().next()? {
        None => print(&show()?),
        Some(Arg::Short('h') | Arg::Long("help")) => print(help),
        Some(other) => unexpected(other),
    })
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(separator)
}
