//! `cellchess review`: going over a game.

use std::path::{Path, PathBuf};

use cellchess_formats::Lines;
use cellchess_formats::pgn::{Reader, Scoresheet, Tags};
use cellchess_rules::printable;

use super::effort::Effort;
use super::exit::bad_input;
use super::global::Global;
use super::input::{Input, warn};
use super::study::Form;
use crate::coach::plain;
use crate::play::library;
use crate::screen::Opening;
use crate::wording::counted;

#[derive(clap::Args)]
#[command(after_help = "With no limit it takes about 0.3 s a position.")]
pub struct Args {
    /// The games, as PGN [default: those that are kept]
    file: Option<PathBuf>,
    /// Analyse this position
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    form: Form,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    global.refuse_json("review has no JSON form: programs can use annotate or search")?;
    let is_plain = args.form.is_plain();
    if let Some(path) = args.file.as_deref().filter(|&path| is_plain || path == "-") {
        return report_each(path, &args.effort, global);
    }
    let games = match &args.file {
        _ if args.fen.is_some() => Vec::new(),
        Some(path) => games_in(path)?,
        None => library::kept_games(),
    };
    let sheet = match &games[..] {
        [] => Scoresheet::new(
            Tags::default(),
            global.record(args.fen.as_deref())?.position,
        ),
        [first, rest @ ..] if rest.is_empty() || is_plain => {
            first.open(&global.game()).map_err(bad_input)?
        }
        _ => {
            let engine = global.open_fast_engine()?;
            let opening = Opening::Games(games, args.effort.for_review(&engine));
            return args.form.on_screen(engine, global, opening).map(drop);
        }
    };
    let mut engine = global.open_reviewer(sheet.history().start().game())?;
    let method = args.effort.for_review(&engine);
    match is_plain {
        true => plain::review(&mut engine, &sheet, &method),
        false => args
            .form
            .on_screen(engine, global, Opening::Review(sheet.into(), method))
            .map(drop),
    }
}

fn games_in(path: &Path) -> anyhow::Result<Vec<library::Entry>> {
    let name = printable(&path.to_string_lossy());
    match library::games_in(path) {
        Ok(games) if games.is_empty() => Err(bad_input(format!("{name} holds no game"))),
        games => games.map_err(|cause| bad_input(format!("cannot read {name}: {cause}"))),
    }
}

fn report_each(path: &Path, effort: &Effort, global: &Global) -> anyhow::Result<()> {
    let Input { bytes, name, .. } = Input::open(path)?;
    let (game, mut engine) = (global.game(), global.open_fast_engine()?);
    let (method, mut good, mut bad) = (effort.for_review(&engine), 0, 0);
    for text in Reader::new(Lines::new(bytes)) {
        match text.replay(&game) {
            Ok(sheet) => {
                warn(&name, &sheet.warnings);
                if good > 0 {
                    say!("")?;
                }
                good += 1;
                plain::review(&mut engine, &sheet, &method)?;
            }
            Err(fault) => {
                bad += 1;
                notice!("error: {name}, {fault}");
            }
        }
    }
    match (good, bad) {
        (0, 0) => Err(bad_input(format!("{name} holds no game"))),
        (_, 0) => Ok(()),
        _ => Err(bad_input(format!(
            "{name} has {}",
            counted(bad, "bad game")
        ))),
    }
}
