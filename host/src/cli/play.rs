//! `cellchess play`: a game against the machine.

use std::{path::PathBuf, time::Duration};

use anyhow::bail;
use cellchess::engine::Engine;
use cellchess_rules::{Colour, Position};
use clap::ValueEnum;

use super::exit::{ClosedPipe, bad_input};
use super::global::Global;
use crate::files::Record;
use crate::files::pgn::Scoresheet;
use crate::play::{Opponent, Sitting, plain, unfinished_game};
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Your side [default: white, or the one you had in a resumed game]
    #[arg(long, alias = "color", ignore_case = true)]
    colour: Option<Side>,

    /// The machine's time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    movetime: u32,

    /// Start from this position
    #[arg(long)]
    fen: Option<String>,

    /// Save to FILE after every move, and resume its last game if that is unfinished
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,

    /// Read one move a line and print text, as when input or output is a pipe
    #[arg(long)]
    plain: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    if global.json {
        return Err(bad_input(
            "play has no JSON form: programs can use uci or search",
        ));
    }
    let mut sitting = args.sitting(global)?;
    let opponent = Opponent {
        engine: Engine::new(global.open_device()?),
        movetime: Duration::from_millis(args.movetime.into()),
    };
    match plain::play(&mut sitting, opponent) {
        Err(error) if !error.is::<ClosedPipe>() => bail!("{error:#}\n{}", sitting.rescue()),
        ending => ending?,
    }
    say!("{}", sitting.result_line())?;
    if let Some(error) = sitting.save_error().map(str::to_owned) {
        bail!("{error}\n{}", sitting.rescue());
    }
    Ok(())
}

impl Args {
    fn sitting(&self, global: &Global) -> anyhow::Result<Sitting> {
        let game = global.game();
        let start = match &self.fen {
            Some(fen) => Record::parse(&game, fen, 1).map_err(bad_input)?.position,
            None => Position::start(&game),
        };
        let human = self.colour.map(|side| match side {
            Side::White => Colour::White,
            Side::Black => Colour::Black,
        });
        let Some(path) = &self.pgn else {
            return Ok(Sitting::begin(start, human.unwrap_or(Colour::White), None));
        };
        let is_wanted =
            |saved: &Scoresheet| self.fen.is_none() || saved.history().start().fen() == start.fen();
        Ok(match unfinished_game(path, is_wanted).map_err(bad_input)? {
            (slot, Some(saved)) => {
                let played = counted(saved.history().moves().len() as u64, "half-move");
                notice!(
                    "Resuming the last game in {}, after {played}.",
                    path.display()
                );
                Sitting::resume(saved, human, Some(slot))
            }
            (slot, None) => Sitting::begin(start, human.unwrap_or(Colour::White), Some(slot)),
        })
    }
}
