//! `cellchess build`: a board's Verilog, constraints and bitstream.

use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;

use anyhow::{Context, Result};
use cellchess_hdl::board::{BOARDS, Board, Family};
use cellchess_platform::user_folders;
use cellchess_toolchain::{Build, Figures, Progress, Tuning, XTCLSH, clock_mhz, install};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::exit::bad_input;
use super::global::Global;
use crate::wording::{counted, printable_lines};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: BuildOptions,

    /// Write the Verilog and constraints, and run no tool
    #[arg(long)]
    verilog_only: bool,
}

/// What `build` and `flash` share.
#[derive(clap::Args)]
pub struct BuildOptions {
    /// The board
    #[arg(long, value_parser = board_parser())]
    pub board: Board,

    /// The folder for the sources, logs and bitstream [default: one in the user's cache]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Install yosys, nextpnr and ecppack without asking, unless the pinned builds are there
    #[arg(long)]
    install_tools: bool,

    /// The fabric's clock [default: the board's]
    #[arg(long, value_name = "MHZ", help_heading = "Tuning", value_parser = hertz)]
    clock_mhz: Option<u32>,

    /// Try these seeds in turn [default: the recorded one, then the next four]
    #[arg(
        long,
        value_name = "N,...",
        help_heading = "Tuning",
        value_delimiter = ','
    )]
    placer_seed: Vec<u32>,

    /// Pass this on to nextpnr, as in --nextpnr-option=--detailed-timing-report
    #[arg(
        long,
        value_name = "OPTION",
        help_heading = "Tuning",
        allow_hyphen_values = true
    )]
    nextpnr_option: Vec<String>,

    /// Allow more --cores than are known to fit
    #[arg(long, help_heading = "Tuning")]
    overfill: bool,
}

fn board_parser() -> impl TypedValueParser<Value = Board> {
    PossibleValuesParser::new(BOARDS.iter().map(|board| board.name))
        .map(|name| Board::named(&name).expect("the name is one of theirs"))
}

fn hertz(megahertz: &str) -> Result<u32, &'static str> {
    let megahertz = megahertz.trim().parse::<f64>().ok();
    let megahertz = megahertz.filter(|it| (1.0..=1000.0).contains(it));
    Ok((megahertz.ok_or("a clock is a number of megahertz, such as 57.5")? * 1e6).round() as u32)
}

impl BuildOptions {
    /// Writes the sources of the board as these options set it up.
    pub fn write_sources(&self, global: &Global) -> Result<(Board, PathBuf, Build)> {
        let evaluator = global
            .evaluation()?
            .evaluator
            .unwrap_or(self.board.evaluator);
        let mut board = self.board.with_evaluator(evaluator);
        let fitting = board.cores;
        board.clock_hz = self.clock_mhz.unwrap_or(board.clock_hz);
        board.cores = global.cores.map_or(board.cores, usize::from);
        if board.cores > fitting && !self.overfill {
            return Err(bad_input(format!(
                "{} fit the {}, not {}, with this evaluator: {evaluator}. To try all the same, add --overfill",
                counted(fitting as u64, "core"),
                board.name,
                board.cores
            )));
        }
        let is_tuned = !(self.placer_seed.is_empty() && self.nextpnr_option.is_empty());
        if is_tuned && !matches!(board.family, Family::Ecp5(_)) {
            let name = board.name;
            return Err(bad_input(format!(
                "nextpnr does not route the {name}, so drop its options"
            )));
        }
        let cached = || Some(user_folders()?.cache_dir().join("build").join(board.name));
        let out = self.out.clone().or_else(cached);
        let out = out.context("there is no cache folder to build in, so name one with --out")?;

        notice!("generating the Verilog for {}", summary(&board));
        let sources = board.sources().map_err(bad_input)?;
        Ok((board, out.clone(), Build::write(board, &sources, &out)?))
    }

    /// The bitstream, which is built unless it is up to date.
    pub fn bitstream(&self, build: &Build) -> Result<(PathBuf, Figures)> {
        let needs_open_tools = matches!(self.board.family, Family::Ecp5(_));
        // Before the bitstream is judged, so that one from other tools is made again.
        if needs_open_tools && self.install_tools && install::is_due() {
            install::install(&Progress::start())?;
        }
        if let Some(finished) = build.finished(&self.tuning()) {
            notice!("the bitstream is up to date");
            return Ok(finished);
        }
        if needs_open_tools && install::is_due() && agrees_to_install()? {
            install::install(&Progress::start())?;
        }
        build.run(&self.tuning(), &Progress::start())
    }

    fn tuning(&self) -> Tuning {
        Tuning {
            placer_seeds: self.placer_seed.clone(),
            nextpnr_options: self.nextpnr_option.clone(),
        }
    }
}

fn agrees_to_install() -> Result<bool> {
    let Some(folder) =
        install::folder().filter(|_| stdin().is_terminal() && stderr().is_terminal())
    else {
        return Ok(false);
    };
    notice!(
        "This takes the pinned YoWASP builds of yosys, nextpnr and ecppack. Install them with pip in {}? [Y/n]",
        folder.display()
    );
    let mut answer = String::new();
    let answered = stdin().read_line(&mut answer)? > 0;
    Ok(answered && matches!(answer.trim().to_lowercase().as_str(), "" | "y" | "yes"))
}

fn summary(board: &Board) -> String {
    let (cores, clock_mhz) = (counted(board.cores as u64, "core"), clock_mhz(board));
    format!("{cores} at {clock_mhz} MHz on the {}", board.name)
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let (board, out, build) = args.options.write_sources(global)?;
    let needs_ise = matches!(board.family, Family::OpalKelly)
        && build.finished(&args.options.tuning()).is_none();
    let (bitstream, figures) = if args.verilog_only {
        (None, Figures::default())
    } else if needs_ise && let Err(remedy) = XTCLSH.require() {
        notice!("there is no bitstream: {remedy}");
        (None, Figures::default())
    } else {
        let (bitstream, figures) = args.options.bitstream(&build)?;
        (Some(bitstream.display().to_string()), figures)
    };

    if global.json {
        let mut result = serde_json::to_value(figures)?;
        result["bitstream"] = json!(bitstream);
        result["cores"] = json!(board.cores);
        result["clock_mhz"] = json!(clock_mhz(&board));
        result["neurons"] = json!(board.evaluator.neurons());
        return say!("{result}");
    }
    say!("design     {}", summary(&board))?;
    say!("evaluator  {}", board.evaluator)?;
    say!("sources    {}", printable_lines(&out.display().to_string()))?;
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
    bitstream.map_or(Ok(()), |path| say!("bitstream  {}", printable_lines(&path)))
}
