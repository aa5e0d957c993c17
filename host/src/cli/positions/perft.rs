//! `cellchess perft`: counts the sequences of legal moves.

use anyhow::ensure;
use cellchess::engine::MAX_DEPTH;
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

fn check(Question { engine, record, .. }: Question, max_nodes: u64) -> anyhow::Result<Answer> {
    let mut counts = record.perft_counts().map_err(bad_input)?;
    if counts.is_empty() {
        return Err(bad_input(
            "the position has no count to check, such as ;D1 20",
        ));
    }
    counts.retain(|&(_, expected)| expected <= max_nodes);
    let (mut wrong, mut complaints) = (Vec::new(), Vec::new());
    for &(depth, expected) in &counts {
        if depth > MAX_DEPTH {
            return Err(bad_input(format!(
                "D{depth} is over the limit of {MAX_DEPTH} plies"
            )));
        }
        let nodes = engine.perft(&record.position, depth)?.nodes;
        if nodes != expected {
            wrong.push(json!({ "depth": depth, "expected": expected, "nodes": nodes }));
            let (nodes, expected) = (grouped(nodes), grouped(expected));
            complaints.push(format!(
                "WRONG at depth {depth}: counted {nodes}, not {expected}"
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
