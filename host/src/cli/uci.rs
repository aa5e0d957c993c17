//! `cellchess uci`: the engine for chess GUIs.

use std::io::stdout;

use cellchess::engine::EngineError;
use cellchess::uci::{Defaults, serve_from};
use cellchess_platform::input::take_standard_input;

use super::exit::bad_input;
use super::global::Global;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, global: &Global) -> anyhow::Result<()> {
    // A GUI would show nothing of a bad option.
    global.network(&global.game())?;
    let defaults = Defaults {
        game: global.game(),
        seed: global.seed,
        device: global.device.clone().preferring_twin(),
        cores: global.cores.unwrap_or(1).into(),
        evaluation: global.evaluation()?,
        book: global.book.clone(),
        syzygy: global.syzygy.clone(),
    };
    let commands = take_standard_input().map_err(bad_input)?;
    serve_from(commands, stdout(), defaults).map_err(|error| match error {
        EngineError::File { .. } => bad_input(error),
        _ => error.into(),
    })
}
