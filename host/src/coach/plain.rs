//! A review and puzzles as lines of text.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicBool;

use cellchess::engine::{Engine, EngineError};
use cellchess_formats::pgn::Scoresheet;
use cellchess_formats::{Fault, Line};
use cellchess_rules::printable;

use super::{Appraisal, Attempt, Dealt, Method, PuzzleSet, Ruling, Scorecard};
use crate::play::{Request, diagram};
use crate::progress::Progress;
use crate::terminal::typed_lines;
use crate::wording::{for_white, numbered, numbered_move, scored};

/// The columns of the graph.
const GRAPH: f64 = 20.0;
const LINES: usize = 3;

/// Each move with its score and a bar of the graph, the better move after each mistake, and the totals.
pub fn review(engine: &mut Engine, sheet: &Scoresheet, method: &Method) -> anyhow::Result<()> {
    let (history, stop) = (sheet.history(), AtomicBool::new(false));
    if let Some(players) = sheet.tags.players() {
        say!("{}  {}", printable(&players), sheet.result)?;
    }
    if history.moves().is_empty() {
        let position = history.position();
        say!("{}\n", diagram(position, position.side_to_move()))?;
        let limits = method.limits.clone().lines(LINES);
        let found = engine.search(position, &[], &limits, &stop, |_| {})?;
        let mut lines = found.lines.iter();
        return lines.try_for_each(|it| {
            say!(
                "{:>7}  {}",
                scored(for_white(position, it.score)),
                numbered(position, &it.pv)
            )
        });
    }
    let (mut game, progress) = (Appraisal::new(history.clone(), method), Progress::new(None));
    progress.start();
    game.complete(engine, &stop, |left| {
        progress.tell(format!("Searching the game: {left} to go"));
    })?;
    drop(progress);
    for (ply, &mv) in history.moves().iter().enumerate() {
        let text =
            numbered_move(game.position(ply), mv) + game.mark(ply).map_or("", |it| it.symbol());
        let score = game
            .score(ply + 1)
            .filter(|it| it.mate_in_moves() != Some(0));
        let score = score.map_or(String::new(), |it| {
            scored(for_white(game.position(ply + 1), it))
        });
        let bar = "#".repeat((GRAPH * game.outlook(ply + 1).unwrap_or(0.5)).round() as usize);
        say!("{text:<18}{score:>7}  {bar:.<0$}", GRAPH as usize)?;
        if let Some(criticism) = game.criticism(ply) {
            say!("    {criticism}")?;
        }
    }
    for fault in &game.faults {
        notice!("error: {fault}");
    }
    if let Some(caveat) = game.caveat() {
        notice!("warning: {caveat}");
    }
    say!("\n{}", game.summaries().join("\n"))
}

/// Sets puzzles until they end, the person quits, or standard input ends.
pub fn solve(engine: &mut Engine, mut set: PuzzleSet, score: &mut Scorecard) -> anyhow::Result<()> {
    let mut typed =
        typed_lines().filter(|line| !line.as_ref().is_ok_and(|it| it.text.trim().is_empty()));
    say!("Type a move, or hint, solution or quit.")?;
    loop {
        match deal(engine, &mut set)? {
            Dealt::End => {
                score.has_ended = true;
                return Ok(());
            }
            Dealt::Nothing => {}
            Dealt::Bad(cause) => {
                notice!("error: {cause}");
                score.faults.push(cause);
            }
            Dealt::Puzzle(attempt, mistake) => {
                score.begin_puzzle(mistake);
                if solve_one(engine, *attempt, score, &mut typed)?.is_break() {
                    return Ok(());
                }
            }
        }
    }
}

/// A search says that it has begun, also where no bar can be drawn.
fn deal(engine: &mut Engine, set: &mut PuzzleSet) -> Result<Dealt, EngineError> {
    let mut progress: Option<Progress> = None;
    set.deal(engine, &AtomicBool::new(false), |news| {
        let progress = progress.get_or_insert_with(|| {
            if !io::stderr().is_terminal() {
                notice!("{news}");
            }
            let progress = Progress::new(None);
            progress.start();
            progress
        });
        progress.tell(news);
    })
}

fn solve_one(
    engine: &mut Engine,
    mut attempt: Attempt,
    score: &mut Scorecard,
    typed: &mut impl Iterator<Item = Result<Line, Fault>>,
) -> anyhow::Result<ControlFlow<()>> {
    let name = attempt
        .name()
        .map_or(String::new(), |name| format!(" ({})", printable(name)));
    say!("\nPuzzle {}{name}", score.number)?;
    let show = |attempt: &Attempt| {
        say!(
            "\n{}\n\n{}",
            diagram(attempt.history().position(), attempt.solver),
            attempt.task()
        )
    };
    show(&attempt)?;
    for line in typed {
        let position = attempt.history().position().clone();
        let request = line
            .map_err(|fault| fault.cause)
            .and_then(|it| Request::parse(&it.text, &position).map_err(|it| it.to_string()));
        match request {
            Ok(Request::Quit) => break,
            Ok(Request::Move(mv)) => match attempt.try_move(mv, engine)? {
                Ruling::Wrong => {
                    score.count(false);
                    say!("{} is not it. Try again.", position.san(mv))?;
                }
                Ruling::GoOn => {
                    let reply = attempt
                        .history()
                        .moves()
                        .last()
                        .expect("the reply is played");
                    say!("Right. I play {}", position.after(mv).san(*reply))?;
                    show(&attempt)?;
                }
                Ruling::Solved => return say!("{} {score}.", score.finish()).map(Continue),
            },
            Ok(Request::Hint) => {
                score.count(false);
                attempt
                    .next_move()
                    .iter()
                    .try_for_each(|mv| say!("Look at {}.", mv.from()))?;
            }
            Ok(Request::Solution | Request::New) => {
                score.count(false);
                return say!("The solution is {}. {score}.", attempt.solution()).map(Continue);
            }
            Ok(Request::Board) => show(&attempt)?,
            Ok(Request::Fen) => say!("{}", position.fen())?,
            Ok(_) => say!("Type a move, or hint, solution, board, fen or quit.")?,
            Err(reason) => say!("{}", printable(&reason))?,
        }
    }
    Ok(Break(()))
}
