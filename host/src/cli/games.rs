//! `cellchess games`: the games that are kept.

use serde_json::json;

use super::global::Global;
use crate::dialogue;
use crate::play::library;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, global: &Global) -> anyhow::Result<()> {
    let games = library::kept_games();
    if !global.json {
        return dialogue::list(&games);
    }
    games.iter().try_for_each(|game| {
        let object = json!({
            "file": game.path.to_string_lossy(),
            "number": game.index + 1,
            "date": game.date,
            "players": game.players,
            "variant": game.variant,
            "moves": game.moves,
            "result": game.result,
        });
        say!("{object}")
    })
}
