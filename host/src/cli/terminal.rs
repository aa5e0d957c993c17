//! Results go to standard output; notices and progress go to standard error.

use std::{
    fmt,
    io::{self, IsTerminal, Write},
};

use anyhow::Context;

use super::exit::ClosedPipe;

/// Prints a line of results. Pass its error up with `?`, and a closed pipe ends the program quietly.
macro_rules! say {
    ($($format:tt)*) => {
        $crate::cli::terminal::write_result(format_args!("{}\n", format_args!($($format)*)))
    };
}

/// Prints a line for the person watching, with any control characters escaped.
macro_rules! notice {
    ($($format:tt)*) => {
        $crate::cli::terminal::write_notice(&format!($($format)*))
    };
}

pub fn write_result(text: fmt::Arguments) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_fmt(text).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn write_notice(text: &str) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Text from a file or an argument, made unable to steer the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() && letter != '\n' {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// Whether a person is at both ends.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Whether results may be coloured.
pub fn has_colour() -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    io::stdout().is_terminal() && !is_refused && !is_dumb()
}

/// Whether the terminal can only print lines.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}
