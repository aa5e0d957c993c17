//! `cellchess selfplay`: one game between two levels.

use std::{sync::atomic::AtomicBool, time::Duration};

use anyhow::Context;
use cellchess::engine::{Engine, Level};
use cellchess_rules::{Colour, History, Move, Outcome};
use serde_json::json;

use super::global::Global;
use crate::progress::Progress;
use crate::wording::numbered;

#[derive(clap::Args)]
pub struct Args {
    /// White's level: gentle, sharp or beam
    #[arg(long, value_name = "LEVEL", default_value_t)]
    white: Level,

    /// Black's level
    #[arg(long, value_name = "LEVEL", default_value_t)]
    black: Level,

    /// Sharp's time for a move, in milliseconds [default: 2000]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let mut history = History::new(global.record(args.fen.as_deref())?.position);
    let mut engine = global.open_engine()?;
    let progress = Progress::new(None);
    progress.start();
    if !global.json {
        let name = history.start().game().name();
        progress.aside(|| say!("{name}, {} against {}", args.white, args.black))?;
    }
    let mut printed = 0;
    loop {
        let (outcome, position) = (history.outcome(), history.position());
        let unprinted = &history.moves()[printed..];
        let ends_line = outcome.is_some() || position.side_to_move() == Colour::White;
        if ends_line && !unprinted.is_empty() && !global.json {
            progress.aside(|| say!("{}", numbered(&history.earlier()[printed], unprinted)))?;
            printed = history.moves().len();
        }
        if let Some(outcome) = outcome {
            drop(progress);
            return conclude(&history, outcome, global.json);
        }
        progress.tell(format!("move {}", position.move_number()));
        history.play(args.next_move(&mut engine, &history)?);
    }
}

impl Args {
    fn next_move(&self, engine: &mut Engine, history: &History) -> anyhow::Result<Move> {
        let level = [self.white, self.black][history.position().side_to_move().index()];
        // The other levels are fixed amounts of work, and a match must not cut them short.
        let movetime = self.movetime.filter(|_| level == Level::Sharp);
        let movetime = movetime.map(|ms| Duration::from_millis(ms.into()));
        let found = engine.choose(level, history, movetime, &AtomicBool::new(false), |_| {})?;
        (found.best()).context("the fabric found no move; run `cellchess selftest`")
    }
}

fn conclude(history: &History, outcome: Outcome, json: bool) -> anyhow::Result<()> {
    if !json {
        return say!("Result: {outcome}");
    }

    let object = json!({
        "game": history.start().game().name(),
        "fen": history.start().fen(),
        "moves": history.start().uci_line(history.moves()),
        "result": outcome.result(),
        "ending": outcome.cause(),
    });
    say!("{object}")
}
