//! `cellchess rules`: the game as a rule file, or in plain words.

use cellchess_rules::Position;
use serde_json::json;

use super::global::Global;
use crate::wording::printable_lines;

#[derive(clap::Args)]
pub struct Args {
    /// Print the rules in plain words, with a diagram of each piece
    #[arg(long)]
    explain: bool,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let game = global.game();
    if global.json {
        let object = json!({
            "name": game.name(),
            "fen": Position::start(&game).fen(),
            "rule_file": game.rule_file(),
            "explanation": game.explanation(),
        });
        say!("{object}")
    } else if args.explain {
        say!("{}", printable_lines(&game.explanation()))
    } else {
        say!("{}", game.rule_file().trim_end())
    }
}
