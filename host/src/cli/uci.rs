//! `cellchess uci`: the engine for chess GUIs.

use std::io::stdout;

use cellchess::engine::EngineError;
use cellchess::uci::{Defaults, serve};
use cellchess_platform::input::take_standard_input;

use super::exit::bad_input;
use super::global::Global;

#[derive(clap::Args)]
pub struct Args {
    /// Announce each number of the search's policy as an option, for a tuner
    #[arg(long)]
    tunable: bool,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    // A GUI would show nothing of a bad option.
    global.network(&global.game())?;
    let mut defaults = Defaults::default();
    (defaults.game, defaults.seed) = (global.game(), global.seed);
    (defaults.device, defaults.cores) = (global.device.clone(), global.cores.unwrap_or(1).into());
    (defaults.book, defaults.syzygy) = (global.book.clone(), global.syzygy.clone());
    defaults.evaluation = global.evaluation()?;
    // OpenBench starts an engine with no arguments, so its build decides.
    defaults.is_tunable = args.tunable || option_env!("CELLCHESS_TUNABLE").is_some();
    let commands = take_standard_input().map_err(bad_input)?;
    serve(commands, stdout(), defaults).map_err(|error| match error {
        EngineError::File { .. } => bad_input(error),
        _ => error.into(),
    })
}
