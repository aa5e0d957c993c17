//! `cellchess trace`: a short search as a waveform.

use std::path::{self, Path, PathBuf};

use anyhow::Context;
use cellchess::engine::MAX_DEPTH;
use cellchess_evaluation::Scorer;
use cellchess_platform::{FileKind, Replacement};
use cellchess_protocol::job::{Job, Status};
use cellchess_rules::Score;
use cellchess_sim::probe::{gtkwave_layout, square_names, trace};
use serde_json::json;

use super::exit::bad_input;
use super::global::Global;
use crate::progress::Progress;
use crate::wording::{counted, printable_lines};

const WAVEFORM: FileKind = FileKind {
    name: "a waveform",
    recognises: |head| {
        let keywords = ["$comment", "$date", "$scope", "$timescale", "$version"];
        (keywords.iter()).any(|it| head.trim_ascii_start().starts_with(it.as_bytes()))
    },
};

#[derive(clap::Args)]
#[command(
    after_help = "It always runs one core of the hardware design on rust-hdl's simulator, whatever --device says."
)]
pub struct Args {
    /// Where to write the waveform, for GTKWave or Surfer. A layout, FILE.gtkw, goes beside it
    #[arg(long, value_name = "FILE.vcd")]
    out: PathBuf,

    /// The position [default: the game's start]
    #[arg(long)]
    fen: Option<String>,

    /// Search N plies deep
    #[arg(long, value_name = "N", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: u8,

    /// Stop after N nodes
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    nodes: u32,

    /// Include every signal, down to the insides of the cells
    #[arg(long)]
    all: bool,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<()> {
    let position = global.record(args.fen.as_deref())?.position;
    let design = global
        .evaluation()?
        .design(1, global.network(position.game())?.as_ref());
    let scorer = Scorer::new(design.evaluator, design.network.as_deref(), &position);
    let name = printable_lines(&args.out.to_string_lossy());
    let cannot = || format!("cannot write {name}");
    WAVEFORM
        .check(&args.out)
        .with_context(cannot)
        .map_err(bad_input)?;
    notice!("device: rtl, one core of the hardware design on rust-hdl's simulator");

    let job =
        Job::search(&position, args.depth, -Score::INFINITE, Score::INFINITE).budget(args.nodes);
    let progress = Progress::new(None);
    progress.start();
    progress.tell("loading the tables".into());
    let (report, waveform) = trace(&position, &scorer, &job, args.all, |cycles| {
        progress.tell(counted(cycles, "cycle"))
    })?;
    drop(progress);
    WAVEFORM.write(&args.out, waveform).with_context(cannot)?;
    if args.out.is_file() {
        write_layout(&args.out)?;
    }

    let best = report.best.filter(|_| report.status == Status::Done);
    if global.json {
        let (fen, best) = (position.fen(), best.map(|mv| position.uci(mv)));
        return say!(
            "{}",
            json!({ "fen": fen, "best": best, "nodes": report.nodes, "cycles": report.cycles })
        );
    }
    let ending = match best {
        Some(mv) => format!("best {} ({})", position.san(mv), report.score),
        None if report.status == Status::Done => "no legal move".into(),
        None => "cut short by --nodes".into(),
    };
    let (nodes, cycles) = (
        counted(report.nodes.into(), "node"),
        counted(report.cycles, "cycle"),
    );
    say!("Wrote {name}: {nodes} in {cycles}, {ending}")
}

/// A layout that is there already stays, since GTKWave saves the user's changes in it.
fn write_layout(waveform: &Path) -> anyhow::Result<()> {
    let waveform = path::absolute(waveform)?;
    let [layout, names] = ["gtkw", "squares"].map(|it| waveform.with_extension(it));
    let text = gtkwave_layout(&layout, &waveform, &names);
    for (path, text) in [(&names, square_names()), (&layout, text)] {
        if !path.exists() {
            Replacement::write(path, text)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    notice!("open it with: gtkwave {}", layout.display());
    Ok(())
}
