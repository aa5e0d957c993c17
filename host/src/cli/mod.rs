//! The command line: one file for each command, and the frame that they share.

#[macro_use]
mod terminal;

mod bench;
mod exit;
mod global;
mod uci;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use global::Global;

/// A chess machine for FPGAs.
///
/// With no command it plays a game on a terminal, and speaks UCI to anything else.
#[derive(Parser)]
#[command(name = "cellchess", version)]
struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Be the engine of a chess GUI
    Uci(uci::Args),
    /// Search a fixed set of positions, and count the nodes and cycles
    Bench(bench::Args),
}

impl Command {
    fn run(self, global: &Global) -> anyhow::Result<()> {
        match self {
            Self::Uci(args) => uci::run(args, global),
            Self::Bench(args) => bench::run(args, global),
        }
    }

    /// Chess GUIs start an engine with no arguments, and never on a terminal.
    fn by_default() -> Self {
        let name = if terminal::is_interactive() {
            "play"
        } else {
            "uci"
        };
        let named = Cli::parse_from(["cellchess", name]);
        named.command.expect("the arguments name a command")
    }
}

/// Runs the command that the program's arguments name.
pub fn run() -> ExitCode {
    let Cli { global, command } = Cli::parse();
    exit::report(command.unwrap_or_else(Command::by_default).run(&global))
}
