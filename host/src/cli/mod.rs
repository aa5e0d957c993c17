//! The command line: one file for each command, and the frame that they share.

mod annotate;
mod bench;
mod board_choice;
mod build;
mod completions;
mod devices;
mod effort;
#[cfg(unix)]
mod emulate;
mod exit;
mod flash;
mod game_choice;
mod game_engine;
mod games;
mod global;
mod input;
mod kept_network;
mod play;
mod positions;
mod puzzles;
mod review;
mod rules;
mod selfplay;
mod selftest;
mod small_file;
mod study;
mod trace;
mod train;
mod uci;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::terminal;
use global::Global;

/// A chess machine for FPGAs.
///
/// With no command it plays a game on a terminal or with an option of play, and else speaks UCI.
#[derive(Parser)]
#[command(name = "cellchess", version)]
struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(flatten, next_help_heading = "Options of play, with no command")]
    play: play::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game against the machine
    Play(play::Args),
    /// Go over a game: its graph, its mistakes, and moves of your own
    Review(review::Args),
    /// Solve the puzzles of a file, or your own mistakes
    Puzzles(puzzles::Args),
    /// List the games that are kept
    Games(games::Args),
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
    /// Train a network for a game
    Train(train::Args),
    /// Be the engine of a chess GUI
    Uci(uci::Args),
    /// Search a fixed set of positions, and count the nodes and cycles
    Bench(bench::Args),
    /// Write a short search as a waveform
    Trace(trace::Args),
    /// Print the script that completes commands in a shell
    Completions(completions::Args),
    /// Make a board's bitstream, or the fabric's Verilog for another design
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
            Self::Review(args) => review::run(args, global),
            Self::Puzzles(args) => puzzles::run(args, global),
            Self::Games(args) => games::run(args, global),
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
            Self::Train(args) => train::run(args, global),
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
}

/// Runs the command that the program's arguments name.
pub fn run() -> ExitCode {
    match parse() {
        Ok((command, global)) => {
            global.warn_of_rules();
            exit::report(command.run(&global))
        }
        Err(error) => exit::report_usage(&error),
    }
}

fn parse() -> Result<(Command, Global), clap::Error> {
    let matches = Cli::command().try_get_matches()?;
    let Cli {
        mut global,
        play,
        command,
    } = Cli::from_arg_matches(&matches)?;
    global.names_device = matches.value_source("device") == Some(ValueSource::CommandLine);
    global.has_options = std::env::args_os().skip(1).any(|word| word != "play");
    let command = match (command, option_of_play(&matches)) {
        (Some(_), Some(option)) => {
            let message = format!("'--{option}' cannot stand before a command");
            return Err(Cli::command().error(ErrorKind::ArgumentConflict, message));
        }
        (Some(command), None) => command,
        // Chess GUIs start an engine with no arguments, and never on a terminal.
        (None, None) if !terminal::is_interactive() => Cli::parse_from(["cellchess", "uci"])
            .command
            .expect("uci is a command"),
        (None, _) => Command::Play(play),
    };
    Ok((command, global))
}

/// The first of play's options that was given outside any command.
fn option_of_play(matches: &ArgMatches) -> Option<String> {
    let cli = Cli::command();
    let mut options = cli.get_arguments().filter(|option| !option.is_global_set());
    let given = options.find(|option| {
        matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
    });
    given?.get_long().map(str::to_owned)
}
