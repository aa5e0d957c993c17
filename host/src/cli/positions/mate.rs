//! `cellchess mate`: the exact solver.

use cellchess::engine::{MAX_MATE_MOVES, Mate};
use cellchess_formats::Record;
use serde_json::json;

use super::answer::{Answer, uci_list};
use super::moves::no_moves;
use super::{Global, Question, Source, bad_input};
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
        .answer_each(global, "solved", |question| ask(question, args.within))
        .map(drop)
}

fn ask(Question { engine, record, .. }: Question, within: u8) -> anyhow::Result<Answer> {
    let announced = record.mate().map_err(bad_input)?;
    let mate = engine.mate(&record.position, within)?;
    let found = mate.as_ref().map(|mate| mate.moves.into());
    let mut answer = describe(record, mate, within);
    // The solver looks only for the mover's mates.
    if let Some(moves @ 1..) = announced {
        answer.judge(is_as_short(found, moves), &[demand_for_mate(moves)]);
    }
    Ok(answer)
}

/// Whether `found` is the announced mate, or a shorter one by the same side.
pub(super) fn is_as_short(found: Option<i16>, announced: i16) -> bool {
    let accepted = if announced > 0 {
        1..=announced
    } else {
        announced..=0
    };
    found.is_some_and(|moves| accepted.contains(&moves))
}

pub(super) fn demand_for_mate(moves: i16) -> String {
    match moves {
        1.. => format!("wants mate in {moves}"),
        _ => format!("has the mover mated in {}", moves.unsigned_abs()),
    }
}

fn describe(record: &Record, mate: Option<Mate>, within: u8) -> Answer {
    let position = &record.position;
    let Some(mate) = mate else {
        let text = if !position.legal_moves().is_empty() {
            format!("No mate within {}", counted(within.into(), "move"))
        } else if record.earlier.is_empty() {
            no_moves(position)
        } else {
            no_moves(position) + ". --first takes a game's first position in place of its last"
        };
        return Answer::new(json!({ "mate": null, "keys": [], "pv": [] }), text);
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
    Answer::new(fields, text)
}
