//! From the options that `build` and `flash` share to sources and a bitstream.

use cellchess_protocol::Size;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cellchess::device::Evaluator;
use cellchess_boards::{Board, Configuration};
use cellchess_platform::user_folders;
use cellchess_toolchain::{Build, Figures, Progress, Tuning, install};

use crate::cli::exit::bad_input;
use crate::cli::global::Global;
use crate::cli::{board_choice, terminal};
use crate::wording::counted;

/// What `build` and `flash` share.
#[derive(clap::Args)]
pub struct BuildOptions {
    #[arg(long, help = board_choice::help(), value_parser = board_choice::parser())]
    pub board: Option<Board>,

    /// The folder for the sources, logs and bitstream [default: one in the user's cache]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Install yosys, nextpnr and ecppack without asking, unless the pinned builds are there
    #[arg(long)]
    install_tools: bool,

    /// The fabric's clock [default: the board's]
    #[arg(long, value_name = "MHZ", help_heading = "Tuning", value_parser = hertz)]
    pub clock_mhz: Option<u32>,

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

fn hertz(megahertz: &str) -> Result<u32, &'static str> {
    let megahertz = megahertz.trim().parse::<f64>().ok();
    let megahertz = megahertz.filter(|it| (1.0..=1000.0).contains(it));
    Ok((megahertz.ok_or("a clock is a number of megahertz, such as 57.5")? * 1e6).round() as u32)
}

impl BuildOptions {
    /// How these options set the fabric up on `board`.
    pub fn fabric(&self, board: &Board, global: &Global) -> Result<Configuration> {
        let (name, default) = (&board.name, board.builds[0].fabric);
        let mut known = board.builds.iter().map(|it| it.fabric.size.evaluator);
        let choice = global.evaluation()?;
        let evaluator = match choice.evaluator {
            Some(asked) => asked,
            // A network of no given width is the one that suits the board.
            None if choice.needs_network => {
                (known.find(|&it| it != Evaluator::Terms)).unwrap_or(Evaluator::NETWORK)
            }
            None => default.size.evaluator,
        };
        let known = board.build_with(evaluator).map(|it| it.fabric);
        let fitting = known.map_or(0, |it| it.size.searches);
        let cores = global.cores.map_or(fitting.max(1), usize::from);
        if cores > fitting && !self.overfill {
            return Err(bad_input(format!(
                "the {name} has room for {}, not {cores}, with this evaluator: {evaluator}. To try \
                 all the same, add --overfill",
                counted(fitting as u64, "core"),
            )));
        }
        if self.is_tuned() && board.ecp5().is_none() {
            return Err(bad_input(format!(
                "nextpnr does not route the {name}, so drop its options"
            )));
        }
        Ok(Configuration {
            size: Size {
                searches: cores,
                evaluator,
                tables: board.family.tables(),
            },
            clock_hz: self.clock_mhz.unwrap_or(known.unwrap_or(default).clock_hz),
        })
    }

    pub fn is_tuned(&self) -> bool {
        !(self.placer_seed.is_empty() && self.nextpnr_option.is_empty())
    }

    /// The folder to build in. Without `--out`, it is one of this name in the cache.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let cached = || Some(user_folders()?.cache_dir().join("build").join(name));
        let out = self.out.clone().or_else(cached);
        out.context("there is no cache folder to build in, so name one with --out")
    }

    pub fn write_sources(&self, board: &Board, fabric: Configuration) -> Result<Build> {
        let out = self.folder(&board.name)?;
        notice!(
            "generating the Verilog for {} on the {}",
            summary(fabric),
            board.name
        );
        let sources = board.sources(fabric).map_err(bad_input)?;
        Build::write(board, fabric, &sources, &out)
    }

    /// The bitstream, which is built unless it is up to date.
    pub fn bitstream(&self, board: &Board, build: &Build) -> Result<(PathBuf, Figures)> {
        let needs_open_tools = board.ecp5().is_some();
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
    let Some(folder) = install::folder() else {
        return Ok(false);
    };
    let question = format!(
        "This takes the pinned YoWASP builds of yosys, nextpnr and ecppack. Install them with pip in {}?",
        folder.display()
    );
    Ok(terminal::agrees(&question, true)?)
}

/// Such as `3 cores at 65 MHz`.
pub fn summary(fabric: Configuration) -> String {
    let cores = counted(fabric.size.searches as u64, "core");
    format!("{cores} at {} MHz", fabric.clock_mhz())
}
