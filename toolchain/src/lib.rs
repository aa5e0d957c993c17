//! From a board's sources to a bitstream, and from there onto the board.

mod chip_database;
mod ecp5;
mod ecp5_script;
mod fitting;
mod folder;
pub mod install;
mod ise;
pub mod loader;
mod progress;
mod tool;

use std::path::{Path, PathBuf};

use anyhow::Result;
use cellchess_hdl::board::{Board, Family, Sources};
use serde::{Deserialize, Serialize};

pub use ecp5::OPEN_TOOLS;
use folder::{DRAFT_BITSTREAM, Folder};
pub use ise::XTCLSH;
pub use progress::Progress;
pub use tool::Tool;

const VERILOG: &str = "top.v";

/// Choices for someone who is tuning the design.
#[derive(Default)]
pub struct Tuning {
    /// In place of the board's recorded seed and those after it.
    pub placer_seeds: Vec<u32>,
    pub nextpnr_options: Vec<String>,
}

/// What the tools made of a design that met timing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figures {
    pub fmax_mhz: Option<f64>,
    pub luts: Option<u32>,
    pub luts_available: Option<u32>,
    pub placer_seed: Option<u32>,
}

/// A folder with a board's sources in it, and no bitstream of any other design.
pub struct Build {
    board: Board,
    folder: Folder,
}

impl Build {
    /// Writes all that the board's tools read.
    pub fn write(board: Board, sources: &Sources, out: &Path) -> Result<Self> {
        let folder = Folder::open(out, sources)?;
        folder.write(VERILOG, &sources.verilog)?;
        match board.family {
            Family::Ecp5(_) => ecp5::write_project(&folder, sources)?,
            Family::OpalKelly => ise::write_project(&folder, sources)?,
        }
        Ok(Self { board, folder })
    }

    /// The bitstream, if an earlier build left one that will do.
    pub fn finished(&self, tuning: &Tuning) -> Option<(PathBuf, Figures)> {
        let (bitstream, record) = self.folder.finished()?;
        let (seeds, figures) = (&tuning.placer_seeds, record.figures);
        let seed_suits = seeds.is_empty() || seeds.contains(&figures.placer_seed?);
        (seed_suits && tuning.nextpnr_options == record.nextpnr_options)
            .then_some((bitstream, figures))
    }

    /// Runs the tools. Unless they meet timing, no bitstream is left.
    pub fn run(&self, tuning: &Tuning, progress: &Progress) -> Result<(PathBuf, Figures)> {
        let (board, folder) = (&self.board, &self.folder);
        let tools: &[Tool] = match board.family {
            Family::Ecp5(_) => &OPEN_TOOLS,
            Family::OpalKelly => &[XTCLSH],
        };
        // A build that cannot start must delete nothing.
        for tool in tools {
            tool.require()?;
        }
        folder.withdraw_bitstream()?;
        folder.remove(DRAFT_BITSTREAM)?;
        let figures = match board.family {
            Family::Ecp5(chip) => ecp5::run(board, &chip, tuning, folder, progress),
            Family::OpalKelly => ise::run(folder, progress),
        };
        match figures {
            Ok(figures) => Ok((folder.publish_bitstream(tuning, &figures)?, figures)),
            Err(error) => folder.remove(DRAFT_BITSTREAM).and(Err(error)),
        }
    }
}

/// The fabric's clock.
pub fn clock_mhz(board: &Board) -> f64 {
    f64::from(board.clock_hz) / 1e6
}
