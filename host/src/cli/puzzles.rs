//! `cellchess puzzles`: positions to solve.

use std::path::{Path, PathBuf};

use anyhow::bail;
use cellchess_formats::{Exercise, Exercises};
use cellchess_rules::Game;

use super::effort::Effort;
use super::exit::bad_input;
use super::global::Global;
use super::input::Input;
use super::study::Form;
use crate::coach::{PuzzleSet, Record, Scorecard, Source, plain};
use crate::play::library;
use crate::screen::Opening;
use crate::wording::counted;

#[derive(clap::Args)]
#[command(
    after_help = "A limit is for finding the mistakes of a game. With none it takes about 0.3 s a position."
)]
pub struct Args {
    /// EPD, PGN, or Lichess's puzzle CSV; - is standard input [default: your mistakes in the games that are kept]
    file: Option<PathBuf>,
    /// Take every game of FILE as one to find mistakes in, even if it has a FEN tag
    #[arg(long)]
    mistakes: bool,
    /// Begin with record N; with no FILE, with the Nth latest game, and set solved puzzles too
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    start: Option<u32>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    form: Form,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    global.refuse_json("puzzles has no JSON form: programs can use search")?;
    let skipped = args.start.unwrap_or(1) as usize - 1;
    let goes_on = args.file.is_none() && args.start.is_none();
    let record = goes_on
        .then(Record::read)
        .transpose()
        .map_err(bad_input)?
        .unwrap_or_default();
    let has_record = !record.is_empty();
    let (source, name) = match &args.file {
        Some(path) => read(path, skipped, &args, global)?,
        None => (own_games(skipped), "the list of kept games".into()),
    };
    let (mut engine, mut score) = (global.open_fast_engine()?, Scorecard::after(skipped));
    let mut set = PuzzleSet::new(source, args.effort.for_review(&engine));
    if args.file.is_none() {
        set = set.after(record).map_err(bad_input)?;
    }
    if args.form.is_plain() {
        plain::solve(&mut engine, set, &mut score)?;
    } else {
        score = args
            .form
            .on_screen(engine, global, Opening::Puzzles(set.into(), score))?
            .unwrap_or_default();
        score
            .faults
            .iter()
            .for_each(|fault| notice!("error: {fault}"));
    }
    if score.number > skipped {
        say!("\n{score}")?;
    }
    if let Some(error) = &score.save_error {
        bail!("{error}");
    }
    match score.faults.len() as u64 {
        0 if score.number > skipped => Ok(()),
        0 if !score.has_ended => say!("Stopped before the first puzzle was found."),
        0 if has_record => {
            say!("You have solved every mistake in your games. --start 1 sets them again.")
        }
        0 if args.file.is_none() || args.mistakes => say!("No mistake was found in {name}."),
        0 => Err(bad_input(format!(
            "{name} holds no puzzle{}",
            if skipped > 0 { " from there on" } else { "" }
        ))),
        bad => Err(bad_input(format!(
            "{name} has {}",
            counted(bad, "bad record")
        ))),
    }
}

/// The exercises after those that are `skipped`, and the file's name.
fn read(
    path: &Path,
    skipped: usize,
    args: &Args,
    global: &Global,
) -> anyhow::Result<(Source, String)> {
    let Input { bytes, name, .. } = Input::open(path)?;
    let exercises = Exercises::new(bytes, global.game(), args.mistakes).skip(skipped);
    let file = name.clone();
    let source = exercises.map(move |it| it.map_err(|fault| format!("{file}, {fault}")));
    Ok((Box::new(source), name))
}

fn own_games(skipped: usize) -> Source {
    let chess = Game::chess().into();
    let open = move |game: library::Entry| {
        game.open(&chess)
            .map(Exercise::Game)
            .map_err(|error| format!("{error:#}"))
    };
    Box::new(library::kept_games().into_iter().skip(skipped).map(open))
}
