//! `cellchess uci`: the engine for chess GUIs.

use std::io::{stdin, stdout};

use super::global::Global;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, global: &Global) -> anyhow::Result<()> {
    // A GUI would show nothing of a bad option.
    global.network(&global.game())?;
    let device = global.device.clone().preferring_twin();
    let cores = global.cores.unwrap_or(1).into();
    Ok(cellchess::uci::serve_with(
        stdin(),
        stdout(),
        global.game(),
        device,
        cores,
        global.evaluation()?,
    )?)
}
