//! `cellchess play`: a game against the machine.

use std::{path::PathBuf, time::Duration};

use anyhow::bail;
use cellchess::engine::{Elo, Strength};
use cellchess_formats::pgn::Scoresheet;
use cellchess_rules::{Colour, Position};
use clap::ValueEnum;

use super::exit::bad_input;
use super::global::Global;
use super::{game_engine, terminal};
use crate::play::{
    GameSession, Players, TimeControl, how_to_resume, level, turn_limit, unfinished_game,
};
use crate::screen::{Look, Opening};
use crate::terminal::ClosedPipe;
use crate::wording::{counted, numbered};

#[derive(clap::Args)]
pub struct Args {
    /// Your side [default: white, or the one you had in a resumed game]
    #[arg(long, alias = "color", ignore_case = true)]
    colour: Option<Side>,

    /// gentle (3 plies), sharp (7 plies), beam, or full (as deep as its time allows) [default: full]
    #[arg(long, value_parser = level, conflicts_with = "elo")]
    level: Option<Strength>,

    /// Play at this rating, from a beginner's 600 to 3000, which is full strength
    #[arg(long, value_name = "N")]
    elo: Option<Elo>,

    /// Minutes for each side, and seconds that each move adds, as in 5+3
    #[arg(long, value_name = "M+S")]
    clock: Option<TimeControl>,

    /// Who plays the other side [default: machine]
    #[arg(long, ignore_case = true)]
    opponent: Option<Opponent>,

    /// Show the machine's score and line during the game
    #[arg(long)]
    show_thinking: bool,

    /// The most that the machine takes for a move, in milliseconds [default: 2000, or a share of its clock]
    #[arg(long, value_name = "MS")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Start from this position
    #[arg(long)]
    fen: Option<String>,

    /// Save to FILE after every move, and resume its last game, with its settings, if that is unfinished
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,

    /// In simplified, your seconds for a turn before it is skipped; 0 or off for no limit [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = turn_limit)]
    turn_timer: Option<Duration>,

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

#[derive(Clone, Copy, ValueEnum)]
enum Opponent {
    Machine,
    Human,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    global.refuse_json("play has no JSON form: programs can use uci or search")?;
    let mut session = args.session(global)?;
    args.apply(&mut session);
    let (engine, remark) = game_engine::open(&mut session, global)?;
    if terminal::wants_plain(args.plain) {
        let ending = crate::dialogue::play(&mut session, engine);
        return conclude(&mut session, ending, false);
    }
    let opening = match global.has_options {
        true => Opening::Game(remark),
        false => Opening::NewGame,
    };
    let ending = game_engine::on_screen(&mut session, engine, global, look(args.letters), opening);
    let ending = ending.and_then(|_| print_moves(&session));
    conclude(&mut session, ending, true)
}

pub fn look(letters: bool) -> Look {
    Look {
        colour: terminal::has_colour(),
        letters,
    }
}

/// Saves the game, and says how it stands. `advises` adds where it is.
pub fn conclude(
    session: &mut GameSession,
    ending: anyhow::Result<()>,
    advises: bool,
) -> anyhow::Result<()> {
    session.save_on_leaving();
    match ending {
        Err(error) if !error.is::<ClosedPipe>() => bail!("{error:#}\n{}", session.rescue()),
        ending => ending?,
    }
    if let Some(path) = session
        .file()
        .filter(|_| advises && session.save_error().is_none() && session.person_has_moved())
    {
        match session.outcome() {
            None => notice!("{}", how_to_resume(path)),
            Some(_) => notice!("The game is saved. To go over it: cellchess review"),
        }
    }
    if let Some(news) = &session.rating_news {
        notice!("{news}");
    }
    say!("{}", session.result_line())?;
    if let Some(error) = session.save_error().map(str::to_owned) {
        bail!("{error}\n{}", session.rescue());
    }
    Ok(())
}

fn print_moves(session: &GameSession) -> anyhow::Result<()> {
    let history = session.history();
    if !history.moves().is_empty() {
        // If the terminal has been closed, the game is safe already.
        let moves = numbered(history.start(), history.moves());
        say!("{}", textwrap::fill(&moves, 79)).map_err(|_| ClosedPipe)?;
    }
    Ok(())
}

impl Args {
    /// An option that was given wins over a resumed game's setting.
    fn apply(&self, session: &mut GameSession) {
        let (settings, movetime) = (
            &mut session.settings,
            self.movetime.map(|ms| Duration::from_millis(ms.into())),
        );
        settings.strength = self
            .level
            .or(self.elo.map(Strength::Rated))
            .unwrap_or(settings.strength);
        settings.movetime = movetime.or(settings.movetime);
        settings.turn_limit = self.turn_timer.unwrap_or(settings.turn_limit);
        settings.shows_thinking |= self.show_thinking;
        if let Some(control) = self.clock {
            session.clocks.set_control(control);
        }
    }

    /// Those that the options ask for, where a resumed game has `saved`.
    fn players(&self, saved: Option<Players>) -> Players {
        let side = self.colour.map(|side| Colour::ALL[side as usize]);
        match (self.opponent, saved) {
            (Some(Opponent::Human), _) | (None, Some(Players::Two)) => Players::Two,
            _ => Players::One(side.or(saved.map(Players::viewer)).unwrap_or(Colour::White)),
        }
    }

    fn session(&self, global: &Global) -> anyhow::Result<GameSession> {
        let start = global.record(self.fen.as_deref())?.position;
        let Some(path) = &self.pgn else {
            return Ok(GameSession::begin(start, self.players(None), None));
        };
        let is_wanted = |saved: &Scoresheet| self.allows(saved.history().start(), &start, global);
        Ok(match unfinished_game(path, is_wanted).map_err(bad_input)? {
            (slot, Some(saved)) => {
                let played = counted(saved.history().moves().len() as u64, "half-move");
                notice!(
                    "Resuming the last game in {}, after {played}.",
                    path.display()
                );
                let players = self.players(Players::from_tags(&saved.tags));
                GameSession::resume(saved, players, Some(slot))
            }
            (slot, None) => GameSession::begin(start, self.players(None), Some(slot)),
        })
    }

    /// Whether the options, which ask for `start`, leave room for a game that began at `saved`.
    fn allows(&self, saved: &Position, start: &Position, global: &Global) -> bool {
        let has_seed = global.seed.is_some();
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
