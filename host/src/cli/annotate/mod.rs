//! `cellchess annotate`: games again, with scores, marks and better moves.

mod notes;
mod output;

use std::{path::PathBuf, sync::atomic::AtomicBool};

use cellchess_formats::Lines;
use cellchess_formats::pgn::Reader;

use super::effort::Effort;
use super::exit::bad_input;
use super::global::Global;
use super::input::{Input, warn};
use crate::coach::Appraisal;
use crate::wording::{counted, grouped};
use output::Output;

#[derive(clap::Args)]
#[command(after_help = "With no limit it takes about 0.3 s a position.")]
pub struct Args {
    /// The games, as PGN; - is standard input
    file: PathBuf,
    /// Write the games to FILE, whole or not at all; it may be the input [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    global.refuse_json("annotate writes PGN, and has no JSON form")?;
    let Input {
        bytes,
        name,
        progress,
        ..
    } = Input::open(&args.file)?;
    let mut output = Output::open(args.out.as_deref())?;
    let (game, mut engine) = (global.game(), global.open_fast_engine()?);
    // A file may have millions of games, and what is found is in the output anyway.
    let method = args.effort.for_review(&engine).unkept();
    let (mut games, mut bad, mut caveat) = (0, 0, None);
    progress.start();
    for text in Reader::new(Lines::new(bytes)) {
        games += 1;
        match text.replay(&game) {
            Ok(sheet) => {
                progress.aside(|| warn(&name, &sheet.warnings));
                let mut appraisal = Appraisal::new(sheet.history().clone(), &method);
                appraisal.complete(&mut engine, &AtomicBool::new(false), |left| {
                    progress.tell(format!("game {}, {left} to go", grouped(games)));
                })?;
                caveat = caveat.or(appraisal.caveat());
                progress.aside(|| output.add(notes::add(&sheet, &appraisal), &text))?;
            }
            Err(fault) => {
                bad += 1;
                progress.aside(|| notice!("error: {name}, {fault}"));
                if !text.is_empty() {
                    progress.aside(|| output.add(&text, &text))?;
                }
            }
        }
        if text.is_cut() {
            output.refuse_loss()?;
        }
    }
    drop(progress);
    if let Some(caveat) = caveat.filter(|_| !args.effort.is_given()) {
        notice!("warning: {caveat}");
    }
    // With no good game the input is likely the wrong file, and the output is worth keeping.
    if games > bad {
        output.commit()?;
    } else if let Some(file) = output.file_name() {
        notice!("{file} is not written, since no game could be read");
    }
    match (games, bad) {
        (0, _) => Err(bad_input(format!("{name} holds no game"))),
        (_, 0) => Ok(()),
        _ => Err(bad_input(format!(
            "{name} has {}, left without notes",
            counted(bad, "bad game")
        ))),
    }
}
