//! `cellchess play`: a game against the machine.

use std::{path::PathBuf, time::Duration};

use anyhow::bail;
use cellchess::engine::{Engine, Level};
use cellchess_formats::pgn::Scoresheet;
use cellchess_rules::{Colour, Position};
use clap::ValueEnum;

use super::exit::{ClosedPipe, bad_input};
use super::global::Global;
use super::terminal;
use crate::play::{GameSession, Opponent, how_to_resume, plain, unfinished_game};
use crate::screen::{self, Look};
use crate::wording::{counted, numbered};

#[derive(clap::Args)]
pub struct Args {
    /// Your side [default: white, or the one you had in a resumed game]
    #[arg(long, alias = "color", ignore_case = true)]
    colour: Option<Side>,

    /// gentle (3 plies), sharp (7 plies) or beam [default: as deep as its time allows]
    #[arg(long)]
    level: Option<Level>,

    /// The most that the machine takes for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    movetime: u32,

    /// Start from this position
    #[arg(long)]
    fen: Option<String>,

    /// Save to FILE after every move, and resume its last game if that is unfinished
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,

    /// In simplified, your seconds for a turn before it is skipped; 0 or off for no limit
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = seconds)]
    turn_timer: Duration,

    /// Draw chess pieces as letters, for fonts that lack their figures
    #[arg(long)]
    letters: bool,

    /// Read one move a line and print text, as when input or output is a pipe
    #[arg(long)]
    plain: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = if text == "off" {
        Some(0.0)
    } else {
        text.parse().ok()
    };
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| time.as_secs() <= 86_400)
        .ok_or("it is a number of seconds up to a day, or off")
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    if global.json {
        return Err(bad_input(
            "play has no JSON form: programs can use uci or search",
        ));
    }
    let mut session = args.session(global)?;
    session.turn_limit = args.turn_timer;
    let opponent = Opponent {
        engine: Engine::new(global.open_device()?),
        level: args.level,
        // The machine keeps to the turn timer too.
        movetime: Duration::from_millis(args.movetime.into())
            .min(session.turn_timer().unwrap_or(Duration::MAX)),
    };
    let is_plain = args.plain || !terminal::is_interactive() || terminal::is_dumb();
    let ending = if is_plain {
        plain::play(&mut session, opponent)
    } else {
        on_screen(&mut session, opponent, args.letters)
    };
    match ending {
        Err(error) if !error.is::<ClosedPipe>() => bail!("{error:#}\n{}", session.rescue()),
        ending => ending?,
    }
    say!("{}", session.result_line())?;
    if let Some(error) = session.save_error().map(str::to_owned) {
        bail!("{error}\n{}", session.rescue());
    }
    Ok(())
}

fn on_screen(session: &mut GameSession, opponent: Opponent, letters: bool) -> anyhow::Result<()> {
    // One key leaves a game here, and may be pressed by mistake.
    session.keeps_unfinished = true;
    let colour = terminal::has_colour();
    let ending = screen::play(session, opponent, Look { colour, letters });
    for path in &session.kept {
        notice!("An earlier game is in {}", path.display());
    }
    ending?;
    if session.file().is_none()
        && let Some(path) = session.set_aside()
    {
        notice!("{}", how_to_resume(&path));
    }
    let history = session.history();
    if !history.moves().is_empty() {
        // If the terminal has been closed, the game is safe already.
        let moves = numbered(history.start(), history.moves());
        say!("{}", textwrap::fill(&moves, 79)).map_err(|_| ClosedPipe)?;
    }
    Ok(())
}

impl Args {
    fn session(&self, global: &Global) -> anyhow::Result<GameSession> {
        let start = global.record(self.fen.as_deref())?.position;
        let human = self.colour.map(|side| match side {
            Side::White => Colour::White,
            Side::Black => Colour::Black,
        });
        let Some(path) = &self.pgn else {
            return Ok(GameSession::begin(
                start,
                human.unwrap_or(Colour::White),
                None,
            ));
        };
        let is_wanted = |saved: &Scoresheet| self.allows(saved.history().start(), &start, global);
        Ok(match unfinished_game(path, is_wanted).map_err(bad_input)? {
            (slot, Some(saved)) => {
                let played = counted(saved.history().moves().len() as u64, "half-move");
                notice!(
                    "Resuming the last game in {}, after {played}.",
                    path.display()
                );
                GameSession::resume(saved, human, Some(slot))
            }
            (slot, None) => GameSession::begin(start, human.unwrap_or(Colour::White), Some(slot)),
        })
    }

    /// Whether the options, which ask for `start`, leave room for a game that began at `saved`.
    fn allows(&self, saved: &Position, start: &Position, global: &Global) -> bool {
        let has_seed = global.has_seed();
        // Today's seed must not hide yesterday's game.
        let kind = |position: &Position| {
            let mut tags = position.game().tags();
            tags.retain(|&(name, _)| has_seed || name != "Seed");
            tags
        };
        let start_is_given = self.fen.is_some() || (has_seed && !kind(start).is_empty());
        (!global.has_game() || kind(saved) == kind(start))
            && (!start_is_given || saved.fen() == start.fen())
    }
}
