//! The command line: one file for each command, and the frame that they share.

#[macro_use]
pub mod terminal;

mod annotate;
mod bench;
mod build;
mod completions;
mod devices;
mod effort;
#[cfg(unix)]
mod emulate;
mod exit;
mod flash;
mod game_choice;
mod global;
mod input;
mod play;
mod positions;
mod rules;
mod selfplay;
mod selftest;
mod trace;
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
    /// Play a game against the machine
    Play(play::Args),
    /// List the legal moves, in the order that the cell array offers them
    Moves(positions::moves::Args),
    /// Show the adder tree's 64 leaves and their sum
    Eval(positions::eval::Args),
    /// Count the sequences of legal moves
    Perft(positions::perft::Args),
    /// Find the best move
    Search(positions::search::Args),
    /// Find the shortest forced mate, and every key to it
    Mate(positions::mate::Args),
    /// Add scores, marks and better moves to games
    Annotate(annotate::Args),
    /// Print the game's rule file, or explain its rules
    Rules(rules::Args),
    /// Play one game between two levels
    Selfplay(selfplay::Args),
    /// Be the engine of a chess GUI
    Uci(uci::Args),
    /// Search a fixed set of positions, and count the nodes and cycles
    Bench(bench::Args),
    /// Write a short search as a waveform
    Trace(trace::Args),
    /// Print the script that completes commands in a shell
    Completions(completions::Args),
    /// Make a board's Verilog, constraints and bitstream
    Build(build::Args),
    /// Load the fabric onto a board, and test it
    Flash(flash::Args),
    /// List the boards and tools that are found
    Devices(devices::Args),
    /// Prove a device with known answers
    Selftest(selftest::Args),
    /// Serve rtl or twin as a board on a pseudo-terminal
    #[cfg(unix)]
    Emulate(emulate::Args),
}

impl Command {
    fn run(self, global: &Global) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(args, global),
            Self::Annotate(args) => annotate::run(args, global),
            Self::Trace(args) => trace::run(args, global),
            Self::Completions(args) => completions::run(args),
            Self::Moves(args) => positions::moves::run(args, global),
            Self::Eval(args) => positions::eval::run(args, global),
            Self::Perft(args) => positions::perft::run(args, global),
            Self::Search(args) => positions::search::run(args, global),
            Self::Mate(args) => positions::mate::run(args, global),
            Self::Rules(args) => rules::run(args, global),
            Self::Selfplay(args) => selfplay::run(args, global),
            Self::Uci(args) => uci::run(args, global),
            Self::Bench(args) => bench::run(args, global),
            Self::Build(args) => build::run(args, global),
            Self::Flash(args) => flash::run(args, global),
            Self::Devices(args) => devices::run(args, global),
            Self::Selftest(args) => selftest::run(args, global),
            #[cfg(unix)]
            Self::Emulate(args) => emulate::run(args, global),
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
