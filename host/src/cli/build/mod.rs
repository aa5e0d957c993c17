//! `cellchess build`: a board's Verilog, constraints and bitstream, or the fabric alone.

mod options;

use cellchess_protocol::{Size, Tables};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cellchess::device::Evaluator;
use cellchess_boards::{Board, Configuration};
use cellchess_hdl::board::embedded;
use cellchess_platform::FileKind;
use cellchess_toolchain::Figures;
use serde_json::json;

use super::exit::bad_input;
use super::global::Global;
pub use options::BuildOptions;
use options::summary;

const EARLIER_OUTPUT: FileKind = FileKind {
    name: "from an earlier build",
    recognises: |head| String::from_utf8_lossy(head).contains("cellchess"),
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: BuildOptions,

    /// Write the Verilog and constraints, and run no tool. With no --board, write the fabric alone, for another design
    #[arg(long, required_unless_present = "board")]
    verilog_only: bool,
}

struct Outcome {
    fabric: Configuration,
    folder: PathBuf,
    bitstream: Option<PathBuf>,
    figures: Figures,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let outcome = match &args.options.board {
        Some(board) => for_board(board, &args, global)?,
        None => for_another_design(&args.options, global)?,
    };
    show(outcome, args.options.board.as_ref(), global)
}

fn for_board(board: &Board, args: &Args, global: &Global) -> Result<Outcome> {
    let options = &args.options;
    let fabric = options.fabric(board, global)?;
    let build = options.write_sources(board, fabric)?;
    let built = (!args.verilog_only).then(|| options.bitstream(board, &build));
    let (bitstream, figures) = built.transpose()?.unzip();
    Ok(Outcome {
        fabric,
        folder: options.folder(&board.name)?,
        bitstream,
        figures: figures.unwrap_or_default(),
    })
}

fn for_another_design(options: &BuildOptions, global: &Global) -> Result<Outcome> {
    if options.is_tuned() {
        return Err(bad_input(
            "with no --board nothing is routed, so drop nextpnr's options",
        ));
    }
    let fabric = Configuration {
        size: Size {
            searches: global.cores.map_or(1, usize::from),
            evaluator: global.evaluation()?.evaluator.unwrap_or(Evaluator::NETWORK),
            // It has no SDRAM, and shares its chip.
            tables: Tables::Medium,
        },
        clock_hz: options.clock_mhz.unwrap_or(embedded::USUAL_CLOCK_HZ),
    };
    let folder = options.folder("fabric")?;
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    std::fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
    notice!("generating the Verilog for {}", summary(fabric));
    for (name, text) in embedded::files(fabric).map_err(bad_input)? {
        let path = folder.join(name);
        EARLIER_OUTPUT
            .write(&path, text)
            .with_context(|| cannot_write(&path))?;
    }
    Ok(Outcome {
        fabric,
        folder,
        bitstream: None,
        figures: Figures::default(),
    })
}

fn show(outcome: Outcome, board: Option<&Board>, global: &Global) -> Result<()> {
    let Outcome {
        fabric,
        folder,
        bitstream,
        figures,
    } = outcome;
    let bitstream = bitstream.map(|path| path.display().to_string());
    if global.json {
        let mut result = serde_json::to_value(figures)?;
        result["bitstream"] = json!(bitstream);
        result["cores"] = json!(fabric.size.searches);
        result["clock_mhz"] = json!(fabric.clock_mhz());
        result["neurons"] = json!(fabric.size.evaluator.neurons());
        return say!("{result}");
    }
    let place = board.map_or("as cellchess_fabric.v".into(), |it| {
        format!("on the {}", it.name)
    });
    say!("design     {} {place}", summary(fabric))?;
    say!("evaluator  {}", fabric.size.evaluator)?;
    say!("sources    {}", folder.display())?;
    if let Some((luts, available)) = figures.luts.zip(figures.luts_available) {
        say!("LUTs       {luts} of {available}")?;
    }
    if let Some(fmax_mhz) = figures.fmax_mhz {
        let seed = figures
            .placer_seed
            .map(|seed| format!(", with seed {seed}"));
        say!(
            "timing     met up to {fmax_mhz:.2} MHz{}",
            seed.unwrap_or_default()
        )?;
    }
    bitstream.map_or(Ok(()), |path| say!("bitstream  {}", path))
}
