//! `cellchess mate`: the exact solver.

use cellchess::engine::MAX_MATE_MOVES;
use serde_json::json;

use super::answer::{Answer, uci_list};
use super::moves::no_moves;
use super::{Global, Question, Source};
use crate::wording::{counted, listed, numbered};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The most moves that the mate may take
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_MATE_MOVES)))]
    within: u8,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    args.source
        .answer_each(global, "", |question| ask(question, args.within))
        .map(drop)
}

fn ask(Question { engine, record, .. }: Question, within: u8) -> anyhow::Result<Answer> {
    let position = &record.position;
    let Some(mate) = engine.mate(position, within)? else {
        let text = if !position.legal_moves().is_empty() {
            format!("No mate within {}", counted(within.into(), "move"))
        } else if record.earlier.is_empty() {
            no_moves(position)
        } else {
            no_moves(position) + ". --first takes a game's first position in place of its last"
        };
        return Ok(Answer::new(
            json!({ "mate": null, "keys": [], "pv": [] }),
            text,
        ));
    };
    let fields = json!({
        "mate": mate.moves,
        "keys": uci_list(position, &mate.keys),
        "pv": position.uci_line(&mate.pv),
    });
    let text = format!(
        "Mate in {}: {}\n{}: {}",
        mate.moves,
        numbered(position, &mate.pv),
        counted(mate.keys.len() as u64, "key"),
        listed(position, &mate.keys)
    );
    Ok(Answer::new(fields, text))
}
