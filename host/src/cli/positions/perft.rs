//! `cellchess perft`: counts the sequences of legal moves.

use anyhow::ensure;
use cellchess::engine::{Engine, MAX_DEPTH};
use cellchess_rules::Position;
use serde_json::{Map, json};

use super::answer::Answer;
use super::{Global, Question, Source, bad_input};
use crate::wording::{counted, grouped};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The length of the sequences, in plies
    #[arg(
        long,
        value_name = "N",
        required_unless_present = "check",
        conflicts_with = "check"
    )]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,

    /// Count below each first move
    #[arg(long, conflicts_with = "check")]
    divide: bool,

    /// Compare with each count of the EPD records, such as "D1 20"
    #[arg(long)]
    check: bool,

    /// With --check, pass over the counts above N
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    max_nodes: Option<u64>,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let ask = |question: Question| match args.depth {
        Some(depth) if args.divide => divide(question, depth),
        Some(depth) => count(question, depth),
        None => check(question, args.max_nodes.unwrap_or(u64::MAX)),
    };
    let tally = args.source.answer_each(global, "positions ok", ask)?;
    let wrong = tally.judged - tally.passed;
    ensure!(
        wrong == 0,
        "a count differs in {}",
        counted(wrong, "position")
    );
    Ok(())
}

fn total(depth: u8, nodes: u64, cycles: u64) -> Answer {
    let text = format!(
        "Depth {depth}: {} in {}",
        counted(nodes, "node"),
        counted(cycles, "cycle")
    );
    Answer::new(json!({ "nodes": nodes, "cycles": cycles }), text)
}

fn count(question: Question, depth: u8) -> anyhow::Result<Answer> {
    let perft = question.engine.perft(&question.record.position, depth)?;
    Ok(total(depth, perft.nodes, perft.cycles))
}

fn divide(Question { engine, record, .. }: Question, depth: u8) -> anyhow::Result<Answer> {
    let position = &record.position;
    let (mut nodes, mut cycles) = (u64::from(depth == 0), 0);
    let (mut counts, mut table) = (Map::new(), String::new());
    let firsts = if depth == 0 {
        Vec::new()
    } else {
        engine.moves(position)?
    };
    for mv in firsts {
        let below = engine.perft(&position.after(mv), depth - 1)?;
        nodes += below.nodes;
        cycles += below.cycles;
        counts.insert(position.uci(mv), below.nodes.into());
        table += &format!("{:<8}{:>14}\n", position.san(mv), grouped(below.nodes));
    }
    let mut answer = total(depth, nodes, cycles);
    answer.fields["divide"] = counts.into();
    answer.text.insert_str(0, &table);
    Ok(answer)
}

/// Only a forced line can be counted any deeper.
const DEEPEST_IN_JOBS: u8 = 31;

fn check(Question { engine, record, .. }: Question, max_nodes: u64) -> anyhow::Result<Answer> {
    let counts = record.perft_counts().map_err(bad_input)?;
    if counts.is_empty() {
        return Err(bad_input(
            "the position has no count to check, such as ;D1 20",
        ));
    }
    let counts = Vec::from_iter(counts.into_iter().filter_map(|(depth, expected)| {
        let expected = u64::try_from(expected).ok().filter(|&it| it <= max_nodes)?;
        Some((depth, expected))
    }));
    let (mut wrong, mut complaints) = (Vec::new(), Vec::new());
    for &(depth, expected) in &counts {
        let (nodes, bound) = match u8::try_from(depth) {
            Ok(depth @ ..=DEEPEST_IN_JOBS) => (engine.perft(&record.position, depth)?.nodes, ""),
            _ => match count_deep(engine, &record.position, depth, expected)? {
                nodes if nodes > expected => (nodes, "at least "),
                nodes => (nodes, ""),
            },
        };
        if nodes != expected {
            wrong.push(json!({ "depth": depth, "expected": expected, "nodes": nodes }));
            let (nodes, expected) = (grouped(nodes), grouped(expected));
            complaints.push(format!(
                "WRONG at depth {depth}: counted {bound}{nodes}, not {expected}"
            ));
        }
    }
    let ok = wrong.is_empty();
    let text = match ok {
        true => format!("ok: {} checked", counted(counts.len() as u64, "count")),
        false => complaints.join("\n"),
    };
    let fields = json!({ "checked": counts.len(), "ok": ok, "wrong": wrong });
    Ok(Answer {
        fields,
        text,
        passed: Some(ok),
    })
}

/// A deeper count, as of a game that is over or of a forced line. The fabric gives
/// the moves of each position. It stops once past `most`, since a wrong record would take for ever.
fn count_deep(engine: &mut Engine, root: &Position, depth: u16, most: u64) -> anyhow::Result<u64> {
    let (mut nodes, mut waiting) = (0, vec![(root.clone(), depth)]);
    while let Some((position, depth)) = waiting.pop().filter(|_| nodes <= most) {
        let moves = engine.moves(&position)?;
        match depth {
            1 => nodes += moves.len() as u64,
            _ => waiting.extend(moves.iter().map(|&mv| (position.after(mv), depth - 1))),
        }
    }
    Ok(nodes)
}
