//! `cellchess search`: the best move.

use cellchess_protocol::job::MAX_BUDGET;
use std::sync::atomic::AtomicBool;

use cellchess::engine::{Analysis, Line, Source as Origin, Tablebases};
use cellchess_rules::{Position, Score};
use serde_json::{Value, json};

use super::answer::Answer;
use super::mate::{demand_for_mate, is_as_short};
use super::moves::no_moves;
use super::{Global, Question, Source, bad_input};
use crate::cli::effort::Effort;
use crate::wording::{counted, grouped, listed, numbered, scored};

const USUAL_MS: u32 = 1000;

#[derive(clap::Args)]
#[command(
    after_help = "With no limit it takes 1 s a position. With several, the first reached ends the search."
)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    effort: Effort,
    /// Find the best N lines, each with its own first move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    lines: Option<u8>,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    args.source
        .answer_each(global, "solved", |question| {
            ask(question, &args.effort, args.lines)
        })
        .map(drop)
}

fn ask(question: Question, effort: &Effort, lines: Option<u8>) -> anyhow::Result<Answer> {
    let Question {
        engine,
        record,
        progress,
    } = question;
    let position = &record.position;
    let wanted = record.moves("bm").map_err(bad_input)?;
    let avoided = record.moves("am").map_err(bad_input)?;
    let mate = record.mate().map_err(bad_input)?;

    engine.new_game()?;
    let limits = effort.limits(USUAL_MS).lines(lines.unwrap_or(1).into());
    let found = match engine
        .book_move(position, &record.earlier, None)
        .filter(|_| lines.is_none())
    {
        Some(found) => found,
        None => engine.search(
            position,
            &record.earlier,
            &limits,
            &AtomicBool::new(false),
            |so_far| {
                progress.tell(format!("depth {}", so_far.depth));
            },
        )?,
    };
    for fault in &found.table_faults {
        progress.aside(|| notice!("error: {fault}"));
    }
    let is_searched = found.best().is_some() && found.source != Origin::Book;
    if is_searched && effort.depth_alone().is_some_and(|it| found.depth < it) {
        let most = grouped(MAX_BUDGET.into());
        let depth = found.depth + 1;
        progress.aside(|| {
            notice!("warning: depth {depth} is unfinished: its captures need more than the {most} nodes that a job may have")
        });
    }
    let mut answer = Answer::new(fields(position, &found), text(position, &found));
    if lines.is_some() {
        let lines = found.lines.iter().filter(|line| !line.pv.is_empty());
        let fields = |line: &Line| {
            with_score(
                json!({ "pv": position.uci_line(&line.pv) }),
                Some(line.score),
            )
        };
        answer.fields["lines"] = lines.map(fields).collect();
    }
    let is_among = |moves: &[_]| found.best().is_some_and(|best| moves.contains(&best));
    let found_mate = found.score().and_then(Score::mate_in_moves);
    let demands = [
        wanted.map(|it| (is_among(&it), format!("wants {}", listed(position, &it)))),
        avoided.map(|it| (!is_among(&it), format!("avoids {}", listed(position, &it)))),
        mate.map(|it| (is_as_short(found_mate, it), demand_for_mate(it))),
    ];
    let (met, demands): (Vec<bool>, Vec<String>) = demands.into_iter().flatten().unzip();
    if !demands.is_empty() {
        answer.judge(!met.contains(&false), &demands);
    }
    Ok(answer)
}

fn fields(position: &Position, found: &Analysis) -> Value {
    let cost = &found.cost;
    let fields = json!({
        "best": found.best().map(|mv| position.uci(mv)),
        "pv": position.uci_line(found.pv()),
        "depth": found.depth,
        "nodes": cost.nodes(),
        "fabric_nodes": cost.fabric_nodes,
        "jobs": cost.jobs,
        "cycles": cost.cycles,
        "board_ms": (cost.board_ms() * 1000.0).round() / 1000.0,
        "source": found.source.name(),
        "table_hits": found.table_hits,
    });
    with_score(fields, found.score())
}

fn with_score(mut fields: Value, score: Option<Score>) -> Value {
    match score.and_then(Score::mate_in_moves) {
        Some(moves) => fields["mate"] = moves.into(),
        None => fields["score"] = json!(score.map(Score::get)),
    }
    fields
}

fn text(position: &Position, found: &Analysis) -> String {
    let Some(best) = found.best() else {
        return no_moves(position);
    };
    if found.source == Origin::Book {
        return format!("Best: {} (from the book)", position.san(best));
    }
    let mover = position.side_to_move();
    let mut verdict = match found.score().map(|score| (score, score.mate_in_moves())) {
        Some((_, Some(moves @ 1..))) => format!("{mover} mates in {moves}"),
        Some((_, Some(moves))) => format!("{mover} is mated in {}", -moves),
        Some((score, None)) if Tablebases::decided(score) => {
            format!("{} wins", if score > Score::DRAW { mover } else { !mover })
        }
        Some((score, None)) => format!("{score} for {mover}"),
        None => "no score yet".into(),
    };
    if found.source == Origin::Tablebase {
        verdict += ", by the endgame tables";
    }
    let lines = match &found.lines[..] {
        [] | [_] => format!("Line: {}\n", numbered(position, found.pv())),
        lines => String::from_iter(lines.iter().zip(1..).map(|(line, rank): (&Line, u16)| {
            format!(
                "Line {rank}: {:>6}  {}\n",
                scored(line.score),
                numbered(position, &line.pv)
            )
        })),
    };
    let cost = &found.cost;
    format!(
        "Best: {} ({verdict}, depth {})\n{lines}\
         Work: {} in {:.2} s, {} by the fabric in {} and {}; projected {:.1} ms on a board",
        position.san(best),
        found.depth,
        counted(cost.nodes(), "node"),
        found.elapsed.as_secs_f64(),
        grouped(cost.fabric_nodes),
        counted(cost.jobs, "job"),
        counted(cost.cycles, "cycle"),
        cost.board_ms(),
    )
}
