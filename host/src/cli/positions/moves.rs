//! `cellchess moves`: the legal moves, as the cell array offers them.

use cellchess_rules::{History, Position};
use serde_json::json;

use super::answer::{Answer, uci_list};
use super::{Global, Question, Source};
use crate::wording::{counted, listed};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    args.source.answer_each(global, "", ask).map(drop)
}

fn ask(Question { engine, record, .. }: Question) -> anyhow::Result<Answer> {
    let position = &record.position;
    let moves = engine.moves(position)?;
    let text = match moves.len() as u64 {
        0 => no_moves(position),
        count => format!("{}: {}", counted(count, "move"), listed(position, &moves)),
    };
    Ok(Answer::new(
        json!({ "moves": uci_list(position, &moves) }),
        text,
    ))
}

/// Says why a position has no move.
pub(super) fn no_moves(position: &Position) -> String {
    match History::new(position.clone()).outcome() {
        Some(outcome) => format!("No moves: {outcome}"),
        None => "No moves".into(),
    }
}
