//! `cellchess selftest`: proves a device with known answers, and soaks it against the twin.

mod report;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use cellchess::device::Device;
use cellchess::engine::{BENCH_POSITIONS, Engine, Limits};
use cellchess_boards::Board;
use cellchess_rules::{Game, Position};

use super::board_choice;
use super::exit::{BadInput, bad_input};
use super::global::Global;
use crate::progress::Progress;
use crate::wording::counted;
use report::{Report, Speed};

const MAX_MINUTES: f64 = 1440.0;
const TIMED_SEARCH: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Also compare every core and the SDRAM with the twin, on random searches, for so long
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,

    /// Write what was found to this file, pass or fail, for the project to have
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// The board, for the report [default: as its USB strings name it]
    #[arg(long, value_parser = board_choice::parser())]
    board: Option<Board>,
}

/// The device works, but not rightly.
#[derive(Debug, thiserror::Error)]
#[error("{0}. If this is a board, check its power, and flash it again with a lower --clock-mhz")]
pub struct WrongAnswers(String);

fn minutes(text: &str) -> Result<Duration, String> {
    let minutes = text.trim().parse::<f64>().ok();
    let minutes = minutes.filter(|it| (0.0..=MAX_MINUTES).contains(it));
    let minutes = minutes.ok_or(format!("the minutes are a number from 0 to {MAX_MINUTES}"))?;
    Ok(Duration::from_secs_f64(60.0 * minutes))
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let cannot_write = |path: &PathBuf| format!("cannot write {}", path.display());
    if let Some(path) = &args.report {
        report::FILE_KIND
            .check(path)
            .with_context(|| cannot_write(path))
            .map_err(bad_input)?;
    }
    let soak_time = args
        .minutes
        .or(args.report.as_ref().map(|_| Duration::ZERO));
    let mut report = Report::new(global.device.to_string());
    let outcome = match global.open_engine() {
        Err(error) if error.is::<BadInput>() => return Err(error),
        opened => opened.and_then(|it| examine(it.into_device(), soak_time, &mut report)),
    };
    report.conclude(args.board.as_ref(), &outcome);
    // The findings are shown even if the file cannot be written after all.
    let written = args.report.as_ref().map_or(Ok(()), |path| {
        let text = serde_json::to_string_pretty(&report)? + "\n";
        report::FILE_KIND
            .write(path, text)
            .with_context(|| cannot_write(path))
    });
    report.show(global.json).and(written).and(outcome)
}

/// The known answers alone, for a board that has just been loaded.
pub fn check(device: Device, board: &Board, global: &Global) -> Result<()> {
    let mut report = Report::new(device.description());
    let outcome = examine(device, None, &mut report);
    report.conclude(Some(board), &outcome);
    report.show(global.json).and(outcome)
}

/// Fills in `report` as far as the device lets it.
fn examine(mut device: Device, soak_time: Option<Duration>, report: &mut Report) -> Result<()> {
    (report.device, report.facts) = (device.description(), Some(device.facts()));
    let tested = test(&mut device, soak_time, report);
    report.damaged_frames = device.damaged_frames();
    tested?;
    if soak_time.is_some() {
        report.speed = Some(measure_speed(Engine::new(device))?);
    }
    Ok(())
}

fn test(device: &mut Device, soak_time: Option<Duration>, report: &mut Report) -> Result<()> {
    report.checks = device.selftest()?;
    let failed = report.checks.iter().filter(|check| !check.passed()).count();
    if failed > 0 {
        let asked = report.checks.len();
        return Err(WrongAnswers(format!("{failed} of {asked} answers are wrong")).into());
    }
    let Some(time) = soak_time else {
        return Ok(());
    };
    let progress = Progress::new(None);
    progress.start();
    let soak = device.soak(time, |soak| {
        let (seconds, wrong) = (soak.seconds, soak.differences.len());
        progress.tell(format!(
            "{seconds:.0} s, {}, {wrong} wrong",
            counted(soak.nodes, "node")
        ));
    })?;
    let soak = report.soak.insert(soak);
    if !soak.passed() {
        let (wrong, searches) = (soak.differences.len(), soak.searches);
        return Err(WrongAnswers(format!(
            "{wrong} of {searches} searches differ from the twin's"
        ))
        .into());
    }
    Ok(())
}

/// One search on all the cores, by the wall clock and by the model behind `board_ms`.
fn measure_speed(mut engine: Engine) -> Result<Speed> {
    let position = Position::from_fen(&Arc::new(Game::chess()), BENCH_POSITIONS[1])?;
    let mut search =
        |limits| engine.search(&position, &[], &limits, &AtomicBool::new(false), |_| {});
    // The first loads the tables, which the model leaves out.
    search(Limits::default().depth(1))?;
    let analysis = search(Limits::default().movetime(TIMED_SEARCH))?;
    let rate = |seconds: f64| (analysis.cost.nodes() as f64 / seconds.max(1e-9)) as u64;
    Ok(Speed {
        measured_nodes_per_second: rate(analysis.elapsed.as_secs_f64()),
        projected_nodes_per_second: rate(analysis.cost.board_ms() / 1e3),
    })
}
