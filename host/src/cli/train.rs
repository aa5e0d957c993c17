//! `cellchess train`: a network for a game.

use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use cellchess::device::Evaluator;
use cellchess::engine::{EvaluationChoice, Network};
use cellchess_platform::resolved;
use cellchess_trainer::{Effort, Outcome, Plan, Training};
use serde_json::json;

use super::exit::bad_input;
use super::global::Global;
use super::kept_network;
use crate::progress::Progress;
use crate::wording::counted;

const SELF_TAUGHT_WIDTH: usize = 64;

#[derive(clap::Args)]
#[command(after_help = "If it is interrupted, the same command goes on from where it was.")]
pub struct Args {
    /// Where to write the network
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Its time in all
    #[arg(long, value_name = "N", default_value = "10", value_parser = minutes)]
    minutes: Duration,

    /// A UCI engine that labels positions of chess [default: it learns from its own games]
    #[arg(long, value_name = "PROGRAM")]
    teacher: Option<PathBuf>,

    /// Label N positions, however long that takes. The same N gives the same network
    #[arg(long, value_name = "N", conflicts_with = "minutes")]
    #[arg(value_parser = clap::value_parser!(u64).range(1000..=500_000_000))]
    positions: Option<u64>,

    /// With --positions, the passes over them in each fit
    #[arg(long, value_name = "N", default_value_t = 16, requires = "positions")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,

    /// Keep the positions in DIR for another training [default: FILE.training, until it ends]
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|it| *it > 0.0 && *it <= 10_000.0);
    let minutes = minutes.ok_or("the minutes are a number above 0, and up to 10000")?;
    Ok(Duration::from_secs_f64(60.0 * minutes))
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    Network::FILE_KIND
        .check(&args.out)
        .with_context(|| cannot_write(&args.out))
        .map_err(bad_input)?;
    let plan = args.plan(global)?;
    // Chess keeps its built-in network.
    let keeping = EvaluationChoice::trained_file(&plan.game).filter(|_| !plan.game.is_chess());
    if keeping.as_deref().and_then(|it| resolved(it).ok()) == Some(resolved(&args.out)?) {
        return Err(bad_input(format!(
            "{}: only a network that has won is kept there. Name another file",
            cannot_write(&args.out)
        )));
    }
    let training = Training::open(&plan).map_err(bad_input)?;
    if training.positions() > 0 {
        notice!(
            "going on from the {} in {}",
            counted(training.positions() as u64, "position"),
            plan.folder.display()
        );
    }
    let outcome = watch(training)?;

    let bytes = outcome.network.to_bytes();
    (Network::FILE_KIND.write(&args.out, bytes)).with_context(|| cannot_write(&args.out))?;
    let mut kept = None;
    if let Some(path) = keeping {
        let challenge = kept_network::challenge(&path, &plan, &outcome);
        kept = challenge
            .with_context(|| cannot_write(&path))?
            .then_some(path);
    }
    if args.keep.is_none() {
        plan.clear()?;
    }
    report(&plan, &outcome, &args.out, global.json)?;
    match kept {
        Some(path) if plan.earlier.is_none() && outcome.score < 0.5 => notice!(
            "It now plays this game, from {}, though it is weaker than terms. Train it again to \
             improve it, or play with --evaluation terms.",
            path.display()
        ),
        Some(path) => notice!("It now plays this game, from {}.", path.display()),
        None => notice!("To play with it, add --network {}", args.out.display()),
    }
    Ok(())
}

impl Args {
    fn plan(&self, global: &Global) -> Result<Plan> {
        let game = global.game();
        let mut beside = self.out.clone().into_os_string();
        beside.push(".training");
        // What it must beat is what the game is played with, whatever its own width.
        let mut choice = global.evaluation()?;
        choice.evaluator = choice.evaluator.filter(|&it| it == Evaluator::Terms);
        let earlier = choice
            .network(&game)
            .map_err(bad_input)?
            .map(|it| it.network);
        // A network's own games are too few to teach a wide one more.
        let own = earlier
            .as_ref()
            .map(|it| it.evaluator().neurons().max(SELF_TAUGHT_WIDTH));
        let usual = match self.teacher {
            Some(_) => Evaluator::NETWORK.neurons(),
            None => own.unwrap_or(SELF_TAUGHT_WIDTH),
        };
        Ok(Plan {
            game,
            width: global.neurons.map_or(usual, Evaluator::neurons),
            teacher: self.teacher.clone(),
            earlier,
            effort: self
                .positions
                .map_or(Effort::Time(self.minutes), |positions| Effort::Count {
                    positions,
                    epochs: self.epochs,
                }),
            folder: self.keep.clone().unwrap_or(beside.into()),
        })
    }
}

/// A terminal gets a bar, and a log gets a line for each tenth.
fn watch(training: Training) -> Result<Outcome> {
    let (bar, mut logged) = (Progress::new(None), None);
    bar.start();
    training.run(|progress| {
        let percent = (100.0 * progress.done) as u32;
        let positions = counted(progress.positions as u64, "position");
        let text = format!("{percent}%, {positions}: {}", progress.task);
        if !stderr().is_terminal() && logged.replace(percent / 10) != Some(percent / 10) {
            notice!("{text}");
        }
        bar.tell(text);
    })
}

fn report(plan: &Plan, outcome: &Outcome, out: &Path, json: bool) -> Result<()> {
    let Outcome {
        positions,
        loss,
        score,
        games,
        ..
    } = *outcome;
    let against = if plan.earlier.is_some() {
        "network"
    } else {
        "terms"
    };
    if json {
        let neurons = plan.width;
        let result = json!({
            "positions": positions, "loss": loss, "score": score,
            "games": games, "against": against, "neurons": neurons,
        });
        return say!("{result}");
    }
    let against = plan
        .earlier
        .as_ref()
        .map_or("terms", |_| "the earlier network");
    say!(
        "network    {}: a {}",
        out.display(),
        outcome.network.evaluator()
    )?;
    say!(
        "labels     {}, by {}",
        counted(positions as u64, "position"),
        outcome.network.parameters().teacher
    )?;
    say!("loss       {loss:.5}")?;
    say!(
        "match      {:.1}% of {games} games against {against}, at equal nodes",
        100.0 * score
    )
}
