//! The open flow for an ECP5: yosys, then nextpnr around our fitter, then ecppack.

mod fitting;
mod synthesis;
mod tools;

use anyhow::{Context, Result, bail};
use cellchess_fitter::Database;
use cellchess_hdl::board::{Board, Ecp5, Sources};

use crate::folder::{DRAFT_BITSTREAM, Folder};
use crate::progress::Progress;
use crate::tuning::{Figures, Tuning, clock_mhz};
use fitting::{CONSTRAINTS, Fitting, ROUTED};
use tools::ECPPACK;
pub use tools::{OPEN_TOOLS, check_tools};

/// The recorded seed, and this many in all before giving up.
const SEEDS_TRIED: usize = 5;

/// Writes what the tools read besides the Verilog.
pub fn write_project(folder: &Folder, board: &Board, sources: &Sources) -> Result<()> {
    folder.write(CONSTRAINTS, &sources.constraints)?;
    synthesis::write_script(folder, &sources.verilog, board.evaluator)
}

pub fn run(
    board: &Board,
    chip: &Ecp5,
    database: Option<Database>,
    tuning: &Tuning,
    folder: &Folder,
    progress: &Progress,
) -> Result<Figures> {
    synthesis::synthesise(folder, progress)?;
    let fitting = Fitting::start(board, chip, database, tuning, folder, progress)?;

    let seeds = match tuning.placer_seeds.as_slice() {
        [] => (board.placer_seed()..).take(SEEDS_TRIED).collect(),
        chosen => chosen.to_vec(),
    };
    let (clock_mhz, mut best_mhz) = (clock_mhz(board), 0f64);
    for seed in seeds {
        let Some(figures) = fitting.attempt(seed)? else {
            continue;
        };
        let fmax_mhz = figures.fmax_mhz.context("nextpnr timed no clock")?;
        if fmax_mhz >= clock_mhz {
            progress.step("packing the bitstream with ecppack");
            let arguments = ["--compress", ROUTED, DRAFT_BITSTREAM];
            folder.run(&ECPPACK, arguments, "ecppack.log", progress)?;
            return Ok(figures);
        }
        progress.step(&format!("seed {seed} reaches only {fmax_mhz:.2} MHz"));
        best_mhz = best_mhz.max(fmax_mhz);
        folder.remove(ROUTED)?;
    }
    if best_mhz == 0.0 {
        bail!("no seed routes, so there is no bitstream. Try fewer --cores");
    }
    bail!(
        "timing is missed, so there is no bitstream: the clock is {clock_mhz} MHz, and the best \
         route reaches {best_mhz:.2} MHz. Try another --placer-seed, fewer --cores or a lower \
         --clock-mhz. The critical paths are in the logs in {}",
        folder.path.display()
    )
}
