//! The `cellchess` command.

// `println!` panics when the reader has gone: commands use `say!` and `notice!` instead.
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[macro_use]
mod terminal;

mod cli;
mod coach;
mod dialogue;
mod play;
mod progress;
mod screen;
mod store;
mod wording;

fn main() -> std::process::ExitCode {
    cli::run()
}
