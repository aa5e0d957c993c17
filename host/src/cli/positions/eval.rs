//! `cellchess eval`: the leaves and the root of the adder tree.

use std::fmt::Write;

use cellchess::engine::Evaluation;
use cellchess_rules::{Position, Square};
use serde_json::{Map, json};

use super::answer::Answer;
use super::{Global, Question, Source};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    args.source.answer_each(global, "", ask).map(drop)
}

fn ask(Question { engine, record, .. }: Question) -> anyhow::Result<Answer> {
    let evaluation = engine.evaluate(&record.position)?;
    let terms = evaluation
        .terms
        .iter()
        .map(|&(name, worth)| (name.into(), worth.into()));
    let fields = json!({
        "score": evaluation.sum,
        "leaves": evaluation.leaves[..],
        "cells": evaluation.cells[..],
        "terms": Map::from_iter(terms),
    });
    Ok(Answer::new(fields, table(&record.position, &evaluation)?))
}

fn table(position: &Position, evaluation: &Evaluation) -> Result<String, std::fmt::Error> {
    let mut text = String::from("Each square's share, in centipawns for White:\n");
    let (size, holes) = (position.game().size(), position.game().holes());
    for rank in (0..size).rev() {
        write!(text, "{}", rank + 1)?;
        for square in (0..size).map(|file| Square::new(file, rank)) {
            let worth = evaluation.cells[square.index()];
            let cell = match position.piece_at(square) {
                Some(piece) => format!("{}{worth:+}", position.game().letter(piece)),
                None if worth == 0 && holes & square.bit() != 0 => "#".into(),
                None if worth == 0 => ".".into(),
                None => format!("{worth:+}"),
            };
            write!(text, " {cell:>7}")?;
        }
        text.push('\n');
    }
    text.push(' ');
    for file in ('a'..='h').take(size.into()) {
        write!(text, " {file:>7}")?;
    }
    for (name, worth) in &evaluation.terms {
        write!(text, "\n{name:<16} {worth:>+6}")?;
    }
    let pawns = f64::from(evaluation.sum) / 100.0;
    write!(text, "\nScore: {pawns:+.2} for White")?;
    Ok(text)
}
