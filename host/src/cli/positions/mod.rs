//! The commands on positions, and the loop that they share.

mod answer;
pub mod eval;
pub mod mate;
pub mod moves;
pub mod perft;
pub mod search;

use std::path::PathBuf;

use cellchess::engine::Engine;
use cellchess_formats::{Fault, Record, Records};
use serde_json::json;

use super::exit::{BadInput, bad_input};
use super::global::Global;
use super::input::{Input, warn};
use crate::progress::Progress;
use crate::wording::{counted, grouped};
use answer::Answer;

#[derive(clap::Args)]
struct Source {
    /// The position, as FEN or one line of EPD [default: the game's start]
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,

    /// Positions: EPD, one FEN a line, or PGN (each game's last); - is standard input
    #[arg(long)]
    file: Option<PathBuf>,

    /// Take the first position of each PGN game, as in a file of problems with their solutions
    #[arg(long, requires = "file")]
    first: bool,
}

/// What a command has at hand for one position.
struct Question<'a> {
    engine: &'a mut Engine,
    record: &'a Record,
    progress: &'a Progress,
}

/// How the positions fared.
#[derive(Default)]
struct Tally {
    answered: u64,
    bad: u64,
    /// Those whose record says what the answer should be, and those of them that had it.
    judged: u64,
    passed: u64,
}

impl Source {
    /// Prints the answer for each position. Bad input from `ask` spoils only its own record.
    /// `passed` is the word for a position whose answer is the expected one.
    fn answer_each(
        &self,
        global: &Global,
        passed: &str,
        mut ask: impl FnMut(Question) -> anyhow::Result<Answer>,
    ) -> anyhow::Result<Tally> {
        let Some(path) = &self.file else {
            return self.answer_one(global, ask).inspect_err(|error| {
                if global.json && error.is::<BadInput>() {
                    // The error is reported on standard error too, whatever becomes of this.
                    let _ = say!("{}", json!({ "error": error.to_string() }));
                }
            });
        };
        let Input {
            bytes,
            name,
            named_pgn,
            progress,
        } = Input::open(path)?;
        let game = global.game();
        let engine = &mut global.open_engine()?;
        let mut tally = Tally::default();
        progress.start();
        for record in Records::new(bytes, game, named_pgn) {
            let record = record.map(|it| if self.first { it.rewound() } else { it });
            if let Ok(record) = &record {
                progress.aside(|| warn(&name, &record.warnings));
            }
            let fault = match record {
                Ok(ref record) => match ask(Question {
                    engine,
                    record,
                    progress: &progress,
                }) {
                    Ok(answer) => {
                        progress.aside(|| answer.print(record, global.json, tally.answered > 0))?;
                        tally.count(&answer);
                        progress.tell(counted(tally.answered, "position"));
                        continue;
                    }
                    Err(error) if error.is::<BadInput>() => Fault::new(record.line, error),
                    Err(error) => return Err(error),
                },
                Err(fault) => fault,
            };
            tally.bad += 1;
            progress.aside(|| report(&fault, &name, global.json))?;
        }
        drop(progress);
        tally.sum_up(&name, passed, global.json)
    }

    fn answer_one(
        &self,
        global: &Global,
        ask: impl FnOnce(Question) -> anyhow::Result<Answer>,
    ) -> anyhow::Result<Tally> {
        let record = &global.record(self.fen.as_deref())?;
        let engine = &mut global.open_engine()?;
        let progress = Progress::new(None);
        progress.start();
        let answer = ask(Question {
            engine,
            record,
            progress: &progress,
        })?;
        drop(progress);
        answer.print(record, global.json, false)?;
        let mut tally = Tally::default();
        tally.count(&answer);
        Ok(tally)
    }
}

fn report(fault: &Fault, file: &str, json: bool) -> anyhow::Result<()> {
    if json {
        return say!(
            "{}",
            json!({ "error": fault.to_string(), "line": fault.line })
        );
    }
    notice!("error: {file}, {fault}");
    Ok(())
}

impl Tally {
    fn count(&mut self, answer: &Answer) {
        self.answered += 1;
        self.judged += u64::from(answer.passed.is_some());
        self.passed += u64::from(answer.passed == Some(true));
    }

    fn sum_up(self, file: &str, passed: &str, json: bool) -> anyhow::Result<Self> {
        if self.judged > 0 {
            let total = format!(
                "{} of {} {passed}",
                grouped(self.passed),
                grouped(self.judged)
            );
            if json {
                notice!("{total}");
            } else {
                say!("\n{total}")?;
            }
        }
        match (self.answered, self.bad) {
            (0, 0) => Err(bad_input(format!("{file} holds no position"))),
            (_, 0) => Ok(self),
            (_, bad) => Err(bad_input(format!(
                "{file} has {}",
                counted(bad, "bad record")
            ))),
        }
    }
}
