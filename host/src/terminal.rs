//! Results go to standard output; notices and progress go to standard error.
//!
//! Both ways out escape control and direction characters, so that no command can forget to.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};

use anyhow::Context;
use cellchess_formats::{Fault, Line, Lines};
use cellchess_platform::input::{keyboard, standard_input_is_taken};

use crate::wording::printable_lines;

/// Whoever read standard output has seen enough.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct ClosedPipe;

/// Prints a line of results. Pass its error up with `?`, and a closed pipe ends the program quietly.
macro_rules! say {
    ($($format:tt)*) => {
        $crate::terminal::write_result(&format!($($format)*))
    };
}

/// Prints a line for the person watching.
macro_rules! notice {
    ($($format:tt)*) => {
        $crate::terminal::write_notice(&format!($($format)*))
    };
}

/// Escapes as JSON and TOML do, so that a program still reads the text that the user wrote.
pub fn write_result(text: &str) -> anyhow::Result<()> {
    let mut line = String::with_capacity(text.len() + 1);
    for letter in text.chars() {
        if letter == '\n' || is_printable(letter) {
            line.push(letter);
        } else {
            line += &format!("\\u{:04x}", u32::from(letter));
        }
    }
    write_verbatim(&(line + "\n"))
}

/// Prints text of a format that has no escapes. Only a terminal gets them; a file gets it as it is.
pub fn write_document(text: &str) -> anyhow::Result<()> {
    if io::stdout().is_terminal() {
        write_verbatim(&printable_lines(text))
    } else {
        write_verbatim(text)
    }
}

fn write_verbatim(text: &str) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn write_notice(text: &str) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", printable_lines(text));
}

fn is_printable(letter: char) -> bool {
    matches!(letter, ' '..='~') || {
        let text = letter.to_string();
        cellchess_rules::printable(&text) == text
    }
}

/// Whether a person is at both ends.
pub fn is_interactive() -> bool {
    let can_type = io::stdin().is_terminal() || standard_input_is_taken() && keyboard().is_ok();
    can_type && io::stdout().is_terminal()
}

/// The lines of standard input, or of the terminal if standard input holds a file.
pub fn typed_lines() -> Box<dyn Iterator<Item = Result<Line, Fault>> + Send> {
    let input: Box<dyn BufRead + Send> = match standard_input_is_taken().then(keyboard) {
        None if !io::stdin().is_terminal() => return Box::new(Lines::new(io::stdin())),
        None => Box::new(BufReader::new(io::stdin())),
        Some(Ok(keyboard)) => Box::new(BufReader::new(keyboard)),
        Some(Err(_)) => {
            write_notice(
                "warning: standard input holds a file, and there is no terminal to type on",
            );
            Box::new(io::empty())
        }
    };
    Box::new(Lines::typed(input))
}

/// Whether to print lines in place of the full screen.
pub fn wants_plain(is_asked: bool) -> bool {
    is_asked || !is_interactive() || is_dumb()
}

/// Asks a person, if there is one. An empty line gives `default`, and nobody gives no.
pub fn agrees(question: &str, default: bool) -> io::Result<bool> {
    if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return Ok(false);
    }
    write_notice(&format!(
        "{question} {}",
        if default { "[Y/n]" } else { "[y/N]" }
    ));
    let mut answer = String::new();
    let answered = io::stdin().read_line(&mut answer)? > 0;
    Ok(match answer.trim().to_lowercase().as_str() {
        "" => answered && default,
        word => matches!(word, "y" | "yes"),
    })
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
