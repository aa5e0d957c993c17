//! `cellchess play`: a game against the machine.

use std::{path::PathBuf, time::Duration};

use anyhow::bail;
use cellchess::device::{DeviceChoice, UsbPort};
use cellchess::engine::Engine;
use cellchess_formats::pgn::Scoresheet;
use cellchess_rules::{Colour, Game, Position};
use clap::ValueEnum;

use super::exit::{ClosedPipe, bad_input};
use super::global::Global;
use super::terminal;
use crate::play::{
    GameSession, Opponent, Settings, Strength, how_to_resume, plain, turn_limit, unfinished_game,
};
use crate::screen::{self, Look};
use crate::wording::{counted, numbered};

#[derive(clap::Args)]
pub struct Args {
    /// Your side [default: white, or the one you had in a resumed game]
    #[arg(long, alias = "color", ignore_case = true)]
    colour: Option<Side>,

    /// gentle (3 plies), sharp (7 plies), beam, or full (as deep as its time allows) [default: full]
    #[arg(long)]
    level: Option<Strength>,

    /// The most that the machine takes for a move, in milliseconds [default: 2000]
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

/// `names_device` tells `--device auto` from the default.
pub fn run(args: Args, global: &mut Global, names_device: bool) -> anyhow::Result<()> {
    if global.json {
        return Err(bad_input(
            "play has no JSON form: programs can use uci or search",
        ));
    }
    let mut session = args.session(global)?;
    args.apply(&mut session.settings);
    let game = session.position().game().clone();
    let (engine, remark) = open_engine(&mut session.settings, &game, global, names_device)?;
    let is_trained = engine.network().is_some_and(|it| it.file.is_some());
    let trained = || {
        format!(
            "The machine plays by the network trained for {}.",
            game.name()
        )
    };
    let remark = remark.or_else(|| is_trained.then(trained));
    let opponent = Opponent {
        engine,
        level: session.settings.strength.0,
        // The machine keeps to the turn timer too.
        movetime: session
            .settings
            .movetime
            .min(session.turn_timer().unwrap_or(Duration::MAX)),
    };
    let is_plain = args.plain || !terminal::is_interactive() || terminal::is_dumb();
    let ending = if is_plain {
        plain::play(&mut session, opponent)
    } else {
        on_screen(&mut session, opponent, args.letters, remark)
    };
    session.save_on_leaving();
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

/// Opens the device that the options name, or else the game's own. If that is a board which
/// cannot be used, the game goes on without it, and the remark says so.
fn open_engine(
    settings: &mut Settings,
    game: &Game,
    global: &mut Global,
    names_device: bool,
) -> anyhow::Result<(Engine, Option<String>)> {
    settings.cores = global.cores.or(settings.cores);
    global.cores = settings.cores;
    if names_device || global.device != DeviceChoice::Auto {
        settings.device = global.device.clone();
        return Ok((global.open(&global.device, game)?, None));
    }
    global.device = settings.device.clone();
    let is_plugged_in = |name: &str| {
        UsbPort::list()
            .iter()
            .any(|port| port.name == name && port.board().is_some())
    };
    let cause = match &settings.device {
        // A file may come from anyone, so its word is not enough to open a path and write to it.
        DeviceChoice::Port(name) if !is_plugged_in(name) => "no known board is there".into(),
        DeviceChoice::Port(_) | DeviceChoice::Xem6010 => match global.open(&global.device, game) {
            Ok(engine) => return Ok((engine, None)),
            Err(error) => error.to_string(),
        },
        _ => return Ok((global.open(&global.device, game)?, None)),
    };
    let remark = format!(
        "Going on without {}: {cause}. --device chooses a device.",
        settings.device
    );
    notice!("{remark}");
    global.device = DeviceChoice::Auto;
    Ok((global.open(&global.device, game)?, Some(remark)))
}

fn on_screen(
    session: &mut GameSession,
    opponent: Opponent,
    letters: bool,
    remark: Option<String>,
) -> anyhow::Result<()> {
    // One key leaves a game here, and may be pressed by mistake.
    session.keeps_unfinished = true;
    let colour = terminal::has_colour();
    let ending = screen::play(session, opponent, Look { colour, letters }, remark);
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
    /// An option that was given wins over a resumed game's setting.
    fn apply(&self, settings: &mut Settings) {
        let movetime = self.movetime.map(|ms| Duration::from_millis(ms.into()));
        settings.strength = self.level.unwrap_or(settings.strength);
        settings.movetime = movetime.unwrap_or(settings.movetime);
        settings.turn_limit = self.turn_timer.unwrap_or(settings.turn_limit);
    }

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
