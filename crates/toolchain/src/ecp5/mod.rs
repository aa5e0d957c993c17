//! The open flow for an ECP5: yosys, nextpnr around our fitter, ecppack, and a check of the result.

mod fitting;
mod packing;
mod readback;
mod rehearsal;
mod synthesis;
mod tools;

use anyhow::{Context, Result, bail};
use cellchess_boards::{Configuration, Ecp5};
use cellchess_fitter::{Chip, Database};
use cellchess_hdl::board::Sources;

use crate::folder::{DRAFT_BITSTREAM, Folder};
use crate::progress::Progress;
use crate::tuning::{Figures, Tuning};
use fitting::Attempt;
pub use readback::check_bitstream;
pub use tools::OPEN_TOOLS;
use tools::{NEXTPNR, check_tools};

const CONSTRAINTS: &str = "top.lpf";
/// The netlist with every site and switch, and the same as the chip's settings.
const ROUTED: &str = "routed.json";
const CONFIGURATION: &str = "top.config";
/// The recorded seed, and this many in all before giving up.
const SEEDS_TRIED: usize = 5;

/// Writes what the tools read besides the Verilog.
pub fn write_project(folder: &Folder, sources: &Sources) -> Result<()> {
    folder.write(CONSTRAINTS, &sources.constraints)?;
    synthesis::write_script(folder)
}

pub struct Flow<'a> {
    board: &'a Ecp5,
    clock_mhz: f64,
    tuning: &'a Tuning,
    floor_plan: Chip,
    database: Option<Database>,
    folder: &'a Folder,
    progress: &'a Progress,
}

impl<'a> Flow<'a> {
    /// Makes sure of the tools, and changes nothing.
    pub fn prepare(
        board: &'a Ecp5,
        fabric: Configuration,
        tuning: &'a Tuning,
        folder: &'a Folder,
        progress: &'a Progress,
    ) -> Result<Self> {
        let (floor_plan, database) = check_tools(board.part, progress)?;
        Ok(Self {
            board,
            clock_mhz: fabric.clock_mhz(),
            tuning,
            floor_plan,
            database,
            folder,
            progress,
        })
    }

    /// Leaves a draft of the bitstream.
    pub fn run(&self, recorded_seed: u32) -> Result<Figures> {
        let (folder, progress) = (self.folder, self.progress);
        if synthesis::is_current(folder)? {
            progress.step("the netlist is up to date");
        } else {
            self.rehearse()?;
            synthesis::synthesise(folder, progress)?;
        }
        self.pack()?;
        let figures = self.meet_timing(recorded_seed)?;
        packing::pack_bitstream(folder, progress)?;
        readback::check(folder, DRAFT_BITSTREAM, progress)?;
        Ok(figures)
    }

    fn meet_timing(&self, recorded_seed: u32) -> Result<Figures> {
        let seeds = match self.tuning.placer_seeds.as_slice() {
            [] => (recorded_seed..=u32::MAX).take(SEEDS_TRIED).collect(),
            chosen => chosen.to_vec(),
        };
        let (clock_mhz, mut best_mhz) = (self.clock_mhz, 0f64);
        for seed in seeds {
            let failure = match self.attempt(seed)? {
                Attempt::Routed(figures) => {
                    let fmax_mhz = figures.fmax_mhz.context("nextpnr timed no clock")?;
                    if fmax_mhz >= clock_mhz {
                        return Ok(figures);
                    }
                    best_mhz = best_mhz.max(fmax_mhz);
                    format!("reaches only {fmax_mhz:.2} MHz")
                }
                Attempt::Failed(cause) => cause,
            };
            self.progress.step(&format!("seed {seed} {failure}"));
            self.folder.remove(CONFIGURATION)?;
        }
        if best_mhz == 0.0 {
            bail!("no seed routes soundly, so there is no bitstream. Try fewer --cores");
        }
        bail!(
            "timing is missed, so there is no bitstream: the clock is {clock_mhz} MHz, and the best \
             route reaches {best_mhz:.2} MHz. Try another --placer-seed, fewer --cores or a lower \
             --clock-mhz. The critical paths are in the logs in {}",
            self.folder.path.display()
        )
    }

    fn nextpnr(&self, task: &str, log: &str) -> Result<()> {
        let Ecp5 {
            part,
            package,
            speed,
            ..
        } = self.board;
        let (size, clock_mhz) = (part.size, self.clock_mhz);
        let chip = format!("--{size}k --freq={clock_mhz} --package {package} --speed {speed}");
        let options = self.tuning.nextpnr_options.iter().map(String::as_str);
        let arguments = chip.split(' ').chain(options).chain(task.split(' '));
        self.folder.run(&NEXTPNR, arguments, log, self.progress)
    }
}
